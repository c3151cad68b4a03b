package wordladder

import (
	"context"
	"math/rand/v2"
	"slices"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/connectivity"
	"google.golang.org/grpc/status"
)

const (
	firstPause   = 100 * time.Millisecond
	longestPause = 5 * time.Second
)

// retries counts the failed tries in a row.
type retries struct {
	client   *Client
	failures int
}

// pauseAfter waits until the next try, or gives the error that ends the operation.
func (r *retries) pauseAfter(ctx context.Context, failure *Error) *Error {
	// A stream that a proxy cut ends with one of these codes. Unlike the server's errors, it has no reason.
	wasCut := slices.Contains([]codes.Code{codes.Internal, codes.Unknown, codes.Canceled}, failure.Code) && failure.Reason == ""
	isAbandoned := ctx.Err() != nil || r.client.conn.GetState() == connectivity.Shutdown
	mayPass := wasCut || failure.Code == codes.Unavailable || failure.RetryDelay > 0
	if !mayPass || r.failures >= r.client.retries || isAbandoned && failure.Code == codes.Canceled {
		return failure
	}
	pause := max(min(firstPause<<min(r.failures, 16), longestPause), failure.RetryDelay)
	pause += rand.N(pause / 5)
	r.failures++
	if deadline, ok := ctx.Deadline(); ok && pause >= time.Until(deadline) {
		return &Error{Code: codes.DeadlineExceeded, Message: "no time is left to try again after: " + failure.Message}
	}
	select {
	case <-time.After(pause):
		return nil
	case <-ctx.Done():
		return fromStatus(status.FromContextError(ctx.Err()))
	}
}
