// Package wordladder is a client for the word-ladder service. Requests, and the
// generated stubs, are in its folder v1. A failed call gives an [*Error].
package wordladder

import (
	"context"
	"iter"

	"google.golang.org/grpc"

	pb "wordladder/v1"
)

// Version is the version of this package, and of the server that it was released with.
const Version = "0.4.0"

// Client is a connection to a server. It is safe for concurrent use.
type Client struct {
	conn *grpc.ClientConn
	stub pb.WordLadderServiceClient
	settings
}

// NewClient connects on first use, and in plain text unless given [WithTLS].
func NewClient(address string, options ...Option) (*Client, error) {
	settings := defaultSettings()
	for _, option := range options {
		option(&settings)
	}
	conn, err := grpc.NewClient(address, settings.dialOptions...)
	if err != nil {
		return nil, err
	}
	return &Client{conn, pb.NewWordLadderServiceClient(conn), settings}, nil
}

// Close ends the connection, and any calls on it.
func (c *Client) Close() error {
	return c.conn.Close()
}

// Length gives the words in a shortest ladder, or 0.
func (c *Client) Length(ctx context.Context, request *pb.LengthRequest) (*pb.LengthResponse, error) {
	return unary(ctx, c, c.stub.Length, request)
}

// Count gives the exact number of ladders.
func (c *Client) Count(ctx context.Context, request *pb.CountRequest) (Summary, error) {
	response, err := unary(ctx, c, c.stub.Count, request)
	if err != nil {
		return Summary{}, err
	}
	return summaryOf(response), nil
}

// Sample gives distinct ladders drawn evenly, and an estimate of a count that may be out of reach.
func (c *Client) Sample(ctx context.Context, request *pb.SampleRequest) (*pb.SampleResponse, error) {
	return unary(ctx, c, c.stub.Sample, request)
}

// Solve gives the length, the count and the best ladder.
func (c *Client) Solve(ctx context.Context, request *pb.SolveRequest) (*pb.SolveResponse, error) {
	return unary(ctx, c, c.stub.Solve, request)
}

// Neighbors gives the legal moves from a word, best first if an end word is given.
// The response also has the Word in its normal form, whether it is Listed, and if it
// is not, up to three Suggestions for what was meant.
func (c *Client) Neighbors(ctx context.Context, request *pb.NeighborsRequest) (*pb.NeighborsResponse, error) {
	return unary(ctx, c, c.stub.Neighbors, request)
}

// CheckLadder says whether a player's moves are legal, and if not, why.
func (c *Client) CheckLadder(ctx context.Context, request *pb.CheckLadderRequest) (*pb.CheckLadderResponse, error) {
	return unary(ctx, c, c.stub.CheckLadder, request)
}

// Survey gives the links, components and hardest puzzle of a whole word list.
func (c *Client) Survey(ctx context.Context, request *pb.SurveyRequest) (*pb.SurveyResponse, error) {
	return unary(ctx, c, c.stub.Survey, request)
}

// Peaks yields the peaks of a scored list, highest first.
func (c *Client) Peaks(ctx context.Context, request *pb.PeaksRequest) iter.Seq2[*pb.PeaksResponse_Peak, error] {
	return flatten(stream(ctx, c, c.stub.Peaks, request, nil), (*pb.PeaksResponse).GetPeaks)
}

// Climb gives the likeliest Ladders of a random uphill walk, and its Visits to words.
func (c *Client) Climb(ctx context.Context, request *pb.ClimbRequest) (*pb.ClimbResponse, error) {
	return merge(&pb.ClimbResponse{}, stream(ctx, c, c.stub.Climb, request, nil))
}

// ReadWords gives the WordList and WordScores in the text of a word file, and Notes to show.
func (c *Client) ReadWords(ctx context.Context, request *pb.ReadWordsRequest) (*pb.ReadWordsResponse, error) {
	return merge(&pb.ReadWordsResponse{}, stream(ctx, c, c.stub.ReadWords, request, nil))
}

// DailyPuzzle gives one day of the server's calendar.
func (c *Client) DailyPuzzle(ctx context.Context, request *pb.DailyPuzzleRequest) (*pb.DailyPuzzleResponse, error) {
	return unary(ctx, c, c.stub.DailyPuzzle, request)
}

// ListDictionaries gives the dictionaries that the server holds.
func (c *Client) ListDictionaries(ctx context.Context) (*pb.ListDictionariesResponse, error) {
	return unary(ctx, c, c.stub.ListDictionaries, &pb.ListDictionariesRequest{})
}

// LadderGraph yields the words on the ladders, each with its parents.
func (c *Client) LadderGraph(ctx context.Context, request *pb.LadderGraphRequest) iter.Seq2[*pb.LadderGraphResponse_Node, error] {
	return flatten(stream(ctx, c, c.stub.LadderGraph, request, nil), (*pb.LadderGraphResponse).GetNodes)
}

// Distances yields every word that can reach the end word, nearest first.
func (c *Client) Distances(ctx context.Context, request *pb.DistancesRequest) iter.Seq2[*pb.WordDistance, error] {
	return flatten(stream(ctx, c, c.stub.Distances, request, nil), (*pb.DistancesResponse).GetWords)
}

// GeneratePuzzles yields solvable puzzles, in an order that the seed fixes.
func (c *Client) GeneratePuzzles(ctx context.Context, request *pb.GeneratePuzzlesRequest) iter.Seq2[*pb.GeneratePuzzlesResponse, error] {
	return stream(ctx, c, c.stub.GeneratePuzzles, request, nil)
}
