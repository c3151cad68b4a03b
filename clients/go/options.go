package wordladder

import (
	"crypto/tls"
	"math"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/credentials"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/keepalive"
)

// Option changes how a [Client] connects and calls.
type Option func(*settings)

type settings struct {
	token       string
	retries     int
	dialOptions []grpc.DialOption
}

func defaultSettings() settings {
	// gRPC's own wait between reconnections must be short, or the retries would run out first.
	reconnect := backoff.DefaultConfig
	reconnect.BaseDelay, reconnect.MaxDelay = firstPause, time.Second
	return settings{retries: 7, dialOptions: []grpc.DialOption{
		grpc.WithTransportCredentials(insecure.NewCredentials()),
		grpc.WithConnectParams(grpc.ConnectParams{Backoff: reconnect, MinConnectTimeout: 20 * time.Second}),
		// A connection that goes silent during a call is given up.
		grpc.WithKeepaliveParams(keepalive.ClientParameters{Time: 30 * time.Second, Timeout: 20 * time.Second}),
		grpc.WithDefaultServiceConfig(`{"loadBalancingConfig": [{"round_robin": {}}]}`),
		// A ladder is never split across messages, so one may pass gRPC's default of 4 MiB.
		grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(math.MaxInt32)),
	}}
}

// WithTLS turns TLS on. A nil config trusts the system's authorities.
func WithTLS(config *tls.Config) Option {
	return WithDialOptions(grpc.WithTransportCredentials(credentials.NewTLS(config)))
}

// WithToken sends "authorization: Bearer TOKEN" with each call.
func WithToken(token string) Option {
	return func(s *settings) { s.token = token }
}

// WithRetries bounds the failed tries in a row, with nothing received between
// them. The default is 7.
func WithRetries(retries int) Option {
	return func(s *settings) { s.retries = retries }
}

// WithDialOptions passes options to [grpc.NewClient].
func WithDialOptions(options ...grpc.DialOption) Option {
	return func(s *settings) { s.dialOptions = append(s.dialOptions, options...) }
}
