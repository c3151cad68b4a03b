package wordladder

import (
	"cmp"
	"context"
	"iter"
	"math/big"

	"google.golang.org/protobuf/proto"

	pb "wordladder/v1"
)

// Summary describes all the ladders of a pair, whatever Offset and Limit pick.
type Summary struct {
	Count   *big.Int
	Length  int
	Outcome pb.Outcome
	// Pin is "name@fingerprint", to pass as Dictionary. It is empty for a WordList.
	Pin string
}

func summaryOf(answer interface {
	GetCount() string
	GetLength() int32
	GetOutcome() pb.Outcome
	GetDictionary() string
}) Summary {
	return Summary{fromDigits(answer.GetCount()), int(answer.GetLength()), answer.GetOutcome(), answer.GetDictionary()}
}

func fromDigits(digits string) *big.Int {
	number, _ := new(big.Int).SetString(cmp.Or(digits, "0"), 10)
	return number
}

// Ladders is a lazy sequence of ladders. It is not safe for concurrent use.
type Ladders struct {
	client  *Client
	request *pb.AllLaddersRequest
	summary *Summary
}

// AllLadders gives every shortest ladder, or every one of a shape. It makes no call
// until they are read.
func (c *Client) AllLadders(request *pb.AllLaddersRequest) *Ladders {
	request = proto.CloneOf(request)
	request.Packed = true
	return &Ladders{client: c, request: request}
}

// Summary costs one Count call, unless WithSummary has brought it with the first ladder.
func (l *Ladders) Summary(ctx context.Context) (Summary, error) {
	if r := l.request; l.summary == nil {
		summary, err := l.client.Count(ctx, &pb.CountRequest{
			BeginWord: r.BeginWord, EndWord: r.EndWord, WordList: r.WordList, WordScores: r.WordScores,
			Dictionary: r.Dictionary, Rules: r.Rules, Shape: r.Shape,
		})
		if err != nil {
			return Summary{}, err
		}
		l.learn(summary)
	}
	return *l.summary, nil
}

// All yields the ladders, and an error only as its last value. Each loop is one
// call, which resumes by itself if it breaks. Leaving the loop cancels it.
func (l *Ladders) All(ctx context.Context) iter.Seq2[[]string, error] {
	return l.read(ctx, false)
}

// Scan is [Ladders.All] with no allocation for each ladder. A slice is good only
// until the next is yielded, so keep a [slices.Clone] of it. Its words stay good.
func (l *Ladders) Scan(ctx context.Context) iter.Seq2[[]string, error] {
	return l.read(ctx, true)
}

func (l *Ladders) read(ctx context.Context, reuse bool) iter.Seq2[[]string, error] {
	return func(yield func([]string, error) bool) {
		r := &reading{ladders: l, request: proto.CloneOf(l.request)}
		r.advance()
		for response, err := range stream(ctx, l.client, l.client.stub.AllLadders, r.request, r) {
			if err != nil {
				yield(nil, err)
				return
			}
			if response.Summary != nil {
				l.learn(summaryOf(response.Summary))
				continue
			}
			for ladder := range r.table.unpack(response.Packed, reuse) {
				if r.received++; !yield(ladder, nil) {
					return
				}
			}
			r.last = r.table.last(response.Packed)
		}
	}
}

func (l *Ladders) learn(summary Summary) {
	l.summary, l.request.Dictionary = &summary, summary.Pin
}

// reading is one loop. It keeps its place, so that a retry can ask for the rest.
type reading struct {
	ladders  *Ladders
	request  *pb.AllLaddersRequest
	table    wordTable
	received int64
	last     []string
}

func (r *reading) pin(dictionary string) {
	r.request.Dictionary = cmp.Or(dictionary, r.request.Dictionary)
	r.ladders.request.Dictionary = r.request.Dictionary
}

func (r *reading) advance() {
	r.request.WithSummary = r.request.WithSummary && r.ladders.summary == nil
	// An offset may need a count, which long ladders lack. Only a shuffle has no other way.
	if r.received > 0 && r.request.ShuffleSeed != nil {
		offset := fromDigits(r.request.Offset)
		r.request.Offset = offset.Add(offset, big.NewInt(r.received)).String()
	} else if r.received > 0 {
		r.request.Offset, r.request.After = "", r.last
	}
	if r.request.Limit != nil {
		*r.request.Limit -= r.received
	}
	r.table, r.received = nil, 0
}
