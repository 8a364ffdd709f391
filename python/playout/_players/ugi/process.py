"""A program at the other end of two pipes. Whatever it does, it costs bounded time and memory."""

import os
import select
import signal
import subprocess
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

MOST_BYTES = 16 << 20  # on both streams, for one answer
_LONGEST_LINE = 1 << 16
_KEPT_LINES = 10_000  # `go perft` has one for each move
_TAIL_BYTES, _TAIL_LINES = 2000, 10
_SLICE_MS = 20


class FaultError(Exception):
    def __init__(self, kind: str, cause: str) -> None:
        """`kind` is "crash", "illegal" or "time"."""
        super().__init__(cause)
        self.kind = kind


class Process:
    def __init__(self, command: Sequence[str]) -> None:
        # In a session of its own, Ctrl-C at the terminal doesn't crash it, and its children can be ended with it.
        pipe = subprocess.PIPE
        self._child = subprocess.Popen(command, 0, stdin=pipe, stdout=pipe, stderr=pipe, start_new_session=True)
        self._pipes = [stream for stream in (self._child.stdin, self._child.stdout, self._child.stderr) if stream]
        self._input, self._output, self._errors = (stream.fileno() for stream in self._pipes)
        os.set_blocking(self._input, False)
        self._poll = select.poll()
        self._poll.register(self._output, select.POLLIN)
        self._poll.register(self._errors, select.POLLIN)
        self._errors_are_open = True
        self._unsent = self._tail = b""
        self._ending = threading.Lock()

    def ask(self, text: str, answer: str, seconds: float, stop: Callable[[], bool] | None = None) -> list[str]:
        """Send `text`, and return the lines that follow, up to the one that begins with the word `answer`.

        Once `stop()` holds, the program is told to stop.
        """
        deadline = time.monotonic() + seconds
        self.send(text)
        lines: list[str] = []
        rest, received = b"", 0
        while True:
            for source, _ in self._poll.poll(_SLICE_MS if not self._unsent else 1):
                chunk = self._read(source)
                if (received := received + len(chunk)) > MOST_BYTES or len(rest) > _LONGEST_LINE:
                    raise FaultError("illegal", f"flooded its output before {answer}")
                if source == self._output:
                    *whole, rest = (rest + chunk).split(b"\n")
                    for line in whole:
                        lines.append(said := line.decode(errors="replace"))
                        if answer in said and said.split(maxsplit=1)[0] == answer:
                            return lines
                    del lines[:-_KEPT_LINES]
            if stop is not None and stop():
                stop = None
                self.send("stop\n")
            if self._unsent:
                self.send("")
            if time.monotonic() > deadline:
                raise FaultError("time", f"sent no {answer} within {seconds:.3g} s")

    def send(self, text: str) -> None:
        self._unsent += text.encode()
        try:
            sent = os.write(self._input, self._unsent)
        except (BlockingIOError, BrokenPipeError):  # its output will show whether it has ended
            return
        self._unsent = self._unsent[sent:]

    def send_last(self, text: str) -> None:
        """Its input then ends, which is all that a wrapper such as `tee` waits for."""
        self.send(text)
        self._pipes[0].close()

    def last_lines(self) -> list[str]:
        """Of both its streams."""
        return self._tail.decode(errors="replace").splitlines()[-_TAIL_LINES:]

    def kill(self) -> None:
        """Any thread may call this, and one that is asking then meets a crash."""
        with self._ending:
            if self._child.returncode is None:  # until it is waited for, its number is still its own
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(self._child.pid, signal.SIGKILL)
                self._child.wait()

    def close(self, deadline: float = 0) -> None:
        """It may take until `deadline` to end by itself."""
        with suppress(FaultError):
            while time.monotonic() < deadline:
                for source, _ in self._poll.poll(_SLICE_MS):
                    self._read(source)
        self.kill()
        for stream in self._pipes:
            stream.close()

    def _read(self, source: int) -> bytes:
        chunk = os.read(source, _LONGEST_LINE)
        self._tail = (self._tail + chunk)[-_TAIL_BYTES:]
        if chunk:
            return chunk
        self._poll.unregister(source)
        if source == self._errors:
            self._errors_are_open = False
            return chunk
        for _ in range(_TAIL_LINES):  # its last words, and its status, may still be on their way
            for errors, _ in self._poll.poll(_SLICE_MS) if self._errors_are_open else ():
                self._read(errors)
        self.kill()
        if (status := self._child.returncode) == -signal.SIGKILL:  # perhaps by us, just now
            raise FaultError("crash", "closed its output, or was killed")
        raise FaultError("crash", f"ended with status {status}" if status >= 0 else f"ended by signal {-status}")
