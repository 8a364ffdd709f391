"""What training knows of checkers: how its games are varied, and what the network sees of a position."""

import numpy as np
from numpy.typing import NDArray

import playout
from training.network import Shape
from training.self_play import Games, Style, self_play
from training.subject import Rows, Shard

SHAPE = Shape(128, 1024)
_TRACE_DECAY = 0.65

_CALL_DRAWS = playout.Adjudication(draw=0.01, moves=4, draw_from=50)
_CALL_ALL = playout.Adjudication(win=0.75, draw=0.02, moves=3, draw_from=50)

# Most games end as soon as one side is clearly ahead. The others teach how to finish.
STYLES = [
    Style(4, 0.04, _CALL_ALL),
    Style(6, 0.02, _CALL_ALL),
    Style(7, 0.01, _CALL_DRAWS),
    Style(9, 0.02, _CALL_ALL),
    Style(12, 0.02, _CALL_ALL),
    Style(18, 0.02, _CALL_ALL),
    Style(28, 0.02, _CALL_ALL),
    Style(40, 0.01, _CALL_DRAWS),
]

_DARK_SQUARES = np.flatnonzero(np.add.outer(range(8), range(8)) % 2 == 0)


def rows_of(observations: NDArray[np.int8]) -> Rows:
    """Without targets. cpp/games/checkers/engine/evaluation.hpp has the same inputs and phases."""
    planes = observations.reshape(len(observations), -1, 64)[:, :4].take(_DARK_SQUARES, axis=2)
    rows = np.zeros(len(observations), SHAPE.row)
    rows["inputs"] = np.packbits(planes.reshape(-1, 128), axis=1, bitorder="little")
    pieces, has_kings = planes.sum((1, 2)), planes[:, 1::2].any((1, 2))
    rows["head"] = np.where(has_kings, 4 + np.clip((pieces - 3) // 3, 0, 3), np.clip((pieces - 7) // 4, 0, 3))
    return rows


def training_rows(game: playout.Game, games: Games) -> Rows:
    """The positions that a search would evaluate, which are those without a capture, and not about to be drawn."""
    observations, targets = games.samples().observations, games.alternating_targets(_TRACE_DECAY)
    rows = rows_of(observations)
    rows["target"] = targets
    pieces = np.unpackbits(rows["inputs"], axis=1).sum(1)
    quiet = pieces == np.roll(pieces, -1)
    quiet[games.offsets[1:] - 1] = False
    draw_counter = 100 * observations[:, 5, 0, 0].astype(int) + observations[:, 6, 0, 0]
    # Kings that shuffle in a drawn ending would soon outnumber all else. A win that was played out is true to the end.
    draw_after, size = game.options["draw_after"], np.abs(targets)
    longest_wait = np.select([size < 0.1, size < 0.9], [4, draw_after // 3], draw_after)
    return rows[quiet & ~np.isnan(targets) & (draw_counter <= longest_wait)]


def play(spec: str, shard: Shard) -> Rows:
    game, games = playout.load(spec), -(-shard.games // len(STYLES))
    name = "engine:tables=true" if shard.network.is_trained else "alphabeta:eval=material"
    bot = f"{name},nodes={shard.nodes},hash_mb=1"
    played = (self_play(game, bot, style, games, shard.seed(), shard.threads) for style in STYLES)
    return np.concatenate([training_rows(game, some) for some in played])
