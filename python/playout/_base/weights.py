"""Where the engines' networks are."""

import os
from pathlib import Path

from playout import _core

PACKAGED_WEIGHTS = Path(__file__).resolve().parent.parent / "_weights"


def use_weights(folder: Path) -> None:
    """Bots that first search from now on read their networks there."""
    _core.set_weights_folder(os.fsencode(folder))
