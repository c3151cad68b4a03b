package wordladder

import (
	"context"
	"io"
	"iter"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/metadata"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
)

type (
	unaryMethod[Request, Response any]  func(context.Context, *Request, ...grpc.CallOption) (*Response, error)
	streamMethod[Request, Response any] func(context.Context, *Request, ...grpc.CallOption) (grpc.ServerStreamingClient[Response], error)
)

// resumer lets a stream go on after it breaks.
type resumer interface {
	// pin makes later tries name the exact dictionary that answered.
	pin(dictionary string)
	// advance changes the request to ask only for what has not yet arrived.
	advance()
}

func unary[Request, Response any](ctx context.Context, c *Client, method unaryMethod[Request, Response], request *Request) (*Response, error) {
	for retries := (retries{client: c}); ; {
		var headers, trailers metadata.MD
		response, err := method(c.authorize(ctx), request, grpc.Header(&headers), grpc.Trailer(&trailers))
		failure := failureOf(err, metadata.Join(headers, trailers))
		if failure == nil {
			return response, nil
		}
		if failure = retries.pauseAfter(ctx, failure); failure != nil {
			return nil, failure
		}
	}
}

// stream yields responses, and an error only as its last value. With no resumer
// it tries again only until the first response.
func stream[Request, Response any](ctx context.Context, c *Client, method streamMethod[Request, Response], request *Request, resumer resumer) iter.Seq2[*Response, error] {
	return func(yield func(*Response, error) bool) {
		retries, hasBegun := retries{client: c}, false
		for {
			failure := streamOnce(c.authorize(ctx), method, request, func(response *Response, headers metadata.MD) bool {
				retries.failures, hasBegun = 0, true
				if resumer != nil {
					resumer.pin(header(headers, "wordladder-dictionary"))
				}
				return yield(response, nil)
			})
			if failure == nil {
				return
			}
			if resumer != nil || !hasBegun {
				failure = retries.pauseAfter(ctx, failure)
			}
			if failure != nil {
				yield(nil, failure)
				return
			}
			if resumer != nil {
				resumer.advance()
			}
		}
	}
}

// streamOnce makes one call, and cancels it if receive returns false.
func streamOnce[Request, Response any](ctx context.Context, method streamMethod[Request, Response], request *Request, receive func(*Response, metadata.MD) bool) *Error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	call, err := method(ctx, request)
	if err != nil {
		return fromStatus(status.Convert(err))
	}
	headers, _ := call.Header() // Recv gives the same error.
	for {
		response, err := call.Recv()
		if err == io.EOF {
			return checkRevision(metadata.Join(headers, call.Trailer()))
		}
		if err != nil {
			return failureOf(err, metadata.Join(headers, call.Trailer()))
		}
		if failure := checkRevision(headers); failure != nil || !receive(response, headers) {
			return failure
		}
	}
}

// failureOf gives the failure, if any, of a call that has ended.
func failureOf(err error, headers metadata.MD) *Error {
	switch status.Code(err) {
	case codes.OK:
		return checkRevision(headers)
	case codes.Unimplemented, codes.InvalidArgument:
		// A server that is too old may fail a good request with these, so its age is reported instead.
		if failure := checkRevision(headers); failure != nil {
			return failure
		}
	}
	return fromStatus(status.Convert(err))
}

func flatten[Response, Item any](responses iter.Seq2[Response, error], items func(Response) []Item) iter.Seq2[Item, error] {
	return func(yield func(Item, error) bool) {
		for response, err := range responses {
			if err != nil {
				var none Item
				yield(none, err)
				return
			}
			for _, item := range items(response) {
				if !yield(item, nil) {
					return
				}
			}
		}
	}
}

// merge reads a whole stream into one message.
func merge[Response proto.Message](whole Response, responses iter.Seq2[Response, error]) (Response, error) {
	for response, err := range responses {
		if err != nil {
			var none Response
			return none, err
		}
		proto.Merge(whole, response)
	}
	return whole, nil
}

func (c *Client) authorize(ctx context.Context) context.Context {
	if c.token == "" {
		return ctx
	}
	return metadata.AppendToOutgoingContext(ctx, "authorization", "Bearer "+c.token)
}
