package wordladder

import (
	"context"
	"math/rand/v2"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

const (
	firstPause   = 100 * time.Millisecond
	longestPause = 5 * time.Second
)

// retries counts the failed tries in a row.
type retries struct{ allowed, failures int }

// pauseAfter waits until the next try, or gives the error that ends the operation.
func (r *retries) pauseAfter(ctx context.Context, failure *Error) *Error {
	// Behind a proxy, a lost replica is Internal. The server's own faults have a reason.
	wasCut := failure.Code == codes.Internal && failure.Reason == ""
	mayPass := wasCut || failure.Code == codes.Unavailable || failure.RetryDelay > 0
	if !mayPass || r.failures >= r.allowed {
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
