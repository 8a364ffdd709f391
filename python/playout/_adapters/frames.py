"""A state's picture as pixels, for videos."""

import functools
import io

import numpy as np
from numpy.typing import NDArray

from playout._base.extras import needs_extra
from playout._display.canvas import PAPER
from playout._model.game import Game, State

_BLOCK = 16  # video encoders want sides that are multiples of this
_ROOM_FOR_CAPTIONS = 40


def frame(state: State) -> NDArray[np.uint8]:
    """(height, width, 3), the same for every state of a game. A picture that has outgrown it shrinks to fit."""
    with needs_extra("gymnasium"):
        import resvg_py
        from PIL import Image

    # Where Helvetica and Arial are missing, as on most Linux machines, resvg has to be told what to use.
    picture = Image.open(
        io.BytesIO(resvg_py.svg_to_bytes(state.svg(), background=PAPER, sans_serif_family="DejaVu Sans"))
    )
    sheet = Image.new("RGB", _size(state.game), PAPER)
    picture.thumbnail(sheet.size)
    sheet.paste(picture)
    return np.array(sheet)


@functools.lru_cache(maxsize=16)
def _size(game: Game) -> tuple[int, int]:
    start = game.new_state(0)._scene().draw()
    width, height = (int(-(-side // _BLOCK)) * _BLOCK for side in (start.width, start.height + _ROOM_FOR_CAPTIONS))
    return width, height
