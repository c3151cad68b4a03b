"""Each README's command installs its package from a checkout, and its first program runs."""

import os
import re
import shutil
import sys

import pytest
from harness import BINARY, ROOT, run

GO_PROGRAM = """package main
import ("context"; "fmt"; "strings")
{imports}
func check(err error) {{ if err != nil {{ panic(err) }} }}
func main() {{
ctx := context.Background()
{body}
}}"""
JAVA_PROGRAM = "{imports}\nclass Start {{ public static void main(String[] a) {{\n{body}\n}} }}"


class User:
    """Someone with a clone that has nothing built in it, and an empty folder elsewhere."""

    def __init__(self, folder, address):
        self.checkout, self.project, self.address = folder / "checkout", folder / "project", address
        self.project.mkdir()
        listing = ["ls-files", "--cached", "--others", "--exclude-standard", "clients", "proto"]
        for name in run("git", *listing, cwd=ROOT).stdout.splitlines():
            (self.checkout / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, self.checkout / name)
        self.env = os.environ | {"CHECKOUT": str(self.checkout)}

    def blocks(self, package, language):
        readme = (ROOT / f"clients/{package}/README.md").read_text()
        readme = readme.replace("localhost:50051", self.address)
        return re.findall(rf"```{language}\n(.*?)```", readme, re.DOTALL)

    def write(self, name, text, template=None):
        if template:
            imports, body = text.split("\n\n", 1)
            text = template.format(imports=imports, body=body)
        (self.project / name).write_text(text)

    def shell(self, script):
        return run("bash", "-ec", script, cwd=self.project, env=self.env).stdout


@pytest.fixture
def user(tmp_path, servers):
    return User(tmp_path, servers.shared({}).address)


@pytest.fixture(scope="module")
def ladders():
    return run(BINARY, "all", "cold", "warm").stdout


@pytest.mark.parametrize("source", ["path", "git"])
def test_python(user, ladders, source):
    """With no extras, and the newest dependencies, where the other tests have the oldest."""
    [install] = user.blocks("python", "sh")
    if source == "git":
        commit = "git -c user.name=test -c user.email=test@localhost commit -qm clients"
        user.shell(f'cd "$CHECKOUT"; git init -q; git add .; {commit}')
        install = 'pip install "git+file://$CHECKOUT#subdirectory=clients/python"'
    user.shell(f"{sys.executable} -m venv venv; . venv/bin/activate; {install}")
    shutil.rmtree(user.checkout)
    assert list(user.project.glob("venv/lib/*/site-packages/wordladder/py.typed"))
    blocking, with_asyncio = user.blocks("python", "python")
    for program in [blocking, with_asyncio]:
        user.write("start.py", program)
        assert user.shell("venv/bin/python start.py") == "6\n" + ladders


def test_typescript(user, ladders):
    user.write("package.json", '{"type": "module"}')
    user.shell(*user.blocks("typescript", "sh"))
    shutil.rmtree(user.checkout)
    user.write("start.js", *user.blocks("typescript", "js"))
    assert user.shell("node start.js") == "6\n" + ladders


def test_go(user, ladders):
    user.write("start.go", *user.blocks("go", "go"), GO_PROGRAM)
    user.shell("go mod init start")
    user.shell(*user.blocks("go", "sh"))
    assert user.shell("go run .") == ladders


def test_java(user, ladders):
    user.shell(*user.blocks("java", "sh"))
    shutil.rmtree(user.checkout)
    [dependency] = user.blocks("java", "xml")
    pom = (ROOT / "clients/consumers/java/pom.xml").read_text()
    only = f"<dependencies>{dependency}</dependencies>"
    user.write("pom.xml", re.sub("<dependencies>.*</dependencies>", only, pom, flags=re.DOTALL))
    user.write("Start.java", *user.blocks("java", "java"), JAVA_PROGRAM)
    user.shell("mvn --quiet dependency:copy-dependencies")
    assert user.shell("java -cp 'target/dependency/*' Start.java") == ladders
