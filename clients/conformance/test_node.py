"""What only Node's event loop can bring about."""

import subprocess

from harness import BINARY, ROOT, Server

# The transport checks a connection with a ping once it has not heard from it for 30 seconds.
PROGRAM = """
import { readSync } from "node:fs";
import { connect } from "wordladder";

const client = connect(process.argv[1]);
const ends = { beginWord: "cold", endWord: "warm", dictionary: "en" };
for await (const _ of client.allLadders({ ...ends, shape: { length: 11 } })) {
  console.log("blocked");
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 31_000);
  readSync(0, Buffer.alloc(1));
  console.log((await client.length(ends)).length);
  break;
}
"""


def test_a_call_is_retried_after_the_loop_was_silent_while_the_server_restarted():
    with Server("--drain-timeout=1s") as first:
        command = ["node", "--input-type=module", "-e", PROGRAM, f"http://{first.address}"]
        folder = ROOT / "target/ci/clients/consumers/typescript"
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        with subprocess.Popen(command, cwd=folder, text=True, **pipes) as node:
            try:
                assert node.stdout.readline() == "blocked\n"
                first.process.terminate()
                first.process.wait()
                with Server(command=[BINARY, "serve", f"--listen={first.address}"]):
                    assert node.communicate("\n", timeout=120)[0] == "5\n"
            finally:
                node.kill()
