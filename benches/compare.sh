#!/bin/sh
# Runs the whole benchmark, with the Python peers, which it installs under target/.
# Arguments go to the benchmark: see `cargo bench -- --help`.
set -eu
cd "$(dirname "$0")/.."
python3 -m venv target/peers
target/peers/bin/pip install --quiet --requirement benches/requirements.txt
exec cargo bench --bench speed -- --python "$PWD/target/peers/bin/python" "$@"
