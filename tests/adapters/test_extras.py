"""The adapters' packages are optional."""

import re
import subprocess
import sys

import pytest


@pytest.mark.parametrize(
    ("adapter", "missing"),
    [("pettingzoo", "pettingzoo"), ("pettingzoo", "gymnasium"), ("gymnasium", "gymnasium"), ("openspiel", "pyspiel")],
)
def test_a_missing_package_names_the_install(adapter, missing):
    program = f"import sys; sys.modules[{missing!r}] = None; import playout; print('fine'); import playout.{adapter}"
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout == "fine\n"
    assert done.stderr.splitlines()[-1].startswith("ModuleNotFoundError")
    assert re.search(f"pip install '{adapter.replace('openspiel', 'open-spiel')}>=[\\d.]+'", done.stderr)
