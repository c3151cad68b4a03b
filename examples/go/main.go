// Prints the length of a shortest ladder, then every shortest ladder.
//
// Usage: go run . [ADDRESS DICTIONARY BEGIN END]
package main

//go:generate protoc -I ../../proto --go_out=module=wordladder:. --go-grpc_out=module=wordladder:. wordladder/v1/word_ladder.proto

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"strconv"
	"strings"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	pb "wordladder/v1"
)

const maxRetries = 8

// allLadders visits each ladder exactly once, resuming if the connection breaks.
func allLadders(ctx context.Context, client pb.WordLadderServiceClient, request *pb.AllLaddersRequest, visit func([]string)) error {
	var received uint64
	for failures := 0; ; failures++ {
		request.Offset = strconv.FormatUint(received, 10)
		stream, err := client.AllLadders(ctx, request)
		for err == nil {
			var batch *pb.AllLaddersResponse
			batch, err = stream.Recv()
			for _, ladder := range batch.GetLadders() {
				visit(ladder.Words)
				received++
				failures = 0
			}
		}
		if err == io.EOF {
			return nil
		}
		// A proxy reports a replica that was lost in mid-stream as Internal.
		code := status.Code(err)
		if code != codes.Unavailable && code != codes.Internal || failures == maxRetries {
			return err
		}
		log.Printf("resuming at offset %d", received)
		time.Sleep(100 * time.Millisecond << failures)
	}
}

func run(address, dictionary, begin, end string) error {
	// From grpc-go 1.63 on, grpc.NewClient does the same.
	connection, err := grpc.Dial(address, grpc.WithInsecure())
	if err != nil {
		return err
	}
	defer connection.Close()
	client := pb.NewWordLadderServiceClient(connection)
	out := bufio.NewWriter(os.Stdout)
	defer out.Flush()

	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	answer, err := client.Length(ctx, &pb.LengthRequest{BeginWord: begin, EndWord: end, Dictionary: dictionary})
	if err != nil {
		return err
	}
	fmt.Fprintln(out, "length", answer.GetLength())

	// The answer's dictionary is a pin, so a resumed stream has the same words.
	request := &pb.AllLaddersRequest{BeginWord: begin, EndWord: end, Dictionary: answer.Dictionary, BatchSize: 1000}
	return allLadders(context.Background(), client, request, func(words []string) {
		fmt.Fprintln(out, strings.Join(words, " "))
	})
}

func main() {
	args := os.Args[1:]
	if len(args) == 0 {
		args = []string{"localhost:50051", "en", "cold", "warm"}
	}
	if len(args) != 4 {
		log.Fatal("usage: go run . [ADDRESS DICTIONARY BEGIN END]")
	}
	if err := run(args[0], args[1], args[2], args[3]); err != nil {
		log.Fatal(err)
	}
}
