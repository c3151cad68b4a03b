//! Generates the messages, clients and server from `proto/`, without `protoc`.

use std::error::Error;
use std::path::PathBuf;

use tonic_build::manual;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=proto");
    let out = PathBuf::from(std::env::var("OUT_DIR")?);

    let mut compiler = protox::Compiler::new(["proto"])?;
    // Source info carries the comments that `grpcurl describe` shows.
    compiler.include_source_info(true).include_imports(true);
    compiler.open_file("wordladder/v1/word_ladder.proto")?;
    let encoded = compiler.encode_file_descriptor_set();
    std::fs::write(out.join("descriptors.bin"), encoded)?;
    let descriptors = compiler.file_descriptor_set();

    // The server takes and gives encoded messages: handlers decode on the thread that suits
    // the request's size, and encode ladders straight from the cursor. The benchmarks use
    // the matching client, which decodes nothing.
    let mut undecoded = Vec::new();
    for file in &descriptors.file {
        for service in &file.service {
            let builder = manual::Service::builder().name(service.name()).package(file.package());
            let builder = service.method.iter().fold(builder, |builder, method| {
                builder.method(undecoded_method(method.name(), method.server_streaming()))
            });
            undecoded.push(builder.build());
        }
    }
    manual::Builder::new().compile(&undecoded);

    tonic_prost_build::configure().build_server(false).compile_fds(descriptors)?;
    Ok(())
}

fn undecoded_method(name: &str, streams: bool) -> manual::Method {
    let method = manual::Method::builder()
        .name(heck::AsSnakeCase(name).to_string())
        .route_name(name)
        .input_type("::bytes::Bytes")
        .output_type("::bytes::Bytes")
        .codec_path("super::Undecoded");
    match streams {
        true => method.server_streaming().build(),
        false => method.build(),
    }
}
