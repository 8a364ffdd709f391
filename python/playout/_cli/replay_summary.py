"""What `playout replay` says of a whole file."""

from collections import Counter, defaultdict
from typing import Any

import playout
from playout._cli import terminal
from playout._display.text import fitted_table, text_table
from playout._records.move_stats import STATS_COLUMNS, StatsSums, stats_cells
from playout._records.record import Record

_HELD_WARNINGS = 20
_PLAYERS_SHOWN = 20
_RESULTS = ("wins", "shared", "draws", "losses", "no_result")


class Summary:
    def __init__(self) -> None:
        self.skipped = 0
        self._plies: Counter[playout.Game] = Counter()
        self._results: defaultdict[playout.Game, Counter[tuple[int, ...] | None]] = defaultdict(Counter)
        self._players: defaultdict[str, _PlayerTotals] = defaultdict(_PlayerTotals)
        self._warnings: list[str] = []

    def add(self, record: Record) -> None:
        self._plies[record.game] += len(record.moves)
        self._results[record.game][record.winners] += 1
        names = [None if name == "?" else name for name in record.players]  # PDN's word for unknown
        for seat, name in enumerate(names):
            if name:
                self._players[name].add(record, seat)
        moves = defaultdict(list)
        for ply, state in enumerate(record._walk() if record.move_stats else ()):
            if ply in record.move_stats and (name := names[state._native.mover()]):
                moves[name].append(StatsSums.of(record.move_stats[ply]))
        for name, sums in moves.items():
            self._players[name].stats = self._players[name].stats.plus(*sums)

    def warn(self, message: str) -> None:
        """The first few wait for the end, so that an error stands alone."""
        self._warnings.append(message)
        if len(self._warnings) > _HELD_WARNINGS:
            self.print_warnings()

    def print_warnings(self) -> None:
        for message in self._warnings:
            terminal.warn(message)
        self._warnings.clear()

    def to_dict(self) -> dict[str, Any]:
        by_game = {
            game.spec: {
                "games": results.total(),
                "plies": self._plies[game],
                "wins": [results[player,] for player in range(game.num_players)],
                "shared": sum(count for winners, count in results.items() if len(winners or ()) > 1),
                "draws": results[()],
                "no_result": results[None],
            }
            for game, results in self._results.items()
        }
        games = sum(results.total() for results in self._results.values())
        return {
            "games": games,
            "plies": self._plies.total(),
            "skipped": self.skipped,
            "by_game": by_game,
            "by_player": {name: totals.to_dict() for name, totals in self._players.items()},
        }

    def __str__(self) -> str:
        totals = self.to_dict()
        legal = f"{counted(totals['games'], 'game', 'games')} and {counted(totals['plies'], 'ply', 'plies')}"
        left_out = f"; {self.skipped:,} left out" if self.skipped else ""
        lines = [(f"{legal}, all legal" if self._results else "no games") + left_out]
        for game, counts in zip(self._results, totals["by_game"].values(), strict=True):
            rows = [(f"{name} wins", wins) for name, wins in zip(game.seat_names, counts["wins"], strict=True)]
            rows += [("shared wins", counts["shared"])] if game.num_players > 2 else []
            rows += [("draws", counts["draws"]), ("no result", counts["no_result"])]
            name = _spec_with_variant(game)
            lines += [name, text_table([[f"  {what}", f"{count:,}"] for what, count in rows])]
        return "\n".join(lines + (["", _players_table(self._players)] if self._players else []))


def _spec_with_variant(game: playout.Game) -> str:
    """The variant may have been guessed, so it is named even if it is the default."""
    variant = game.options.get("variant")
    return f"{game.name}:variant={variant}" if variant and game.spec == game.name else game.spec


def counted(count: int, one: str, many: str) -> str:
    return f"{count:,} {one if count == 1 else many}"


class _PlayerTotals:
    """Over the seats that have one name."""

    def __init__(self) -> None:
        self.results: Counter[str] = Counter()
        self.stats = StatsSums()
        self._points = 0.0

    def add(self, record: Record, seat: int) -> None:
        if (winners := record.winners) is None:
            self.results["no_result"] += 1
            return
        sharers = winners or range(record.game.num_players)
        self._points += (seat in sharers) / len(sharers)
        kind = "draws" if not winners else "losses" if seat not in winners else "shared" if winners[1:] else "wins"
        self.results[kind] += 1

    def score(self) -> float | None:
        decided = self.results.total() - self.results["no_result"]
        return self._points / decided if decided else None

    def to_dict(self) -> dict[str, Any]:
        counts, stats = {kind: self.results[kind] for kind in _RESULTS}, self.stats.means()
        return {"games": self.results.total(), **counts, "score": self.score(), "stats": stats and stats.to_dict()}


def _players_table(players: dict[str, _PlayerTotals]) -> str:
    shown = sorted(players.items(), key=lambda item: -item[1].results.total())[:_PLAYERS_SHOWN]
    kinds = [kind for kind in _RESULTS if any(each.results[kind] for _, each in shown)]
    timed = any(each.stats.moves for _, each in shown)
    rows = [["player", "games", *(kind.replace("_", " ") for kind in kinds), "score", *STATS_COLUMNS * timed]]
    for name, each in shown:
        counts = (f"{count:,}" for count in (each.results.total(), *(each.results[kind] for kind in kinds)))
        score = "" if (share := each.score()) is None else f"{share:.1%}"
        rows.append([name, *counts, score, *stats_cells(each.stats.means()) * timed])
    others = len(players) - len(shown)
    return fitted_table(rows) + (f"\nand {others:,} more, whom --json lists" if others else "")
