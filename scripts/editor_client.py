"""An `allele serve` with an editor's client attached: see tests/e2e/editor_relay.cjs."""

import json
import subprocess
from pathlib import Path
from typing import IO, Any

ROOT = Path(__file__).resolve().parents[1]


class EditorClient:
    def __init__(self, command: list[str], cwd: Path, log: IO[str], env: dict[str, str] | None = None) -> None:
        self.relay = subprocess.Popen(
            ["node", str(ROOT / "tests/e2e/editor_relay.cjs"), str(ROOT / "build/tools/editor"), *command],
            cwd=cwd,
            env=env,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=log,
            encoding="utf-8",
        )
        self.server_pid: int = self.read()

    def read(self) -> Any:
        assert self.relay.stdout
        return json.loads(self.relay.stdout.readline())

    def ask(self, method: str, params: object, raw: str = "") -> Any:
        """Sends `raw` first. Raises an error if a reply or a notification does not fit its schema."""
        print(json.dumps({"method": method, "params": params, "raw": raw}), file=self.relay.stdin, flush=True)
        reply = self.read()
        if reply["faults"]:
            raise ValueError(f"{method}: {reply['faults']}")
        return reply

    def close(self) -> int:
        """The server's exit code."""
        if self.relay.returncode is None:
            self.relay.communicate()
        return self.relay.wait()
