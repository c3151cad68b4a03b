//! gRPC's status codes, as logs, metrics, the Connect protocol and HTTP each spell them.

use tonic::Code;

#[derive(Clone, Copy, Debug)]
pub(super) struct Spelling {
    /// As in gRPC's own documents.
    pub(super) grpc: &'static str,
    /// As in grpc-go, whose metric labels dashboards expect.
    pub(super) go: &'static str,
    pub(super) connect: &'static str,
    /// The HTTP status of a unary Connect call.
    pub(super) http: u16,
}

const fn code(grpc: &'static str, go: &'static str, connect: &'static str, http: u16) -> Spelling {
    Spelling { grpc, go, connect, http }
}

/// The index is the code's number.
pub(super) const CODES: [Spelling; 17] = [
    code("OK", "OK", "ok", 200),
    code("CANCELLED", "Canceled", "canceled", 499),
    code("UNKNOWN", "Unknown", "unknown", 500),
    code("INVALID_ARGUMENT", "InvalidArgument", "invalid_argument", 400),
    code("DEADLINE_EXCEEDED", "DeadlineExceeded", "deadline_exceeded", 504),
    code("NOT_FOUND", "NotFound", "not_found", 404),
    code("ALREADY_EXISTS", "AlreadyExists", "already_exists", 409),
    code("PERMISSION_DENIED", "PermissionDenied", "permission_denied", 403),
    code("RESOURCE_EXHAUSTED", "ResourceExhausted", "resource_exhausted", 429),
    code("FAILED_PRECONDITION", "FailedPrecondition", "failed_precondition", 400),
    code("ABORTED", "Aborted", "aborted", 409),
    code("OUT_OF_RANGE", "OutOfRange", "out_of_range", 400),
    code("UNIMPLEMENTED", "Unimplemented", "unimplemented", 501),
    code("INTERNAL", "Internal", "internal", 500),
    code("UNAVAILABLE", "Unavailable", "unavailable", 503),
    code("DATA_LOSS", "DataLoss", "data_loss", 500),
    code("UNAUTHENTICATED", "Unauthenticated", "unauthenticated", 401),
];

pub(super) fn spelled(code: Code) -> Spelling {
    CODES[code as usize]
}
