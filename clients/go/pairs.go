package wordladder

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math"
	"math/big"
	"strconv"
	"strings"

	"google.golang.org/protobuf/proto"

	pb "wordladder/v1"
)

// Pairs are read from the caller until there are this many, or their words have this many bytes.
const (
	chunkPairs = 100_000
	chunkBytes = 1 << 20
)

// Pair is the two ends of a ladder.
type Pair struct{ Begin, End string }

// PairAnswer is one answer of [Client.BatchLength]. Count is nil without WithCounts.
type PairAnswer struct {
	Length  int
	Outcome pb.Outcome
	Count   *big.Int
}

// BatchLength yields an answer for each of any number of pairs, in order, and an
// error only as its last value. The request's own BeginWords and EndWords are not used.
func (c *Client) BatchLength(ctx context.Context, pairs iter.Seq[Pair], request *pb.BatchLengthRequest) iter.Seq2[PairAnswer, error] {
	return func(yield func(PairAnswer, error) bool) {
		b := &batch{request: proto.CloneOf(request), limits: requestLimits{mostPairs: chunkPairs, mostBytes: math.MaxInt}}
		for b.waiting = range chunks(pairs) {
			for len(b.waiting) > 0 {
				b.advance()
				for answer, err := range flatten(stream(ctx, c, c.stub.BatchLength, b.request, b), b.read) {
					if failure, ok := err.(*Error); ok {
						if b.shrink(failure) {
							break
						}
						b.renumber(failure)
					}
					if !yield(answer, err) || err != nil {
						return
					}
				}
			}
		}
	}
}

func chunks(pairs iter.Seq[Pair]) iter.Seq[[]Pair] {
	return func(yield func([]Pair) bool) {
		var chunk []Pair
		bytes := 0
		for pair := range pairs {
			chunk, bytes = append(chunk, pair), bytes+len(pair.Begin)+len(pair.End)
			if len(chunk) == chunkPairs || bytes >= chunkBytes {
				if !yield(chunk) {
					return
				}
				chunk, bytes = nil, 0
			}
		}
		yield(chunk)
	}
}

// batch is one loop over pairs.
type batch struct {
	request *pb.BatchLengthRequest
	limits  requestLimits
	// waiting holds the pairs that have been read and have no answer yet.
	waiting []Pair
	// firstAsked is the index, among all the pairs, of the first in request.
	answered, firstAsked int
}

func (b *batch) pin(dictionary string) {
	b.request.Dictionary = cmp.Or(dictionary, b.request.Dictionary)
}

// clearAndFit takes the pairs out of the request, and gives how many waiting ones it has room for.
func (b *batch) clearAndFit() int {
	b.request.BeginWords, b.request.EndWords = nil, nil
	return b.limits.pairsThatFit(b.request, b.waiting)
}

func (b *batch) advance() {
	b.firstAsked = b.answered
	// A pair that fits in no request goes alone, so that the error is the server's.
	count := max(1, b.clearAndFit())
	for _, pair := range b.waiting[:min(count, len(b.waiting))] {
		b.request.BeginWords = append(b.request.BeginWords, pair.Begin)
		b.request.EndWords = append(b.request.EndWords, pair.End)
	}
}

func (b *batch) read(response *pb.BatchLengthResponse) []PairAnswer {
	answers := make([]PairAnswer, len(response.Lengths))
	for i, length := range response.Lengths {
		answers[i] = PairAnswer{Length: int(length), Outcome: response.Outcomes[i]}
		if b.request.WithCounts {
			answers[i].Count = fromDigits(response.Counts[i])
		}
	}
	b.waiting, b.answered = b.waiting[len(answers):], b.answered+len(answers)
	return answers
}

// shrink reports whether a request with fewer pairs may succeed where this one was refused.
func (b *batch) shrink(failure *Error) bool {
	asked := len(b.request.BeginWords)
	if !b.limits.learn(failure, b.request) {
		return false
	}
	count := b.clearAndFit()
	return 0 < count && count < asked
}

// renumber gives a bad pair its index among all the pairs. The server counts from the
// start of one request.
func (b *batch) renumber(failure *Error) {
	name, _, _ := strings.Cut(failure.Field, "[")
	index, err := strconv.Atoi(failure.Metadata["index"])
	if err != nil || name != "begin_words" && name != "end_words" {
		return
	}
	index += b.firstAsked
	failure.Field = fmt.Sprintf("%s[%d]", name, index)
	failure.Metadata["field"], failure.Metadata["index"] = failure.Field, strconv.Itoa(index)
	failure.Message = failure.Field + ": " + failure.Description
	if see := failure.Metadata["see"]; see != "" {
		failure.Message += "; see " + see
	}
}
