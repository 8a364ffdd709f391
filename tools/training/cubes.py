"""What training knows of the cube games: the boards to learn on, and each player's targets."""

import itertools

import numpy as np
from numpy.typing import NDArray

import playout
from playout import _core
from training.network import Shape
from training.self_play import Games, Style, self_play
from training.subject import Rows, Shard, rows_of
from training.targets import SURE, lambda_returns

SHAPE = Shape(896, 256)
_TRACE_DECAY = 0.8

_3D = "tic_tac_toe_3d:draw_after=60"
# With their shares of the games.
FOR_TWO = {
    _3D: 10,
    f"{_3D},cubes=20": 1,
    f"{_3D},width=6,depth=6,height=6": 1,
    f"{_3D},width=5,depth=5,height=4,line=4,cubes=8": 1,
    f"{_3D},width=4,depth=4,height=4,line=4,cubes=7": 1,
    f"{_3D},width=4,depth=4,height=3,line=4,cubes=6,gravity=false": 1,
    "connect_four": 4,
    "connect_four:width=8,height=8,line=5": 1,
    "score_four": 3,
    "qubic": 1,
}
FOR_MORE = {
    f"{_3D},players=3": 6,
    f"{_3D},players=4": 9,
    f"{_3D},players=3,line=5": 1,
    f"{_3D},players=3,width=5,depth=5,height=4,cubes=7": 1,
    f"{_3D},players=4,width=4,depth=4,height=4,cubes=6": 1,
    "connect_four:players=3,width=8,height=7": 1,
    "score_four:players=4": 1,
}


def _targets_of(player: int, players: int, games: Games) -> NDArray[np.float64]:
    """For every ply, the return of the player's next move. The others' random moves are lapses to reckon with."""
    numbers = np.repeat(np.arange(len(games.returns)), np.diff(games.offsets))
    plies, results = np.arange(len(numbers)), games.returns[:, player]
    own = plies[(plies - games.offsets[numbers]) % players == player]
    offsets, following = own.searchsorted(games.offsets), own.searchsorted(plies)
    returns = np.append(lambda_returns(games.values[own], offsets, results, decay=_TRACE_DECAY, sign=1), np.nan)
    payoffs = np.where(following < offsets[numbers + 1], returns[following], SURE * results[numbers])
    return 2 * (payoffs * (players - 1) + 1) / players - 1


def training_rows(game: playout.Game, games: Games) -> Rows:
    states, players = [], game.num_players
    for first, end in itertools.pairwise(games.offsets.tolist()):
        state = game.new_state()
        for action in games.actions[first:end].tolist():
            states.append(state.copy())
            state.apply(action)
    inputs, heads, seats, plies = _core.examples([state._native for state in states])
    if players == 2:
        targets = games.alternating_targets(_TRACE_DECAY)[plies]
    else:
        targets = np.array([_targets_of(player, players, games) for player in range(players)])[seats, plies]
    return rows_of(SHAPE, inputs.view(np.uint8), heads, targets)[~np.isnan(targets)]


def play(shares: dict[str, int], shard: Shard) -> Rows:
    parts = []
    for (spec, share), rounds in itertools.product(shares.items(), (1, 2)):
        game, games = playout.load(spec), -(-shard.games * share // (2 * sum(shares.values())))
        style = Style(rounds * game.num_players, 0.03)
        bot = playout.Bot("engine", nodes=shard.nodes, hash_mb=1 if game.num_players == 2 else None).spec
        parts.append(training_rows(game, self_play(game, bot, style, games, shard.seed(), shard.threads)))
    return np.concatenate(parts)
