"""Each README's command installs its package from a checkout, and its first program runs."""

import os
import re
import shutil
import sys
import uuid
import zipfile
from pathlib import Path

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
    _, install = user.blocks("python", "sh")
    if source == "git":
        commit = "git -c user.name=test -c user.email=test@localhost commit -qm clients"
        user.shell(f'cd "$CHECKOUT"; git init -q; git add .; {commit}')
        install = 'pip install "git+file://$CHECKOUT#subdirectory=clients/python"'
    user.shell(f"{sys.executable} -m venv venv; . venv/bin/activate; {install}")
    shutil.rmtree(user.checkout)
    assert list(user.project.glob("venv/lib/*/site-packages/wordladder/py.typed"))
    local, *_, with_asyncio = user.blocks("python", "python")
    for program in [local, with_asyncio]:
        user.write("start.py", program)
        assert user.shell(f"PATH={BINARY.parent} venv/bin/python start.py") == "6\n" + ladders
    assert "not on the path" in user.shell(
        "PATH= venv/bin/python -c 'import wordladder; wordladder.Client.local()' 2>&1 || true"
    )


@pytest.mark.parametrize("source", ["folder", "tarball"])
def test_typescript(user, ladders, source):
    user.write("package.json", '{"type": "module"}')
    user.shell(user.blocks("typescript", "sh")[source == "tarball"])
    shutil.rmtree(user.checkout)
    if source == "tarball":
        # As a colleague would, who has only the project.
        user.shell("rm -r node_modules; npm ci")
    user.write("start.js", *user.blocks("typescript", "js"))
    assert user.shell("node start.js") == "6\n" + ladders


def test_go(user, ladders):
    user.write("start.go", *user.blocks("go", "go"), GO_PROGRAM)
    user.shell("go mod init start")
    user.shell(user.blocks("go", "sh")[0])
    assert user.shell("go run .") == ladders


def publish(proxy, folder):
    """Puts a module in a file proxy, as version 1.0.0."""
    module = (folder / "go.mod").read_text().split()[1]
    (versions := proxy / module / "@v").mkdir(parents=True)
    (versions / "list").write_text("v1.0.0\n")
    (versions / "v1.0.0.info").write_text('{"Version": "v1.0.0"}')
    shutil.copy(folder / "go.mod", versions / "v1.0.0.mod")
    with zipfile.ZipFile(versions / "v1.0.0.zip", "w") as archive:
        for file in filter(Path.is_file, folder.rglob("*")):
            archive.write(file, f"{module}@v1.0.0/{file.relative_to(folder)}")


def test_an_app_builds_on_a_library_that_uses_a_teams_copy(user, ladders):
    # Go's cache never forgets a version, so each run has a team of its own.
    team, proxy = f"example.test/{uuid.uuid4().hex}", user.project / "proxy"
    usual = user.shell("go env GOPROXY").strip()
    user.env |= {"GOPROXY": f"file://{proxy},{usual}", "GONOSUMDB": "example.test"}
    copy = user.blocks("go", "sh")[1].replace("example.com/team", team)
    user.shell(f"{copy}\n{copy}")
    user.shell("mkdir library app; cd library; go mod init " + f"{team}/library")
    assert "has other Go code" in user.shell(
        copy.replace("$PWD/wordladder", "$PWD/library").strip() + " 2>&1 || true"
    )
    shutil.rmtree(user.checkout)
    publish(proxy, user.project / "wordladder")

    [program] = user.blocks("go", "go")
    library = GO_PROGRAM.replace("package main", "package library").replace("main()", "Print()")
    user.write("library/print.go", program.replace('"wordladder', f'"{team}/wordladder'), library)
    user.shell("cd library; go mod tidy")
    publish(proxy, user.project / "library")
    user.write(
        "app/main.go", f'package main\nimport "{team}/library"\nfunc main() {{ library.Print() }}'
    )
    assert user.shell("cd app; go mod init app; go mod tidy; go run .") == ladders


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
