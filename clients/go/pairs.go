package wordladder

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"math/big"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"google.golang.org/protobuf/proto"

	pb "wordladder/v1"
)

const (
	mostPairs = 100_000
	mostBytes = 1 << 20
)

var (
	sizeLimits = []string{"--max-words", "--max-request-bytes", "--max-memory-bytes"}
	pairField  = regexp.MustCompile(`^((?:begin|end)_words)\[(\d+)\]`)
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
		b := &batch{request: proto.CloneOf(request), most: mostPairs}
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
			if len(chunk) == mostPairs || bytes >= mostBytes {
				if !yield(chunk) {
					return
				}
				chunk, bytes = nil, 0
			}
		}
		yield(chunk)
	}
}

// batch is the place that one loop over pairs has reached.
type batch struct {
	request                    *pb.BatchLengthRequest
	waiting                    []Pair
	most, answered, firstAsked int
}

func (b *batch) pin(dictionary string) {
	b.request.Dictionary = cmp.Or(dictionary, b.request.Dictionary)
}

func (b *batch) advance() {
	b.request.BeginWords, b.request.EndWords, b.firstAsked = nil, nil, b.answered
	for _, pair := range b.waiting[:min(b.most, len(b.waiting))] {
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

// shrink halves a request that was too large, and reports whether it did.
func (b *batch) shrink(failure *Error) bool {
	b.most = len(b.request.BeginWords) / 2
	return b.most > 0 && failure.RetryDelay == 0 && slices.Contains(sizeLimits, failure.Metadata["flag"])
}

// renumber gives a faulty pair its place among all. The server counts within a request.
func (b *batch) renumber(failure *Error) {
	if match := pairField.FindStringSubmatch(cmp.Or(failure.Field, failure.Message)); match != nil {
		index, _ := strconv.Atoi(match[2])
		failure.Field = fmt.Sprintf("%s[%d]", match[1], b.firstAsked+index)
		failure.Message = strings.Replace(failure.Message, match[0], failure.Field, 1)
		if failure.Metadata != nil {
			failure.Metadata["field"] = failure.Field
		}
	}
}
