package wordladder

import (
	"cmp"
	"fmt"
	"strconv"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
)

// From this revision of the contract on, a server refuses a request field that it does
// not know. An older one would ignore the field, and so answer another question.
const neededRevision = 4

// checkRevision refuses a server that is too old for this package.
func checkRevision(headers metadata.MD) *Error {
	revision, _ := strconv.Atoi(cmp.Or(header(headers, "wordladder-revision"), "1"))
	if revision >= neededRevision {
		return nil
	}
	return &Error{
		Code:     codes.Unimplemented,
		Message:  fmt.Sprintf("the server has revision %d, and this client needs %d; upgrade the server", revision, neededRevision),
		Reason:   "SERVER_TOO_OLD",
		Metadata: map[string]string{"revision": strconv.Itoa(revision), "needed": strconv.Itoa(neededRevision)},
	}
}

func header(headers metadata.MD, name string) string {
	if values := headers[name]; len(values) > 0 {
		return values[0]
	}
	return ""
}
