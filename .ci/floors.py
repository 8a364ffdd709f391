"""Print the lowest versions that pyproject.toml allows: of all packages, or with `build` of the build tools."""

import sys
import tomllib
from pathlib import Path

settings = tomllib.loads((Path(__file__).resolve().parent.parent / "pyproject.toml").read_text())
groups = [settings["project"]["dependencies"], *settings["project"]["optional-dependencies"].values()]
for requirements in [settings["build-system"]["requires"]] if sys.argv[1:] == ["build"] else groups:
    print(*(requirement.replace(">=", "==") for requirement in requirements), sep="\n")
