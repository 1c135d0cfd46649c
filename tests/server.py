"""The real `boxcars serve`, in a process of its own, on a free loopback port."""

import json
import os
import re
import signal
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parent.parent
PATIENCE = 60


class Server:
    def __init__(self, folder: Path, program=(sys.executable, "-m", "tests.launcher"), cwd=ROOT):
        folder.mkdir(exist_ok=True)
        self._program, self._cwd = program, cwd
        self.data = folder / "data"
        self.database = self.data / "boxcars.sqlite3"
        self.port = 0
        self.process = None
        self._log = folder / "output"
        self._dice = folder / "dice"
        self._dice.write_text("")
        self.environment = {
            **os.environ,
            "BOXCARS_DATA": str(self.data),
            "LOADED_DICE": str(self._dice),
            # Tests and benchmarks do the work of a crowd from a few seats.
            "BOXCARS_WRITES_PER_MINUTE": "0",
            "BOXCARS_PAGES_PER_PERSON": "0",
        }

    def start(self, *options: str) -> None:
        """Serve until `stop`. A second start uses the same port, so that pages can reconnect."""
        self.launch(*options)
        self.wait_until_ready()

    def launch(self, *options: str) -> None:
        with self._log.open("w") as log:
            self.process = subprocess.Popen(
                self._command("serve", "--port", str(self.port), *options),
                cwd=self._cwd,
                env=self.environment,
                stdout=log,
                stderr=subprocess.STDOUT,
            )

    def wait_until_ready(self) -> None:
        self.wait_for("Ctrl-C stops")
        self.port = int(re.search(r"http://[\w.]+:(\d+)/", self.output)[1])

    def wait_for(self, text: str) -> None:
        deadline = time.monotonic() + PATIENCE
        while text not in self.output:
            assert self.process.poll() is None, self.output
            assert time.monotonic() < deadline, self.output
            time.sleep(0.02)

    def stop(self, how=signal.SIGINT) -> int:
        """Press Ctrl-C or send another signal, and return the exit status."""
        self.process.send_signal(how)
        try:
            return self.process.wait(PATIENCE)
        finally:
            self.process.kill()

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def tune(self, constants: dict[str, float]) -> None:
        """Change constants, named by their dotted paths, from the next start."""
        self.environment["TUNING"] = json.dumps(constants)

    def use_journal(self, mode: str) -> None:
        """From the next command, whichever mode this Python's SQLite would have been given."""
        self.environment["JOURNAL_MODE"] = mode

    def narrow_sockets(self) -> None:
        """From the next start, the system buffers kilobytes for a slow reader, not megabytes."""
        self.environment["NARROW_SOCKETS"] = "1"

    def fill_disk(self, room: int) -> None:
        """From the next start until `free_disk`, no file can grow past this many bytes."""
        self.environment["LARGEST_FILE"] = str(room)

    def free_disk(self) -> None:
        del self.environment["LARGEST_FILE"]
        self.process.send_signal(signal.SIGUSR1)

    @property
    def url(self) -> str:
        return f"http://localhost:{self.port}"

    @property
    def output(self) -> str:
        return self._log.read_text()

    @property
    def host_link(self) -> str:
        """The one-use link that this start printed."""
        return re.search(r"\S+/link/\S+", self.output)[0]

    def run(self, *arguments, check=True, stdout=subprocess.PIPE):
        """Run another `boxcars` command on the same data, as if from a second terminal."""
        done = subprocess.run(
            self._command(*arguments),
            cwd=self._cwd,
            env=self.environment,
            stdout=stdout,
            stderr=subprocess.PIPE,
            text=True,
            timeout=PATIENCE,
        )
        assert not check or done.returncode == 0, done.stderr
        return done

    def refusal(self, *arguments) -> str:
        """The one line with which a command fails."""
        done = self.run(*arguments, check=False)
        assert done.returncode == 1, done
        [line] = done.stderr.splitlines()
        return line

    def shell(self, script: str) -> str:
        return self.run("shell", "--no-imports", "--command", script).stdout

    def link(self, username: str) -> str:
        return self.run("link", username).stdout.strip()

    def load_dice(self, *faces: int) -> None:
        """The next dice to be rolled show these faces. After them, the dice are fair again."""
        self._dice.write_text(" ".join(map(str, faces)))

    def _command(self, *arguments: str) -> list[str]:
        return [*self._program, *arguments]
