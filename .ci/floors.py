"""Print the lowest version of each package that pyproject.toml allows, extras included, as requirements."""

import tomllib
from pathlib import Path

project = tomllib.loads((Path(__file__).resolve().parent.parent / "pyproject.toml").read_text())["project"]
for requirements in project["dependencies"], *project["optional-dependencies"].values():
    print(*(requirement.replace(">=", "==") for requirement in requirements), sep="\n")
