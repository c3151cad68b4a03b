"""Each way to install has all that the build reads, and gives a binary that works elsewhere.

They share the one build: Cargo lists the files that it read, and each way must bring them.
"""

import os
import re
import sys
import tarfile
import tomllib
from pathlib import Path

import pytest
from harness import ROOT, Server, run

NOTICES = {"LICENSE", "data/SCOWL-COPYRIGHT", "data/EN-GAME-COPYRIGHT"}
# These binaries answer a call or two, and optimising them takes five times as long.
UNOPTIMISED = "--config=profile.dev.package.word-ladder.opt-level=0"


@pytest.fixture(scope="module")
def inputs():
    # Only a plain build writes the list.
    run("cargo", "build", "--locked", "--target-dir=target", UNOPTIMISED, cwd=ROOT)
    read = map(Path, (ROOT / "target/debug/word-ladder.d").read_text().split()[1:])
    files = {file for path in read for file in [path, *path.rglob("*")] if file.is_file()}
    names = {str(f.resolve().relative_to(ROOT)) for f in files if ROOT / "target" not in f.parents}
    assert {"build.rs", "data/en.txt", "proto/wordladder/v1/word_ladder.proto"} <= names
    return names | {"Cargo.toml", "Cargo.lock"}


def test_cargo_install_gives_a_binary_that_works_from_another_folder(tmp_path):
    flags = ["--locked", "--debug", UNOPTIMISED, "--root", tmp_path, "--target-dir=target"]
    run("cargo", "install", "--path", ROOT, *flags, cwd=ROOT)
    binary = tmp_path / "bin/word-ladder"
    assert re.fullmatch(r"word-ladder \d+\.\d+\.\d+\n", run(binary, "--version").stdout)
    with Server(command=[binary, "serve", "--listen=127.0.0.1:0"], cwd=tmp_path) as server:
        ask = ["--server", server.address]
        assert run(binary, "health", *ask, cwd=tmp_path).stdout == "SERVING\n"
        assert run(binary, "length", "cold", "warm", *ask, cwd=tmp_path).stdout == "5\n"


def test_one_wheel_has_the_python_package_and_the_command(tmp_path):
    env = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    run(sys.executable, "-m", "venv", tmp_path / "venv")
    pip, python = tmp_path / "venv/bin/pip", tmp_path / "venv/bin/python"
    run(pip, "install", ROOT, env=env | {"MATURIN_PEP517_ARGS": f"--profile=dev {UNOPTIMISED}"})
    readme = (ROOT / "clients/python/README.md").read_text()
    program = re.findall(r"```python\n(.*?)```", readme, re.DOTALL)[0]
    printed = run(python, "-c", program, cwd=tmp_path, env=env | {"PATH": ""}).stdout
    assert printed == "6\n" + run(tmp_path / "venv/bin/word-ladder", "all", "cold", "warm").stdout
    notices = tmp_path.glob("venv/lib/*/site-packages/wordladder-*/licenses/**/*")
    assert {Path(name).name for name in NOTICES} <= {file.name for file in notices}

    whole, pure = (
        tomllib.loads((folder / "pyproject.toml").read_text())["project"]
        for folder in [ROOT, ROOT / "clients/python"]
    )
    for key in ["name", "requires-python", "dependencies", "optional-dependencies"]:
        assert whole[key] == pure[key]


def test_a_git_url_has_every_input(inputs):
    assert inputs <= set(run("git", "ls-files", cwd=ROOT).stdout.split())


def test_the_package_archive_has_every_input(inputs, tmp_path):
    run("cargo", "package", "--no-verify", "--allow-dirty", "--target-dir", tmp_path, cwd=ROOT)
    with tarfile.open(next(tmp_path.glob("package/*.crate"))) as archive:
        assert inputs | NOTICES <= {name.split("/", 1)[1] for name in archive.getnames()}
        archive.extractall(tmp_path / "unpacked", filter="data")
    [sources] = (tmp_path / "unpacked").iterdir()
    run("cargo", "check", "--locked", "--target-dir", ROOT / "target", cwd=sources)


def test_the_dockerfile_copies_every_input_and_runs_the_same_build(inputs):
    builder, image = (ROOT / "Dockerfile").read_text().split("FROM ")[1:]
    allowed = (ROOT / ".dockerignore").read_text().split()

    def copied(stage):
        lines = re.findall(r"^COPY (?!--from)(.*) (\S+)$", stage, re.MULTILINE)
        for name, target in [(name, target) for names, target in lines for name in names.split()]:
            assert (ROOT / name).exists() and "!" + name.split("/")[0] in allowed
            assert stage is image or target in ["./", name]
            yield name

    assert {name.split("/")[0] for name in inputs} <= set(copied(builder))
    assert set(copied(image)) == NOTICES
    assert re.findall(r"^RUN (.*)$", builder, re.MULTILINE) == ["cargo build --release --locked"]
    assert "--from=build /build/target/release/word-ladder " in image
