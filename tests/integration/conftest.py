import pytest
from harness import Server, cube


@pytest.fixture(scope="session")
def dictionaries(tmp_path_factory):
    """The flag for a folder that holds `cube8`, `cube9` and `cube14`."""
    folder = tmp_path_factory.mktemp("dictionaries")
    for letters in [8, 9, 14]:
        (folder / f"cube{letters}.txt").write_text("\n".join(cube(letters)))
    return f"--dictionaries={folder}"


@pytest.fixture(scope="module")
def server(dictionaries):
    with Server(dictionaries, "--metrics-listen=127.0.0.1:0") as started:
        yield started
