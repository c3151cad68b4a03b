"""Builds each file of a release."""

import json
import os
import shutil
import sys
from pathlib import Path

from common import COMMAND, ROOT, make_venv, run

NOTICES = ["LICENSE", "data/SCOWL-COPYRIGHT", "data/EN-GAME-COPYRIGHT"]
COMPLETIONS = {
    "bash": "word-ladder.bash",
    "fish": "word-ladder.fish",
    "powershell": "word-ladder.ps1",
    "zsh": "_word-ladder",
}
# glibc 2.17, as in CentOS 7.
OLDER_LINUX = ["--zig", "--compatibility=manylinux2014"]


def install_tools(work: Path) -> dict[str, str]:
    """Returns an environment that has them on the path."""
    programs = make_venv(work / "tools")
    run(programs / "pip", "install", "--quiet", "--requirement", "release/requirements.txt")
    return os.environ | {"PATH": f"{programs}{os.pathsep}{os.environ['PATH']}"}


def crate_licences(host: str) -> str:
    """The notices of the crates that the binary is built from."""
    tree = run("cargo", "tree", "--locked", "--edges=normal", "--prefix=none", "--format={p}")
    used = {" ".join(line.split()[:2]) for line in tree.splitlines()}
    metadata = run("cargo", "metadata", "--locked", "--format-version=1", "--filter-platform", host)
    sections = []
    for crate in json.loads(metadata)["packages"]:
        title = f"{crate['name']} v{crate['version']}"
        if title in used and crate["source"]:
            files = sorted(filter(Path.is_file, Path(crate["manifest_path"]).parent.iterdir()))
            notices = (f for f in files if f.name.upper().startswith(("LICEN", "COPY", "NOTICE")))
            texts = (file.read_text("utf-8", "replace") for file in notices)
            sections.append("\n\n".join([f"==== {title}: {crate['license']}", *texts]))
    return "\n\n".join(sections)


def build_server(version: str, work: Path, out: Path, tools: dict[str, str]) -> None:
    """The wheel and the archive for this system. They hold the same binary."""
    flags = OLDER_LINUX if sys.platform == "linux" else []
    run("maturin", "build", "--release", "--strip", *flags, "--out", work, env=tools)
    run("wheel", "unpack", *work.glob("*.whl"), "--dest", work, env=tools)
    wheel = work / f"wordladder-{version}"
    host = run("rustc", "--print=host-tuple").strip()
    licences = wheel / f"wordladder-{version}.dist-info/licenses/CRATE-LICENSES"
    licences.write_text(crate_licences(host), "utf-8")
    run("wheel", "pack", wheel, "--dest-dir", out, env=tools)

    folder = work / f"word-ladder-{version}-{host}"
    (folder / "completions").mkdir(parents=True)
    binary = wheel / f"wordladder-{version}.data/scripts" / COMMAND
    for file in [binary, licences, *(ROOT / name for name in [*NOTICES, "CHANGELOG.md"])]:
        shutil.copy(file, folder)
    for shell, name in COMPLETIONS.items():
        (folder / "completions" / name).write_text(run(binary, "completions", shell), "utf-8")
    kind = "zip" if sys.platform == "win32" else "gztar"
    shutil.make_archive(str(out / folder.name), kind, work, folder.name, owner="root", group="root")


def build_portable(version: str, work: Path, out: Path, tools: dict[str, str]) -> None:
    """The crate and the client packages, which are the same on every system."""
    run("cargo", "package", "--locked", "--no-verify", "--target-dir", work)
    shutil.copy(work / f"package/word-ladder-{version}.crate", out)
    run("python", "-m", "build", "--outdir", out, "clients/python", env=tools)
    # Output of an earlier build would be packed too.
    for stale in ["clients/typescript/dist", "clients/java/target"]:
        shutil.rmtree(ROOT / stale, ignore_errors=True)
    run("npm", "pack", "--pack-destination", out, cwd=ROOT / "clients/typescript")
    run("mvn", "--batch-mode", "--quiet", "--file", "clients/java", "package")
    shutil.copy(ROOT / f"clients/java/target/wordladder-client-{version}.jar", out)
    shutil.copy(ROOT / "clients/java/pom.xml", out / f"wordladder-client-{version}.pom")
