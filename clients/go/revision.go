package wordladder

import (
	"strconv"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"

	pb "wordladder/v1"
)

// checkRevision refuses what a server of revision 1 lacks, which it would otherwise ignore.
func checkRevision(request any, headers metadata.MD) *Error {
	revision, _ := strconv.Atoi(header(headers, "wordladder-revision"))
	part := newerPart(request)
	if revision >= 2 || part == "" {
		return nil
	}
	message := part + " needs a server of revision 2, and this one has revision 1"
	return &Error{Code: codes.Unimplemented, Message: message, Reason: "SERVER_TOO_OLD", Field: part}
}

func newerPart(request any) string {
	switch request := request.(type) {
	case *pb.SolveRequest:
		return "Solve"
	case *pb.BatchLengthRequest:
		return "BatchLength"
	case *pb.AllLaddersRequest:
		if request.ShuffleSeed != nil {
			return "shuffle_seed"
		}
	case *pb.GeneratePuzzlesRequest:
		if request.MinSolutionScore != nil {
			return "min_solution_score"
		}
		if len(request.AvoidEnds) > 0 {
			return "avoid_ends"
		}
	}
	if ruled, ok := request.(interface{ GetRules() *pb.Rules }); ok && ruled.GetRules().GetAddOrDrop() {
		return "rules.add_or_drop"
	}
	return ""
}

func header(headers metadata.MD, name string) string {
	if values := headers[name]; len(values) > 0 {
		return values[0]
	}
	return ""
}
