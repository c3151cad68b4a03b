version: v2
plugins:
  - local: protoc-gen-es
    out: typescript/src
    opt: [target=ts, import_extension=js]
  - local: protoc-gen-go
    out: go
    opt: module=wordladder
  - local: protoc-gen-go-grpc
    out: go
    opt: module=wordladder
