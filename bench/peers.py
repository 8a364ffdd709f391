"""Runs playout beside OpenSpiel and Pgx, each by its fastest route, and draws the README's chart.

usage: ./dev --with peers python bench/peers.py [--chart FILE] [--rounds N]
Rates are per CPU second on one core. Each is the median of rounds in which the libraries take turns.
"""

import argparse
import itertools
import os
import random
import statistics
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

import playout
from playout._bench.run import cpu_name, short
from playout._display.text import text_table

BATCH_SIZE = 4096
ROUNDS = 5
SECONDS_A_ROUND = 0.2
COLOURS = {"playout": "#0072b2", "OpenSpiel": "#d55e00", "Pgx": "#007a5a"}

Work = Callable[[], tuple[float, float]]
"""Does some work, and returns its units and the CPU seconds that they took."""


@dataclass(frozen=True)
class Game:
    title: str
    ours: str
    openspiel: str
    pgx: str | None


TIC_TAC_TOE = Game("Tic-tac-toe", "tic_tac_toe", "tic_tac_toe", "tic_tac_toe")
CONNECT_FOUR = Game("Connect Four", "connect_four", "connect_four", "connect_four")
CHECKERS = Game("English checkers", "checkers:variant=english", "checkers", None)


@dataclass(frozen=True)
class Race:
    task: str
    game: str
    rates: dict[str, float]

    @property
    def lead(self) -> str:
        """Our rate over the faster peer's."""
        ratio = self.rates["playout"] / max(rate for name, rate in self.rates.items() if name != "playout")
        return f"{ratio:.{1 if ratio < 10 else 0}f}\N{MULTIPLICATION SIGN}"


def timed(work: Callable[[], float]) -> Work:
    def run() -> tuple[float, float]:
        started = time.process_time()
        return work(), time.process_time() - started

    return run


def openspiel_game(game: Game) -> Any:
    import pyspiel

    return pyspiel.load_game(game.openspiel)


def openspiel_loop(game: Any) -> int:
    state, plies = game.new_initial_state(), 0
    while not state.is_terminal():
        state.apply_action(random.choice(state.legal_actions()))
        plies += 1
    return plies


def openspiel_search(game: Any, rollouts: int, simulations: int) -> Callable[[], Any]:
    import pyspiel

    bot = pyspiel.MCTSBot(game, pyspiel.RandomRolloutEvaluator(rollouts, 1), 2.0, simulations, 1000, False, 1, False)
    return lambda: bot.mcts_search(game.new_initial_state())


def pgx_games(name: str) -> tuple[Any, Callable[[Any, Any], tuple[Any, Any]]]:
    """A batch of starts, and a step that puts a start in place of each finished game."""
    import jax
    import pgx

    env = pgx.make(name)
    starts = jax.jit(jax.vmap(env.init))(jax.random.split(jax.random.PRNGKey(0), BATCH_SIZE))

    def step(states: Any, actions: Any) -> tuple[Any, Any]:
        moved = jax.vmap(env.step)(states, actions)

        def restarted(old: Any, new: Any) -> Any:
            return jax.numpy.where(jax.numpy.expand_dims(moved.terminated, range(1, old.ndim)), new, old)

        return jax.tree.map(restarted, moved, starts), (moved.rewards, moved.terminated)

    return starts, step


def pgx_choice(key: Any, masks: Any) -> Any:
    """One random number a game, and a loop that XLA unrolls: quicker than `jax.random.categorical` or `cumsum`."""
    import jax

    counted = list(itertools.accumulate(masks[:, action].astype("int32") for action in range(masks.shape[1])))
    skipped = (jax.random.uniform(key, (BATCH_SIZE,)) * counted[-1]).astype("int32")
    return sum((legal <= skipped).astype("int32") for legal in counted)


def pgx_any_move(states: Any) -> Any:
    return states.legal_action_mask


def pgx_careful_moves(states: Any) -> Any:
    """For Connect Four. Of the 49 replies it tries only the 14 that can differ: now, and on top of each move."""
    import jax
    import jax.numpy as jnp
    from pgx._src.games.connect_four import Game as Rules

    rules, columns = Rules(), jnp.arange(7)

    def wins(board: Any, column: Any) -> Any:
        return (rules.step(board, column).winner >= 0) & rules.legal_action_mask(board)[column]

    def judge(board: Any, column: Any) -> tuple[Any, Any, Any]:
        passed = board._replace(color=1 - board.color)
        return wins(board, column), wins(passed, column), wins(rules.step(board, column), column)

    def best_group(board: Any, legal: Any) -> Any:
        winning, threatened, opened = jax.vmap(judge, (None, 0))(board, columns)
        safe = legal & ~opened & (threatened.sum() == threatened)
        return jnp.where(winning.any(), winning, jnp.where(safe.any(), safe, legal))

    return jax.vmap(best_group)(states._x, states.legal_action_mask)


def pgx_play(name: str, moves: Callable[[Any], Any] = pgx_any_move, record: bool = False, plies: int = 50) -> Work:
    """A record is the actions, the ends of games and the rewards of each ply, which it does not sort by game."""
    import jax

    starts, step = pgx_games(name)

    def ply(states: Any, key: Any) -> tuple[Any, Any]:
        actions = pgx_choice(key, moves(states))
        moved, (rewards, ended) = step(states, actions)
        kept = (rewards, ended, actions.astype("int16")) if record else (rewards.sum(axis=0),)
        return moved.replace(observation=None), kept  # unused observations are never computed

    def with_observations(states: Any, key: Any) -> tuple[Any, Any]:
        return ply(states.replace(observation=starts.observation), key)

    play = jax.jit(lambda keys: jax.lax.scan(with_observations, starts.replace(observation=None), keys)[1])
    keys = jax.random.split(jax.random.PRNGKey(1), plies)
    return timed(lambda: BATCH_SIZE * min(len(np.asarray(array)) for array in play(keys)))


def random_games(game: Game) -> dict[str, Work]:
    # OpenSpiel plays out games in C++ only inside a search, and does not say how long they were.
    theirs, rollouts = openspiel_game(game), 200
    plies = rollouts * statistics.mean(openspiel_loop(theirs) for _ in range(1000))
    search = openspiel_search(theirs, rollouts, simulations=1)
    return {
        "playout": timed(lambda: playout.simulate(game.ours, 200_000, threads=1).plies),
        "OpenSpiel": timed(lambda: search().explore_count * plies),
    } | ({"Pgx": pgx_play(game.pgx)} if game.pgx else {})


def recorded_games(game: Game) -> dict[str, Work]:
    import pyspiel

    theirs, bots = openspiel_game(game), [pyspiel.make_uniform_random_bot(player, player) for player in (0, 1)]

    def record(games: int = 200) -> int:
        kept = []
        for seed in range(games):
            state = theirs.new_initial_state()
            returns = pyspiel.evaluate_bots(state, bots, seed)
            kept.append((state.history(), returns))
        return sum(len(actions) for actions, _ in kept)

    return {
        "playout": timed(lambda: playout.simulate(game.ours, 200_000, threads=1, record=True).plies),
        "OpenSpiel": timed(record),
    } | ({"Pgx": pgx_play(game.pgx, record=True)} if game.pgx else {})


def openspiel_careful_drop(state: Any) -> Any:
    """The state after a careful move of Connect Four. The first that fits in a shuffled list is a uniform choice."""

    def won(after: Any) -> bool:
        return bool(after.is_terminal() and after.player_return(0))

    children = [state.child(action) for action in state.legal_actions()]
    random.shuffle(children)
    safe = (child for child in children if not any(won(child.child(reply)) for reply in child.legal_actions()))
    return next(itertools.chain(filter(won, children), safe, children))


def openspiel_careful_checkers(state: Any) -> Any:
    """The same for checkers. An odd action is a hop of a capture, and captures are compulsory."""
    mover, actions = state.current_player(), state.legal_actions()

    def finished(hopped: Any) -> list[Any]:
        if hopped.current_player() != mover:
            return [hopped]
        return [end for action in hopped.legal_actions() for end in finished(hopped.child(action))]

    captures = finished(state) if actions[0] % 2 else []
    random.shuffle(captures or actions)
    for child in captures or map(state.child, actions):
        if child.is_terminal() or child.legal_actions()[0] % 2 == 0:
            break
    return child


def careful_games(game: Game) -> dict[str, Work]:
    theirs, move = openspiel_game(game), openspiel_careful_checkers if game is CHECKERS else openspiel_careful_drop

    def play() -> int:
        state, plies = theirs.new_initial_state(), 0
        while not state.is_terminal():
            state, plies = move(state), plies + 1
        return plies

    return {
        "playout": timed(lambda: playout.simulate(game.ours, 100_000, bots="careful", threads=1).plies),
        "OpenSpiel": timed(play),
    } | ({"Pgx": pgx_play(game.pgx, pgx_careful_moves)} if game.pgx else {})


def our_steps(spec: str, size: int = BATCH_SIZE) -> Work:
    batch = playout.Batch(spec, size, seed=1, reuse=True)

    def step() -> tuple[float, float]:
        actions, started = batch.random_actions(), time.process_time()
        batch.step(actions)
        return size, time.process_time() - started

    return step


def openspiel_steps(game: Any) -> Work:
    """It has no batches, so this steps a list of states and fills the same arrays."""
    from open_spiel.python.observation import make_observation

    states, observer = [game.new_initial_state() for _ in range(BATCH_SIZE)], make_observation(game)
    observations = np.empty((BATCH_SIZE, observer.tensor.size), np.float32)
    masks = np.empty((BATCH_SIZE, game.num_distinct_actions()), bool)

    def step() -> tuple[float, float]:
        actions, started = [random.choice(state.legal_actions()) for state in states], time.process_time()
        masks.fill(False)
        for index, state in enumerate(states):
            state.apply_action(actions[index])
            if state.is_terminal():
                state.returns()
                states[index] = state = game.new_initial_state()
            observer.set_from(state, state.current_player())
            observations[index] = observer.tensor
            masks[index].put(state.legal_actions(), True)
        return BATCH_SIZE, time.process_time() - started

    return step


def pgx_steps(name: str) -> Work:
    import jax

    states, plain_step = pgx_games(name)
    compiled_step, choose = jax.jit(plain_step), jax.jit(pgx_choice)

    def step() -> tuple[float, float]:
        nonlocal states
        actions = choose(jax.random.PRNGKey(random.getrandbits(31)), states.legal_action_mask).block_until_ready()
        started = time.process_time()
        states, results = compiled_step(states, actions)
        for array in (states.observation, states.legal_action_mask, *results):
            np.asarray(array)
        return BATCH_SIZE, time.process_time() - started

    return step


def batch_steps(game: Game) -> dict[str, Work]:
    works = {"playout": our_steps(game.ours), "OpenSpiel": openspiel_steps(openspiel_game(game))}
    return works | ({"Pgx": pgx_steps(game.pgx)} if game.pgx else {})


def python_loop(game: Game) -> dict[str, Work]:
    ours, theirs = playout.load(game.ours), openspiel_game(game)

    def our_loop() -> int:
        state, plies = ours.new_state(), 0
        while not state.is_over:
            state.apply(random.choice(state.legal_actions()))
            plies += 1
        return plies

    return {
        "playout": timed(lambda: sum(our_loop() for _ in range(200))),
        "OpenSpiel": timed(lambda: sum(openspiel_loop(theirs) for _ in range(200))),
    }


def tree_search(game: Game, simulations: int = 2000) -> dict[str, Work]:
    start, search = playout.load(game.ours).new_state(), openspiel_search(openspiel_game(game), 1, simulations)
    return {
        "playout": timed(lambda: playout.search(start, f"mcts:nodes={simulations}").nodes),
        "OpenSpiel": timed(lambda: search().explore_count),
    }


TASKS = {
    "Random games (plies)": (random_games, [TIC_TAC_TOE, CONNECT_FOUR, CHECKERS]),
    "Recorded games (plies)": (recorded_games, [CONNECT_FOUR, CHECKERS]),
    "Careful games (plies)": (careful_games, [CONNECT_FOUR, CHECKERS]),
    "Batch steps into NumPy": (batch_steps, [TIC_TAC_TOE, CONNECT_FOUR, CHECKERS]),
    "Plain Python loop (plies)": (python_loop, [CONNECT_FOUR, CHECKERS]),
    "MCTS (simulations)": (tree_search, [CONNECT_FOUR, CHECKERS]),
}


def rate_of(work: Work) -> float:
    units = seconds = 0.0
    while seconds < SECONDS_A_ROUND:
        more_units, more_seconds = work()
        units, seconds = units + more_units, seconds + more_seconds
    return units / seconds


def median_rates(works: dict[str, Work], rounds: int) -> dict[str, float]:
    for work in works.values():
        work()  # Pgx compiles here
    measured = [{name: rate_of(work) for name, work in works.items()} for _ in range(rounds)]
    return {name: statistics.median(rates[name] for rates in measured) for name in works}


@contextmanager
def on_one_core() -> Iterator[None]:
    """JAX sizes its thread pool when it is first used, so that must happen in here."""
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)


def run_races(rounds: int) -> list[Race]:
    random.seed(1)
    os.environ["JAX_PLATFORMS"] = "cpu"
    with on_one_core():
        return [
            Race(task, game.title, median_rates(works(game), rounds))
            for task, (works, games) in TASKS.items()
            for game in games
        ]


def table_of(races: list[Race]) -> list[list[str]]:
    return [["a second", "game", *COLOURS, "over the faster peer"]] + [
        [race.task, race.game, *(short(race.rates[name]) if name in race.rates else "" for name in COLOURS), race.lead]
        for race in races
    ]


def draw_chart(races: list[Race], path: Path) -> None:
    import matplotlib as mpl
    from matplotlib.figure import Figure

    figure = Figure(figsize=(8.4, 7.4), layout="constrained")
    axes, row, marked = figure.add_subplot(), 0.0, {}
    beside = {"transform": axes.get_yaxis_transform(), "va": "center"}
    label = {"textcoords": "offset points", "va": "center", "size": 9, "bbox": {"color": "white", "pad": 1}}
    for task in TASKS:
        axes.text(-0.25, row, task, weight="bold", **beside)
        for race in (race for race in races if race.task == task):
            row += 1
            axes.text(-0.23, row, race.game, **beside)
            axes.text(1.08, row, race.lead, weight="bold", ha="right", color=COLOURS["playout"], **beside)
            axes.plot(sorted(race.rates.values()), [row] * len(race.rates), color="#c8c8c8", zorder=1)
            slowest = min(race.rates.values())
            for (name, colour), marker in zip(COLOURS.items(), "osD", strict=True):
                if rate := race.rates.get(name):
                    (marked[name],) = axes.plot(rate, row, marker, color=colour, markersize=7)
                    offset, side = ((-8, 0), "right") if rate == slowest else ((8, 0), "left")
                    axes.annotate(short(rate), (rate, row), offset, color=colour, ha=side, **label)
        row += 1.3

    rates = [rate for race in races for rate in race.rates.values()]
    axes.set(xscale="log", xlim=(min(rates) / 4, max(rates) * 4), ylim=(row - 0.6, -0.6), yticks=[])
    axes.set_xlabel(f"a second, on one core of {cpu_name()} (log scale)")
    axes.xaxis.set_major_formatter(lambda rate, _: short(rate).replace(".00", "").replace(".0", ""))
    axes.minorticks_off()
    axes.grid(axis="x", color="#eeeeee")
    axes.set_axisbelow(True)
    axes.spines[["left", "top", "right"]].set_visible(False)
    axes.text(1.08, -0.7, "over the\nfaster peer", ha="right", size=9, **beside)
    axes.legend(marked.values(), marked.keys(), loc="lower center", bbox_to_anchor=(0.4, 1), ncols=3, frameon=False)
    with mpl.rc_context({"svg.hashsalt": "playout"}):
        figure.savefig(path, metadata={"Date": None}, bbox_inches="tight", pad_inches=0.2)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--chart", type=Path, metavar="FILE", help="draw the chart, as SVG or PNG")
    parser.add_argument("--rounds", type=int, default=ROUNDS, metavar="N", help="how often to measure each rate")
    options = parser.parse_args()
    races = run_races(options.rounds)
    print(text_table(table_of(races), left=2))
    if options.chart:
        draw_chart(races, options.chart)


if __name__ == "__main__":
    main()
