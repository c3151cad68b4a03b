// Speed lists ladders for the benchmark. clients/tools/measure.py describes the input.
package main

import (
	"context"
	"fmt"
	"io"
	"log"
	"os"
	"strings"

	"google.golang.org/grpc"
	"google.golang.org/grpc/credentials/insecure"

	"wordladder"
	pb "wordladder/v1"
)

func main() {
	client, err := wordladder.NewClient(os.Args[1])
	check(err)
	conn, err := grpc.NewClient(os.Args[1], grpc.WithTransportCredentials(insecure.NewCredentials()))
	check(err)
	for {
		var way string
		var letters, stride, count, read int
		var limit int64
		if _, err := fmt.Scan(&way, &letters, &limit, &stride); err != nil {
			return
		}
		request := &pb.AllLaddersRequest{
			BeginWord:  strings.Repeat("a", letters),
			EndWord:    strings.Repeat("b", letters),
			Dictionary: fmt.Sprint("cube", letters),
			Limit:      &limit,
		}
		var samples []string
		see := func(ladder []string) {
			if count%stride == 0 {
				samples = append(samples, strings.Join(ladder, ","))
			}
			for _, word := range ladder {
				read += len(word)
			}
			count++
		}
		if way == "stub" {
			byStub(pb.NewWordLadderServiceClient(conn), request, see)
		} else {
			list := client.AllLadders(request).All
			if way == "scan" {
				list = client.AllLadders(request).Scan
			}
			for ladder, err := range list(context.Background()) {
				check(err)
				see(ladder)
			}
		}
		if read != count*letters*(letters+1) {
			log.Fatal("letters are missing")
		}
		fmt.Println(count, strings.Join(samples, " "))
	}
}

func byStub(stub pb.WordLadderServiceClient, request *pb.AllLaddersRequest, see func([]string)) {
	request.BatchSize = 1000
	call, err := stub.AllLadders(context.Background(), request)
	check(err)
	for response, err := call.Recv(); err != io.EOF; response, err = call.Recv() {
		check(err)
		for _, ladder := range response.Ladders {
			see(ladder.Words)
		}
	}
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}
