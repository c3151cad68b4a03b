"""Installs each file of a release into an empty folder, as a user would, and asks it a question."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import mkdtemp

from common import COMMAND, ROOT, make_venv, run

# Every first program in the clients' READMEs prints this ladder.
LADDER = "cold cord card ward warm"
CRATE_PROGRAM = """fn main() {
    let english = word_ladder::Dictionary::built_in("en").unwrap();
    println!("{:?}", english.length("cold", "warm"));
}"""


def without_rust() -> dict[str, str]:
    """Also without a word-ladder that is installed already, or its variables."""
    folders = os.environ["PATH"].split(os.pathsep)
    kept = (f for f in folders if not any(shutil.which(n, path=f) for n in ["cargo", COMMAND]))
    unwanted = ("WORD_LADDER_", "PYTHONPATH")
    env = {name: value for name, value in os.environ.items() if not name.startswith(unwanted)}
    return env | {"PATH": os.pathsep.join(kept)}


def expect(printed: str, line: str) -> None:
    if line not in printed.splitlines():
        raise SystemExit(f"expected {line!r}, and got {printed!r}")


def readme_block(package: str, language: str, address: str = "") -> str:
    readme = (ROOT / f"clients/{package}/README.md").read_text("utf-8")
    block: str = re.findall(rf"```{language}\n(.*?)```", readme, re.DOTALL)[0]
    return block.replace("localhost:50051", address)


class Trials:
    def __init__(self, version: str, work: Path, out: Path) -> None:
        self.version, self.work, self.out, self.env = version, work, out, without_rust()

    def empty_folder(self) -> Path:
        return Path(mkdtemp(dir=self.work))

    def archive(self) -> Path:
        """Returns the binary."""
        [archive] = [*self.out.glob("word-ladder-*.tar.gz"), *self.out.glob("word-ladder-*.zip")]
        folder = self.empty_folder()
        shutil.unpack_archive(archive, folder)
        [binary] = folder.glob(f"*/{COMMAND}")
        expect(run(binary, "--version", cwd=folder, env=self.env), f"word-ladder {self.version}")
        expect(run(binary, "all", "cold", "warm", cwd=folder, env=self.env), LADDER)
        return binary

    def python(self, package: Path, binary: Path | None = None) -> None:
        """A package with no server of its own finds `binary` on the path."""
        folder = self.empty_folder()
        programs = make_venv(folder / "venv")
        run(programs / "pip", "install", "--quiet", package, cwd=folder, env=self.env)
        (folder / "start.py").write_text(readme_block("python", "python"), "utf-8")
        env = self.env | {"PATH": str(binary.parent if binary else programs)}
        expect(run(programs / "python", "start.py", cwd=folder, env=env), LADDER)

    def typescript(self, address: str) -> None:
        folder = self.empty_folder()
        (folder / "package.json").write_text('{"type": "module"}')
        (folder / "start.js").write_text(readme_block("typescript", "js", address), "utf-8")
        run("npm", "install", self.out / f"wordladder-{self.version}.tgz", cwd=folder, env=self.env)
        expect(run("node", "start.js", cwd=folder, env=self.env), LADDER)

    def java(self, address: str) -> None:
        folder, name = self.empty_folder(), f"wordladder-client-{self.version}"
        shutil.copy(self.out / f"{name}.pom", folder / "pom.xml")
        run(
            "mvn",
            "--batch-mode",
            "--quiet",
            "dependency:copy-dependencies",
            cwd=folder,
            env=self.env,
        )
        shutil.copy(self.out / f"{name}.jar", folder / "target/dependency")
        imports, body = readme_block("java", "java", address).split("\n\n", 1)
        program = f"{imports}\nclass Start {{ public static void main(String[] a) {{ {body} }} }}"
        (folder / "Start.java").write_text(program, "utf-8")
        command = ["java", "--class-path", "target/dependency/*", "Start.java"]
        expect(run(*command, cwd=folder, env=self.env), LADDER)

    def crate(self) -> None:
        """A crate is source, so this one trial has Rust."""
        folder, name = self.empty_folder(), f"word-ladder-{self.version}"
        shutil.unpack_archive(self.out / f"{name}.crate", folder, "gztar")
        run("cargo", "new", "--quiet", "--vcs=none", "start", cwd=folder)
        run("cargo", "add", "--no-default-features", "--path", folder / name, cwd=folder / "start")
        (folder / "start/src/main.rs").write_text(CRATE_PROGRAM)
        expect(run("cargo", "run", "--quiet", cwd=folder / "start"), "Ok(Some(5))")

    @contextmanager
    def server(self, binary: Path) -> Iterator[str]:
        """Yields its address."""
        command = [str(binary), "serve", "--listen=127.0.0.1:0"]
        with subprocess.Popen(command, env=self.env, stderr=subprocess.PIPE, text=True) as process:
            try:
                lines = (re.search(r"listening on (\S+)", line) for line in process.stderr or [])
                yield next(filter(None, lines))[1]
            finally:
                process.kill()

    def all(self, has_portable: bool) -> None:
        binary = self.archive()
        [wheel] = (file for file in self.out.glob("*.whl") if not file.stem.endswith("-any"))
        self.python(wheel)
        if has_portable:
            self.python(self.out / f"wordladder-{self.version}-py3-none-any.whl", binary)
            self.python(self.out / f"wordladder-{self.version}.tar.gz", binary)
            with self.server(binary) as address:
                self.typescript(address)
                self.java(address)
            self.crate()
