package wordladder

import (
	"context"
	"encoding/json"
	"time"

	"google.golang.org/genproto/googleapis/rpc/errdetails"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

// Error is a failed call. [status.Code] understands it, and [errors.Is] matches
// it to [context.Canceled] and [context.DeadlineExceeded].
type Error struct {
	Code    codes.Code
	Message string
	// Reason is such as "LENGTH_MISMATCH", and empty if the connection failed.
	Reason string
	// Field is the request field at fault, if one is.
	Field string
	// Description says what is wrong with Field, in words that do not name it. Only
	// InvalidArgument has one.
	Description string
	// Metadata has more about the cause, such as the "flag" and the "limit" of a limit.
	Metadata map[string]string
	// RetryDelay is the wait that the server asks for before another try, or 0.
	RetryDelay time.Duration
}

func (e *Error) Error() string {
	return "wordladder: " + e.Code.String() + ": " + e.Message
}

// Option is, for "AMBIGUOUS_TEXT", the option of ReadWords that settles how to read the text.
func (e *Error) Option() string {
	return e.Metadata["option"]
}

// Choices are the values that [Error.Option] may take.
func (e *Error) Choices() []string {
	var choices []string
	if json.Unmarshal([]byte(e.Metadata["choices"]), &choices) != nil {
		return nil
	}
	return choices
}

// GRPCStatus gives the code and the message.
func (e *Error) GRPCStatus() *status.Status {
	return status.New(e.Code, e.Message)
}

// Is matches the context error of the same meaning.
func (e *Error) Is(target error) bool {
	return target == context.Canceled && e.Code == codes.Canceled ||
		target == context.DeadlineExceeded && e.Code == codes.DeadlineExceeded
}

func fromStatus(s *status.Status) *Error {
	e := &Error{Code: s.Code(), Message: s.Message()}
	for _, detail := range s.Details() {
		switch detail := detail.(type) {
		case *errdetails.ErrorInfo:
			e.Reason, e.Field, e.Metadata = detail.Reason, detail.Metadata["field"], detail.Metadata
		case *errdetails.BadRequest:
			if len(detail.FieldViolations) > 0 {
				e.Description = detail.FieldViolations[0].Description
			}
		case *errdetails.RetryInfo:
			e.RetryDelay = detail.RetryDelay.AsDuration()
		}
	}
	return e
}
