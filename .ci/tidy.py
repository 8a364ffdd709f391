"""Run clang-tidy over all C++, tests too: `./dev --with lint python .ci/tidy.py [PART_OF_A_PATH ...]`."""

import json
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
COMMANDS = ROOT / "build" / "dev" / "compile_commands.json"


def main(filters: list[str]) -> int:
    # A kernel is compiled for each instruction set, and checking one is enough.
    units = [unit for unit in json.loads(COMMANDS.read_text()) if "PLAYOUT_FOR_AVX512" not in unit["command"]]
    # ./dev doesn't build tests/native or the trainer, so clang-tidy borrows the flags of another unit for those.
    # The bindings come last in the build, and take longest.
    unbuilt = [*ROOT.glob("tests/native/*.cpp"), *ROOT.glob("tools/**/*.cpp")]
    every = [*(unit["file"] for unit in reversed(units)), *map(str, unbuilt)]
    files = [file for file in every if not filters or any(part in file for part in filters)]
    with tempfile.TemporaryDirectory() as folder, ThreadPoolExecutor(os.cpu_count()) as pool:
        (Path(folder) / COMMANDS.name).write_text(json.dumps(units))
        command = ["clang-tidy", "-p", folder, "--quiet", "--extra-arg=-w", "--extra-arg=-UNDEBUG"]
        runs = list(pool.map(lambda file: subprocess.run([*command, file], capture_output=True, text=True), files))
    failed = [run for run in runs if run.returncode]
    for run in failed:
        print(run.stdout or run.stderr)
    print(f"clang-tidy: {len(failed)} of {len(runs)} units have findings")
    return 1 if failed or not runs else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
