FROM rust:1.95-slim-trixie AS build
WORKDIR /build
COPY Cargo.toml Cargo.lock build.rs ./
COPY proto proto
COPY data data
COPY src src
RUN cargo build --release --locked

FROM gcr.io/distroless/cc-debian13:nonroot
COPY --from=build /build/target/release/word-ladder /usr/local/bin/word-ladder
COPY LICENSE data/SCOWL-COPYRIGHT data/EN-GAME-COPYRIGHT /usr/share/doc/word-ladder/
USER 65532:65532
ENV WORD_LADDER_LISTEN=0.0.0.0:50051
EXPOSE 50051
HEALTHCHECK --interval=10s --timeout=6s --start-period=30s CMD ["word-ladder", "health"]
ENTRYPOINT ["word-ladder"]
CMD ["serve"]
