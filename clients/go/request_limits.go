package wordladder

import (
	"strconv"

	"google.golang.org/protobuf/encoding/protowire"
	"google.golang.org/protobuf/proto"

	pb "wordladder/v1"
)

// requestLimits bounds one BatchLength request, as learnt from the server's refusals.
type requestLimits struct{ mostPairs, mostBytes int }

// learn takes in the limit that a request passed. It gives false if fewer pairs would not help.
func (l *requestLimits) learn(failure *Error, refused *pb.BatchLengthRequest) bool {
	if failure.Reason != "LIMIT_EXCEEDED" || failure.RetryDelay > 0 {
		return false
	}
	limit, _ := strconv.Atoi(failure.Metadata["limit"])
	switch flag := failure.Metadata["flag"]; {
	case flag == "--max-words":
		l.mostPairs = max(0, limit-len(refused.WordList)-len(refused.Rules.GetAvoid())) / 2
	case flag == "--max-request-bytes":
		l.mostBytes = limit
	// The memory that a pair takes is not known, so halving has to find the size. Where
	// the pairs are a small part of the request, the fault is with the word list.
	case flag == "--max-memory-bytes" && wireBytes(refused.BeginWords...)+wireBytes(refused.EndWords...) > proto.Size(refused)/8:
		l.mostPairs = len(refused.BeginWords) / 2
	default:
		return false
	}
	return true
}

// pairsThatFit gives how many of the first pairs can be added to the request.
func (l *requestLimits) pairsThatFit(withoutPairs *pb.BatchLengthRequest, pairs []Pair) int {
	pairs = pairs[:min(l.mostPairs, len(pairs))]
	room := l.mostBytes - proto.Size(withoutPairs)
	for count, pair := range pairs {
		if room -= wireBytes(pair.Begin, pair.End); room < 0 {
			return count
		}
	}
	return len(pairs)
}

// wireBytes counts the tag and the length that protobuf puts before each word.
func wireBytes(words ...string) (size int) {
	for _, word := range words {
		size += 1 + protowire.SizeBytes(len(word))
	}
	return size
}
