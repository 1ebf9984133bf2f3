#!/usr/bin/env python3
"""Times `zxkit lsp` from a keystroke to its new diagnostics, on z80src and on 30,000 lines.

Usage: benches/lsp.py [ZXKIT]. With no argument it makes a release build and uses that.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
KEYSTROKES = 40
# Two ordinary files, an include of the library, and the two that cause the most macro expansion.
FILES = [
    "reversi/engine/search.asm",
    "draughts/engine/scout.asm",
    "lib/lib.inc",
    "reversi/engine/pattern_updates.asm",
    "reversi/engine/engine.inc",
]
MISTAKE = "        ld      a, (\n"


class Server:
    def __init__(self, zxkit: str, folder: Path) -> None:
        self.process = subprocess.Popen(
            [zxkit, "lsp"], stdin=subprocess.PIPE, stdout=subprocess.PIPE
        )
        self.send("initialize", {"rootUri": folder.as_uri(), "capabilities": {}}, id=1)
        self.receive()
        self.send("initialized", {})

    def send(self, method: str, params: object, **more: int) -> None:
        assert self.process.stdin
        body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **more}).encode()
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
        self.process.stdin.flush()

    def receive(self) -> Any:
        assert self.process.stdout
        length = int(self.process.stdout.readline().split(b":")[1])
        self.process.stdout.readline()
        return json.loads(self.process.stdout.read(length))

    def errors(self, uri: str, version: int) -> int:
        """Waits for the diagnostics of one version of a file."""
        while True:
            params = self.receive().get("params", {})
            if (params.get("uri"), params.get("version")) == (uri, version):
                return sum(it["severity"] == 1 for it in params["diagnostics"])


def measure(zxkit: str, title: str, folder: Path, file: str) -> None:
    server, uri = Server(zxkit, folder), (folder / file).as_uri()
    document = {"uri": uri, "languageId": "z80", "version": 0, "text": (folder / file).read_text()}
    server.send("textDocument/didOpen", {"textDocument": document})
    assert server.errors(uri, 0) == 0
    times = []
    for version in range(1, KEYSTROKES + 1):
        is_wrong = version % 2 == 1
        ends = [{"line": line, "character": 0} for line in (0, 0 if is_wrong else 1)]
        change = {"range": {"start": ends[0], "end": ends[1]}, "text": MISTAKE * is_wrong}
        params = {"textDocument": {"uri": uri, "version": version}, "contentChanges": [change]}
        time.sleep(0.15)  # A quick typist.
        start = time.perf_counter()
        server.send("textDocument/didChange", params)
        errors = server.errors(uri, version)
        times.append(1000 * (time.perf_counter() - start))
        assert (errors > 0) == is_wrong
    server.process.kill()
    server.process.wait()
    print(f"{title:48} median {statistics.median(times):5.1f} ms, slowest {max(times):5.1f} ms")


def long_source() -> str:
    """3,000 routines of ten lines, each with a comment, a local label and calls."""
    routine = """; Routine {0}.
routine_{0}:
        ld      hl, routine_{1}
        ld      b, COUNT_{0}
.loop:  add     a, (hl)
        inc     hl
        djnz    .loop
        call    nz, routine_{1}
        ret
COUNT_{0} equ {2}
"""
    return "".join(routine.format(n, (n * 7 + 1) % 3000, n % 200) for n in range(3000))


def main() -> None:
    if len(sys.argv) > 1:
        zxkit = sys.argv[1]
    else:
        subprocess.run(["cargo", "build", "--release", "--quiet"], cwd=ROOT, check=True)
        zxkit = str(ROOT / "target/release/zxkit")
    for file in FILES:
        measure(zxkit, f"z80src/{file}", ROOT / "z80src", file)
    with tempfile.TemporaryDirectory() as name:
        (Path(name) / "long.asm").write_text(long_source())
        measure(zxkit, "30,000 lines in one file", Path(name), "long.asm")


if __name__ == "__main__":
    main()
