"""Print the lowest version of each package that pyproject.toml allows, for the build and the extras too."""

import tomllib
from pathlib import Path

settings = tomllib.loads((Path(__file__).resolve().parent.parent / "pyproject.toml").read_text())
project = settings["project"]
for requirements in (
    settings["build-system"]["requires"],
    project["dependencies"],
    *project["optional-dependencies"].values(),
):
    print(*(requirement.replace(">=", "==") for requirement in requirements), sep="\n")
