"""Runs the programs of consumers/ that take jobs, as tools/install has built them."""

import contextlib
import json
import subprocess
import sys
import threading
from concurrent.futures import Future

from harness import ROOT

BUILT = ROOT / "target/ci/clients/consumers"
JAVA_CLASSES = f"{BUILT}/java/target/classes:{BUILT}/java/target/dependency/*"
PYTHON = [sys.executable, ROOT / "clients/consumers/python/driver.py"]
COMMANDS = {
    "python": [*PYTHON, "lists"],
    "asyncio": [*PYTHON, "asyncio"],
    "numpy": [*PYTHON, "numpy"],
    "arrow": [*PYTHON, "arrow"],
    "arrow-batches": [*PYTHON, "arrow-batches"],
    "node": ["node", BUILT / "typescript/dist/node-driver.js"],
    "browser": ["node", BUILT / "typescript/dist/browser-driver.js"],
    "go": [BUILT / "go/bin/driver"],
    "java": ["java", "-XX:TieredStopAtLevel=1", "-cp", JAVA_CLASSES, "Driver"],
}
ARRAY_DRIVERS = {"numpy", "arrow", "arrow-batches"}
# The seconds after which a wait is taken for a hang.
PATIENCE = 120


class Driver(contextlib.AbstractContextManager):
    def __init__(self, name, env=None):
        self.name = name
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        self.process = subprocess.Popen(COMMANDS[name], encoding="utf-8", env=env, **pipes)
        self.origin = self.process.stdout.readline().strip() if name == "browser" else None
        self.is_receiving = threading.Event()
        self.result = Future()
        threading.Thread(target=self.listen, daemon=True).start()

    def start(self, job):
        self.is_receiving.clear()
        self.result = Future()
        self.result.set_running_or_notify_cancel()
        print(json.dumps(job), file=self.process.stdin, flush=True)

    def finish(self):
        return self.result.result(PATIENCE)

    def listen(self):
        for line in self.process.stdout:
            self.is_receiving.set()
            if line != "receiving\n":
                self.result.set_result(json.loads(line))
        if not self.result.done():
            self.result.set_exception(EOFError(f"the {self.name} driver has exited"))

    def __exit__(self, *_):
        self.process.stdin.close()
        with contextlib.suppress(subprocess.TimeoutExpired):
            self.process.wait(10)
        self.process.kill()
