"""What can be checked of a release without making one."""

import shutil
import subprocess
import sys

import pytest
from harness import BINARY, ROOT, run

sys.path.append(str(ROOT / "release"))
from version import PLACES, agreed_version


def test_the_files_and_the_binary_have_one_version():
    assert run(BINARY, "--version").stdout == f"word-ladder {agreed_version()}\n"


@pytest.mark.parametrize("name", sorted(PLACES.keys() - {"Cargo.toml"}))
def test_a_file_with_another_version_is_named(name, tmp_path):
    for place in PLACES:
        (tmp_path / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / place, tmp_path / place)
    (tmp_path / name).write_text((ROOT / name).read_text().replace(agreed_version(), "0.0.1"))
    with pytest.raises(SystemExit, match=f"these do not: {name}$"):
        agreed_version(tmp_path)


def test_a_tag_of_another_version_makes_nothing():
    command = [sys.executable, ROOT / "release/make.py", "--tag", "v0.0.1"]
    done = subprocess.run(command, text=True, capture_output=True)
    assert done.returncode == 1 and "the tag is v0.0.1" in done.stderr
