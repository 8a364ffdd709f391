"""Measures the engines for docs/search.md: `./dev python bench/strength.py [PREFIX ...] [--connect-four FILE]`.

It takes about a quarter of an hour on two cores, which should be idle, since the budgets are times.
"""

import argparse
import random
import time
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import playout

CARDS = "null_und_nichtig"
SECONDS = 0.005
TIMED_SEARCHES = [
    ("checkers", "engine"),
    ("checkers", "mcts"),
    ("connect_four", "engine"),
    ("connect_four", "mcts"),
    ("tic_tac_toe_3d", "engine"),
    ("tic_tac_toe_3d", "mcts"),
    ("tic_tac_toe_3d:players=4", "engine"),
    ("einsperren", "alphabeta"),
    (CARDS, "engine"),
    (CARDS, "mcts"),
]


def rank(card: str) -> int:
    return int(card[1:])


def lowest(state: playout.State, _rng: object) -> str:
    return min(state.legal_moves(), key=rank)


def ducking(state: playout.State, _rng: object) -> str:
    """Lays its highest cards. Then it sheds the highest that can't take the trick, or else plays its lowest."""
    view, cards = state.view(), state.legal_moves()
    assert isinstance(view, playout.CardsView)
    safe = cards if view.laying else [card for card in cards if rank(card) <= max(map(rank, view.trick), default=-1)]
    return max(safe, key=rank) if safe else min(cards, key=rank)


def match(game: str, opponent: playout.BotLike, games: int = 400) -> str:
    """The engine against as many copies of the opponent as the game has other seats."""
    return first_standing(playout.tournament(game, [f"engine:time={SECONDS}", opponent], games, seed=1))


def levels(game: str, games: int, highest: int = 5) -> str:
    """Each level's score against the one below, from the start, and how often `careful` beats the first."""

    def standing(bot: str, level: int) -> playout.Standing:
        bots = {"it": bot, "below": f"engine:level={level}"}
        result = playout.tournament(game, bots, games // 2 if level == 5 else games, seed=1, opening_plies=0)
        return next(standing for standing in result.standings if standing.bot == "it")

    scores = (standing(f"engine:level={level + 1}", level).score for level in range(1, highest))
    ladder = "; ".join(f"{score.value:.0%} ({score.low:.0%} to {score.high:.0%})" for score in scores)
    return f"{ladder}; careful wins {standing('careful', 1).wins} of {games}"


def rollouts(game: str, nodes: int = 300, games: int = 400) -> str:
    """Careful rollouts against as many random ones, and what each costs."""
    bots = [f"mcts:nodes={nodes},rollout={rollout}" for rollout in ("careful", "random")]
    states, seconds = list(random_states(game, 200)), []
    for bot in bots:
        started = time.process_time()
        spent = sum(playout.search(state, bot, seed=1).nodes for state in states)
        seconds.append((time.process_time() - started) / spent)
    result = playout.tournament(game, bots, games, seed=1)
    return f"{first_standing(result)}; {seconds[0] / seconds[1]:.1f} times the time a node"


def first_standing(result: playout.Tournament) -> str:
    bot = result.standings[0]
    score, wins, elo = bot.score, bot.win_rate, bot.elo
    return (
        f"{bot.wins} won, {bot.draws + bot.shared} drawn or shared, {bot.losses} lost; "
        f"score {score.value:.1%} ({score.low:.1%} to {score.high:.1%}); "
        f"wins {wins.value:.1%} ({wins.low:.1%} to {wins.high:.1%}); "
        f"Elo {elo.value:+.0f} ({elo.low:+.0f} to {elo.high:+.0f})"
    )


def values_kept(test_set: Path | None) -> str:
    """Each line holds the columns played and the mover's score, as in Pascal Pons's sets."""
    if test_set is None:
        return "skipped: it needs --connect-four FILE"
    game, kept = playout.load("connect_four"), []
    for columns, score in map(str.split, test_set.read_text().splitlines()):
        if int(score) >= 0:
            state = game.new_state()
            for column in columns:
                state.play(column)
            state.apply(playout.search(state, "engine:time=0.1").action)
            kept.append(playout.solve(state).value == -min(int(score), 1))
    return f"kept the value of {sum(kept)} of {len(kept)} won or drawn positions"


def random_states(spec: str, count: int) -> Iterator[playout.State]:
    rng = random.Random(1)
    for seed in range(count):
        state = playout.load(spec).new_state(seed)
        while not state.is_over:
            state.apply(rng.choice(state.legal_actions()))
        for _ in range(rng.randint(1, len(state.history))):
            state.undo()
        yield state


def punctuality(seconds: float = 0.05) -> str:
    """By the caller's clock, and with a new bot for each search, so that setting it up counts."""
    overruns = []
    for spec, bot in TIMED_SEARCHES:
        for state in random_states(spec, 100):
            started = time.perf_counter()
            playout.search(state, f"{bot}:time={seconds}")
            overruns.append(1000 * (time.perf_counter() - started - seconds))
    overruns.sort()
    return (
        f"{sum(overrun <= 10 for overrun in overruns)} of {len(overruns)} searches ended within 10 ms of their time; "
        f"99% within {overruns[len(overruns) * 99 // 100 - 1]:.1f} ms, and all within {overruns[-1]:.1f} ms"
    )


def rows(test_set: Path | None) -> dict[str, Callable[[], str]]:
    return {
        "3d/four_players": partial(match, "tic_tac_toe_3d:players=4", f"mcts:time={SECONDS}"),
        "cards/careful": partial(match, CARDS, "careful"),
        "cards/lowest": partial(match, CARDS, lowest),
        "cards/ducking": partial(match, CARDS, ducking),
        "levels/checkers": partial(levels, "checkers", 200),
        "levels/3d": partial(levels, "tic_tac_toe_3d", 200),
        "levels/connect": partial(levels, "connect_four", 200),
        "levels/cards": partial(levels, CARDS, 200, highest=6),
        "rollouts/connect": partial(rollouts, "connect_four"),
        "rollouts/3d": partial(rollouts, "tic_tac_toe_3d", games=200),
        "rollouts/czech": partial(rollouts, "checkers", games=100),
        "rollouts/cards": partial(rollouts, f"{CARDS}:deals=1"),
        "connect_four": partial(values_kept, test_set),
        "punctuality": punctuality,
    }


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prefixes", nargs="*", default=[""], metavar="PREFIX", help=", ".join(rows(None)))
    parser.add_argument("--connect-four", type=Path, metavar="FILE", help="a test set such as Test_L2_R2")
    given = parser.parse_args()
    chosen = {name: row for name, row in rows(given.connect_four).items() if name.startswith(tuple(given.prefixes))}
    if not chosen:
        parser.error(f"the rows are {', '.join(rows(None))}")
    for name, row in chosen.items():
        print(f"{name:18}{row()}", flush=True)
