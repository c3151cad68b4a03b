"""Each way to build gives a binary that serves and answers away from its sources."""

import os
import re
import shlex
import shutil
import tarfile

import pytest
from harness import ROOT, Server, run


@pytest.fixture
def build():
    """Runs a build that reuses the compiled dependencies, and leaves the main binary as it was."""
    shared = ROOT / "target/ci/build"
    if not shared.exists():
        shutil.copytree(ROOT / "target/release", shared / "release", symlinks=True)
    env = os.environ | {"CARGO_TARGET_DIR": str(shared)}
    # Otherwise the sources of one test could pass for those of the next.
    run("cargo", "clean", "--release", "--package=word-ladder", cwd=ROOT, env=env)
    return lambda *command, cwd: run(*command, cwd=cwd, env=env)


def assert_works(binary, folder):
    assert re.fullmatch(r"word-ladder \d+\.\d+\.\d+\n", run(binary, "--version").stdout)
    with Server(command=[binary, "serve", "--listen=127.0.0.1:0"], cwd=folder) as server:
        ask = ["--server", server.address]
        assert run(binary, "health", *ask, cwd=folder).stdout == "SERVING\n"
        assert run(binary, "length", "cold", "warm", *ask, cwd=folder).stdout == "5\n"


@pytest.mark.parametrize(
    "source", [["--path", ROOT], ["--git", ROOT.as_uri()]], ids=["path", "git"]
)
def test_cargo_install(build, tmp_path, source):
    build("cargo", "install", "--locked", "--root", tmp_path, *source, cwd=tmp_path)
    assert_works(tmp_path / "bin/word-ladder", tmp_path)


def test_the_package_archive(build, tmp_path):
    run("cargo", "package", "--no-verify", "--allow-dirty", "--target-dir", tmp_path, cwd=ROOT)
    with tarfile.open(next(tmp_path.glob("package/*.crate"))) as archive:
        archive.extractall(tmp_path / "unpacked", filter="data")
    [sources] = (tmp_path / "unpacked").iterdir()
    assert (sources / "data/SCOWL-COPYRIGHT").exists() and (sources / "LICENSE").exists()
    build("cargo", "install", "--locked", "--root", tmp_path, "--path", sources, cwd=tmp_path)
    shutil.rmtree(sources)
    assert_works(tmp_path / "bin/word-ladder", tmp_path)


def test_the_dockerfile_builds_from_the_files_it_copies(build, tmp_path):
    builder, image = (ROOT / "Dockerfile").read_text().split("FROM ")[1:]
    ignore = (ROOT / ".dockerignore").read_text().split()
    for copied in re.findall(r"^COPY (?!--from)(.*) \S+$", builder + image, re.MULTILINE):
        for name in copied.split():
            assert (ROOT / name).exists() and "!" + name.split("/")[0] in ignore

    context = tmp_path / "context"
    context.mkdir()
    for names, target in re.findall(r"^COPY (.*) (\S+)$", builder, re.MULTILINE):
        for name in names.split():
            copy = shutil.copytree if (ROOT / name).is_dir() else shutil.copy
            copy(ROOT / name, context / target)
    [command] = re.findall(r"^RUN (.*)$", builder, re.MULTILINE)
    build(*shlex.split(command), cwd=context)
    shutil.rmtree(context)
    built = re.search(r"--from=build /build/target/(\S+)", image)[1]
    assert_works(ROOT / "target/ci/build" / built, tmp_path)
