"""Tests that limit, signal, fork or measure their own process get a fresh one."""

import functools
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

TESTS = Path(__file__).resolve().parent
CHILD = "import ast, runpy, sys; runpy.run_path(sys.argv[1])[sys.argv[2]].__wrapped__(**ast.literal_eval(sys.argv[3]))"

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's /proc and its address-space limit")


def isolated(test):
    """Run a test in a new interpreter, which must also print nothing. Its arguments must be literals."""

    @functools.wraps(test)
    def run(**arguments):
        command = [sys.executable, "-c", CHILD, test.__code__.co_filename, test.__name__, repr(arguments)]
        environment = os.environ | {"PYTHONPATH": str(TESTS), "OPENBLAS_NUM_THREADS": "1"}
        done = subprocess.run(command, env=environment, capture_output=True, text=True, timeout=300)
        assert (done.returncode, done.stdout + done.stderr) == (0, ""), done.stderr

    return run


def process_status(field):
    return int(re.search(rf"^{field}:\s*(\d+)", Path("/proc/self/status").read_text(), re.M)[1])


def assert_flat_memory(work, small, large):
    """The peak after `work(large)` is within 4 MB of that after `work(small)`."""
    work(small)
    before = process_status("VmHWM")
    work(large)
    grown = process_status("VmHWM") - before
    assert grown < 4096, f"memory grew by {grown} kB"
