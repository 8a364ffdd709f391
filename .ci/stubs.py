"""Print the stubs of the native module: `./dev --with lint python .ci/stubs.py > python/playout/_core.pyi`."""

import re
import subprocess
import sys
import tempfile
import types
from pathlib import Path

from playout import _core


def generated() -> str:
    with tempfile.TemporaryDirectory() as folder:
        options = ["--output-dir", folder, "--exit-code"]
        subprocess.run([sys.executable, "-m", "pybind11_stubgen", "playout._core", *options], check=True)
        return (Path(folder) / "playout" / "_core.pyi").read_text()


def state_base_head() -> str:
    """What pybind11-stubgen can't see in a class written against the C API: its constructor and properties."""
    lines = ["    def __new__(cls, native: State, /, *others: object) -> typing.Self: ..."]
    for name, member in vars(_core.StateBase).items():
        if isinstance(member, types.GetSetDescriptorType):
            signature, _, summary = (member.__doc__ or "").partition("\n\n")
            lines += [
                "    @property",
                f"    def {name}{signature}:",
                f'        """{summary}"""' if summary else "        ...",
            ]
    return "\n".join(lines) + "\n"


def main() -> None:
    stubs = re.sub(
        r'(?<=class StateBase:\n).*?""".*?"""\n', lambda _: state_base_head(), generated(), count=1, flags=re.S
    )
    stubs = re.sub(r"^(VERSION: str) = .*", r"\1", stubs, flags=re.M)
    stubs = re.sub(r"^(OUTCOMES: tuple) = .*", r"\1[str, ...]", stubs, flags=re.M)
    for step in (["check", "--fix-only", "--unsafe-fixes", "--quiet"], ["format"]):
        command = ["ruff", *step, "--stdin-filename", "python/playout/_core.pyi"]
        stubs = subprocess.run(command, input=stubs, stdout=subprocess.PIPE, text=True, check=True).stdout
    print(stubs, end="")


if __name__ == "__main__":
    main()
