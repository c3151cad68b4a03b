import contextlib

import pytest
from drivers import Driver
from servers import Servers
from wordladder import Client


@pytest.fixture(scope="session")
def servers(tmp_path_factory):
    with Servers(tmp_path_factory.mktemp("servers")) as started:
        yield started


@pytest.fixture(scope="session")
def driver_named():
    """Keeps each driver for its next case, unless it has exited or hangs."""
    drivers = {}
    with contextlib.ExitStack() as stack:

        def get(name):
            last = drivers.get(name)
            if not last or last.process.poll() is not None or last.result.running():
                drivers[name] = stack.enter_context(Driver(name))
            return drivers[name]

        yield get


@pytest.fixture
def address(servers):
    return servers.shared({}).address


@pytest.fixture
def client(address):
    with Client(address) as opened:
        yield opened
