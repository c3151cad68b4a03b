package wordladder

import (
	"fmt"
	"strconv"
	"strings"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/reflect/protoreflect"

	pb "wordladder/v1"
)

// checkRevision refuses what a server is too old for, which it would otherwise ignore.
func checkRevision(request any, headers metadata.MD) *Error {
	revision, _ := strconv.Atoi(header(headers, "wordladder-revision"))
	revision = max(revision, 1)
	message := request.(proto.Message).ProtoReflect()
	part := strings.TrimSuffix(string(message.Descriptor().Name()), "Request")
	needed := int(proto.GetExtension(message.Descriptor().Options(), pb.E_CallSince).(int32))
	if needed <= revision {
		part, needed = newerField(message, revision)
	}
	if needed <= revision {
		return nil
	}
	text := fmt.Sprintf("%s needs a server of revision %d, and this one has revision %d", part, needed, revision)
	return &Error{Code: codes.Unimplemented, Message: text, Reason: "SERVER_TOO_OLD", Field: part}
}

// newerField gives the first field that is set and came after the revision, and when it came.
func newerField(message protoreflect.Message, revision int) (string, int) {
	fields := message.Descriptor().Fields()
	for at := range fields.Len() {
		field := fields.Get(at)
		if !message.Has(field) || proto.GetExtension(field.Options(), pb.E_MayBeIgnored).(bool) {
			continue
		}
		name, needed := string(field.Name()), int(proto.GetExtension(field.Options(), pb.E_Since).(int32))
		if field.Message() != nil {
			var inner string
			inner, needed = newerField(message.Get(field).Message(), revision)
			name += "." + inner
		}
		if needed > revision {
			return name, needed
		}
	}
	return "", 0
}

func header(headers metadata.MD, name string) string {
	if values := headers[name]; len(values) > 0 {
		return values[0]
	}
	return ""
}
