// Driver does the conformance suite's jobs.
package main

import (
	"cmp"
	"context"
	"crypto/tls"
	"crypto/x509"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"log"
	"os"
	"time"

	"google.golang.org/genproto/googleapis/rpc/code"
	"google.golang.org/protobuf/encoding/protojson"
	"google.golang.org/protobuf/proto"

	"wordladder"
	pb "wordladder/v1"
)

type object = map[string]any

type job struct {
	Address, Token, Call, Summary string
	TLS                           *struct{ CA, Cert, Key string }
	Retries                       *int
	TimeoutMs, Take               int
	Request                       json.RawMessage
	Pairs                         [][2]string
	Cancel, Discard               bool

	cancel func()
	items  []any
	result object
}

func main() {
	// The last job's context and client stay live until the next.
	tidy := func() {}
	for jobs := json.NewDecoder(os.Stdin); ; {
		j := &job{items: []any{}, result: object{}}
		if err := jobs.Decode(j); err == io.EOF {
			return
		} else if err != nil {
			log.Fatal(err)
		}
		tidy()
		client := must(wordladder.NewClient(j.Address, j.options()...))
		timeout := cmp.Or(time.Duration(j.TimeoutMs)*time.Millisecond, time.Hour)
		ctx, cancel := context.WithTimeout(context.Background(), timeout)
		j.cancel, tidy = cancel, func() { cancel(); client.Close() }
		var failure *wordladder.Error
		if err := j.run(ctx, client); errors.As(err, &failure) {
			j.result["error"] = object{
				"code": code.Code(failure.Code).String(), "reason": failure.Reason, "field": failure.Field,
				"description": failure.Description, "message": failure.Message, "metadata": failure.Metadata,
				"option": failure.Option(), "choices": failure.Choices(),
			}
		} else if err != nil {
			log.Fatal(err)
		}
		j.result["items"] = j.items
		fmt.Printf("%s\n", must(json.Marshal(j.result)))
	}
}

func (j *job) options() []wordladder.Option {
	options := []wordladder.Option{wordladder.WithToken(j.Token)}
	if j.Retries != nil {
		options = append(options, wordladder.WithRetries(*j.Retries))
	}
	if j.TLS != nil {
		config := &tls.Config{RootCAs: x509.NewCertPool()}
		config.RootCAs.AppendCertsFromPEM([]byte(j.TLS.CA))
		if j.TLS.Cert != "" {
			config.Certificates = []tls.Certificate{must(tls.X509KeyPair([]byte(j.TLS.Cert), []byte(j.TLS.Key)))}
		}
		options = append(options, wordladder.WithTLS(config))
	}
	return options
}

func (j *job) run(ctx context.Context, client *wordladder.Client) error {
	switch j.Call {
	case "AllLadders":
		return j.list(ctx, client.AllLadders(parse(j, &pb.AllLaddersRequest{})))
	case "BatchLength":
		return drain(j, client.BatchLength(ctx, j.pairs, parse(j, &pb.BatchLengthRequest{})))
	case "Length":
		return j.add(client.Length(ctx, parse(j, &pb.LengthRequest{})))
	case "Count":
		return j.add(client.Count(ctx, parse(j, &pb.CountRequest{})))
	case "Sample":
		return j.add(client.Sample(ctx, parse(j, &pb.SampleRequest{})))
	case "Peaks":
		return drain(j, client.Peaks(ctx, parse(j, &pb.PeaksRequest{})))
	case "Climb":
		return j.add(client.Climb(ctx, parse(j, &pb.ClimbRequest{})))
	case "ReadWords":
		return j.add(client.ReadWords(ctx, parse(j, &pb.ReadWordsRequest{})))
	case "Solve":
		return j.add(client.Solve(ctx, parse(j, &pb.SolveRequest{})))
	case "Neighbors":
		return j.add(client.Neighbors(ctx, parse(j, &pb.NeighborsRequest{})))
	case "CheckLadder":
		return j.add(client.CheckLadder(ctx, parse(j, &pb.CheckLadderRequest{})))
	case "LadderGraph":
		return drain(j, client.LadderGraph(ctx, parse(j, &pb.LadderGraphRequest{})))
	case "Distances":
		return drain(j, client.Distances(ctx, parse(j, &pb.DistancesRequest{})))
	case "GeneratePuzzles":
		return drain(j, client.GeneratePuzzles(ctx, parse(j, &pb.GeneratePuzzlesRequest{})))
	case "Survey":
		return j.add(client.Survey(ctx, parse(j, &pb.SurveyRequest{})))
	case "DailyPuzzle":
		return j.add(client.DailyPuzzle(ctx, parse(j, &pb.DailyPuzzleRequest{})))
	case "Version":
		return j.add([]string{wordladder.Version}, nil)
	case "ListDictionaries":
		return j.add(client.ListDictionaries(ctx))
	}
	return fmt.Errorf("unknown call %s", j.Call)
}

func (j *job) list(ctx context.Context, ladders *wordladder.Ladders) error {
	summarize := func(when string) {
		if j.Summary == when {
			j.result["summary"] = toJSON(must(ladders.Summary(ctx)))
		}
	}
	summarize("before")
	if err := drain(j, ladders.All(ctx)); err != nil {
		return err
	}
	summarize("after")
	return nil
}

func (j *job) pairs(yield func(wordladder.Pair) bool) {
	for _, pair := range j.Pairs {
		if !yield(wordladder.Pair{Begin: pair[0], End: pair[1]}) {
			return
		}
	}
}

func (j *job) add(item any, err error) error {
	if err == nil && !j.Discard {
		j.items = append(j.items, toJSON(item))
	}
	return err
}

func drain[Item any](j *job, items iter.Seq2[Item, error]) error {
	received := 0
	for item, err := range items {
		if j.add(item, err) != nil {
			return err
		}
		if received%500 == 0 {
			fmt.Println("receiving")
		}
		received++
		if j.Take > 0 && len(j.items) == j.Take {
			break
		}
		if j.Cancel {
			j.cancel()
		}
	}
	return nil
}

func toJSON(item any) any {
	switch item := item.(type) {
	case wordladder.Summary:
		return object{"count": item.Count.String(), "length": item.Length, "outcome": item.Outcome.String(), "pin": item.Pin}
	case wordladder.PairAnswer:
		answer := object{"length": item.Length, "outcome": item.Outcome.String()}
		if item.Count != nil {
			answer["count"] = item.Count.String()
		}
		return answer
	case proto.Message:
		return json.RawMessage(must(protojson.Marshal(item)))
	}
	return item
}

func parse[Request proto.Message](j *job, request Request) Request {
	return must(request, protojson.Unmarshal(j.Request, request))
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
