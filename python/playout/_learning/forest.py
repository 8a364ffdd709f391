"""Many trees, guided by the caller's network, that live from move to move."""

from __future__ import annotations

import threading
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, SupportsIndex

import numpy as np
from numpy.typing import ArrayLike, NDArray

from playout import _core
from playout._base import arguments
from playout._base.arguments import Progress
from playout._base.errors import IllegalMoveError, OptionError
from playout._model.batch import as_actions
from playout._model.game import Game, State, common_game
from playout._players.guidance import MAX_NODES, Evaluate, Evaluator, Method, Settings
from playout._runs.samples import arrays_of, table_of_arrays


@dataclass(frozen=True, eq=False, repr=False)
class ForestResult:
    """What a `Forest` knows of each root. The arrays by action hold 0 where it is illegal."""

    game: Game
    actions: NDArray[np.int64]
    """The move to play, or -1 in a finished game."""
    policies: NDArray[np.float32]
    """The policy target, as (n, num_actions)."""
    values: NDArray[np.float32]
    """The value target, as (n, players): the mover's, and then the others' in turn order."""
    visits: NDArray[np.int32]
    """As (n, num_actions), with those that were kept from earlier searches."""
    q: NDArray[np.float32]
    """Each move's mean value for the mover, as (n, num_actions). One without a visit has the root's value."""
    proven: NDArray[np.bool_]
    """Whether `values` is certain."""

    def __len__(self) -> int:
        return len(self.actions)

    def to_dict(self) -> dict[str, Any]:
        return {"game": self.game.spec, **{name: array.tolist() for name, array in arrays_of(self).items()}}

    def __repr__(self) -> str:
        return f"<playout.ForestResult of {self.game.spec}: {len(self):,} roots>"

    def __str__(self) -> str:
        counts = f"{len(self):,} roots, {self.visits.sum():,} visits, {self.proven.sum():,} proven"
        return f"{self.game.spec}: {counts}\n{table_of_arrays(self)}"


class Forest:
    """A tree for each state, searched together so that `evaluate` always gets a batch.

    `evaluate(observations, masks)` returns priors as (n, num_actions) and values as (n, players), mover first.

    `method` is "gumbel", which tries the best `considered` moves by sequential halving and weighs Q by `value_scale`,
    or "puct", whose constant is `exploration`. For the first, `noise` scales the Gumbel noise, and is 1 by default. For
    the second it is the share of the root's priors that Dirichlet noise of `noise_alpha` replaces, and 0 by default.

    Four things save evaluations: a cache of `cache_mb` megabytes, `merge` for equal leaves, `proofs` of wins, draws and
    losses, and `skip_forced` for positions with one move. With hidden cards, `samples` deals share each tree.

    >>> def uniform(observations, masks):
    ...     return masks, [(0.0, 0.0)] * len(masks)
    >>> forest = playout.Forest([playout.load("tic_tac_toe").new_state()] * 4, uniform, seed=1)
    >>> while not forest.done.all():
    ...     forest.advance(forest.search(nodes=5000).actions)
    >>> [state.returns[0] for state in forest.states]
    [0.0, 0.0, 0.0, 0.0]
    """

    def __init__(
        self,
        states: Iterable[State],
        evaluate: Evaluate,
        method: Method = Settings.method,
        cache_mb: SupportsIndex = Settings.cache_mb,
        seed: SupportsIndex | None = None,
        *,
        noise: float | None = Settings.noise,
        noise_alpha: float = Settings.noise_alpha,
        exploration: float = Settings.exploration,
        considered: SupportsIndex = Settings.considered,
        value_scale: float = Settings.value_scale,
        samples: SupportsIndex = Settings.samples,
        proofs: bool = Settings.proofs,
        skip_forced: bool = Settings.skip_forced,
        merge: bool = Settings.merge,
        threads: SupportsIndex | None = Settings.threads,
    ) -> None:
        roots = list(states)
        self._game, self._size, self._seed = common_game(roots), len(roots), arguments.seed_or_fresh(seed)
        for index, root in enumerate(roots):
            _check_unfinished(index, root)
        settings = Settings(
            method=method,
            cache_mb=cache_mb,
            noise=noise,
            noise_alpha=noise_alpha,
            exploration=exploration,
            considered=considered,
            value_scale=value_scale,
            samples=samples,
            proofs=proofs,
            skip_forced=skip_forced,
            merge=merge,
            threads=threads,
        )
        self._evaluator = Evaluator(evaluate, self._game)
        self._native = _core.Forest(self._game._native, settings.native(gumbel_noise=1, puct_noise=0))
        self._rng = np.random.default_rng(self._seed)
        seeds = self._rng.integers(2**63, size=len(roots)).tolist()
        self._native.plant(_core.Roots([root._native for root in roots], seeds))

    @property
    def game(self) -> Game:
        return self._game

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def states(self) -> list[State]:
        """A copy of each root, with its history."""
        return [State(native, self._game) for native in self._native.states()]

    @property
    def done(self) -> NDArray[np.bool_]:
        """Whether each game is over. Searches and moves pass such a tree by."""
        return np.array([state.is_over for state in self.states])

    def __len__(self) -> int:
        return self._size

    def __repr__(self) -> str:
        return f"<playout.Forest of {self._game.spec}: {self._size:,} trees>"

    def search(
        self, nodes: SupportsIndex, *, stop: threading.Event | None = None, progress: Progress | None = None
    ) -> ForestResult:
        """Add `nodes` simulations to each tree. Setting `stop` ends the search with what it has found so far.

        After an error or Ctrl-C the trees keep the simulations that were finished, and can be searched again.
        """
        trees, simulations = self._native, arguments.size("nodes", nodes, 0, MAX_NODES)
        trees.begin(simulations)
        total = simulations * self._size
        while not trees.finished():
            if stop is not None and stop.is_set():
                trees.cut_short()
            self._evaluator.answer(trees)
            if progress is not None:
                progress(max(total - trees.simulations_left(), 0), total)

        by_action = (self._size, self._game.num_actions)
        found = ForestResult(
            self._game,
            actions=np.array(trees.actions(), np.int64),
            policies=np.zeros(by_action, np.float32),
            values=np.zeros((self._size, self._game.num_players), np.float32),
            visits=np.zeros(by_action, np.int32),
            q=np.zeros(by_action, np.float32),
            proven=np.zeros(self._size, np.bool_),
        )
        trees.write_findings(found.visits, found.q, found.policies, found.values, found.proven)
        return found

    def advance(self, actions: ArrayLike) -> None:
        """Play one action in each unfinished game, and keep its subtree. If one is illegal, no game moves."""
        self._native.advance(as_actions(actions, self._size))

    def replace(self, index: SupportsIndex, state: State) -> None:
        """Start tree `index` afresh from `state`, as when its game is over."""
        tree = arguments.whole_number("index", index, -self._size, self._size - 1) % self._size
        if common_game([state]) != self._game:
            raise OptionError(f"this state is of {state.game}, but the forest is of {self._game}")
        _check_unfinished(tree, state)
        self._native.replant(tree, state._native, int(self._rng.integers(2**63)))

    def clear_cache(self) -> None:
        """Forget the cached evaluations, as after the network has learnt. The trees keep theirs."""
        self._native.clear_cache()


def _check_unfinished(index: int, state: State) -> None:
    if state.is_over:
        raise IllegalMoveError(f"state {index} has no move to find: the game is over")
