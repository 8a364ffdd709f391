"""Tic-tac-toe, Tapatan and the blocking games."""

import itertools
from dataclasses import dataclass, replace

import numpy as np

from reference import number_planes, slashed

LINES = [
    *([f"{file}{rank}" for file in "abc"] for rank in "123"),
    *([f"{file}{rank}" for rank in "123"] for file in "abc"),
    ["a1", "b2", "c3"],
    ["a3", "b2", "c1"],
]
GRID = [pair for line in LINES for pair in itertools.pairwise(line)]


@dataclass(frozen=True)
class Points:
    edges: list
    supply: int  # the cubes that each player places
    draw_after: int | None  # None where nothing slides
    owners: dict
    player: int = 0
    slides: int = 0

    def points(self):
        return sorted({end for edge in self.edges for end in edge}, key=lambda name: (-int(name[1]), name[0]))

    def row_owners(self):
        return {p for p in (0, 1) for line in LINES if self.supply and all(self.owners.get(at) == p for at in line)}

    def ending(self):
        if winners := self.row_owners():
            return "row", tuple(winners)
        if self.draw_after is None:
            return ("board_full", ()) if len(self.owners) == 9 else None
        if not self.moves():
            return "no_move", (1 - self.player,)
        return ("draw_after", ()) if self.slides >= self.draw_after else None

    def moves(self):
        points = self.points()
        passed = replace(self, player=1 - self.player)
        if list(self.owners.values()).count(self.player) < self.supply:
            free = [point for point in points if point not in self.owners]
            return {points.index(to): ([to], replace(passed, owners=self.owners | {to: self.player})) for to in free}
        moves = {}
        for start, to in [*self.edges, *map(reversed, self.edges)]:
            if self.owners.get(start) == self.player and to not in self.owners:
                action = (9 if self.supply else 0) + points.index(start) * len(points) + points.index(to)
                owners = {to if point == start else point: owner for point, owner in self.owners.items()}
                moves[action] = [f"{start}-{to}"], replace(passed, owners=owners, slides=self.slides + 1)
        return moves

    def text(self):
        return slashed([[at for at, o in self.owners.items() if o == p] for p in (0, 1)], self.player, self.slides)

    def planes(self, observer):
        points = self.points()
        planes = [[self.owners.get(point) == player for point in points] for player in (observer, 1 - observer)]
        planes.append([self.player != observer] * len(points))
        planes += [] if self.draw_after is None else number_planes(self.slides, len(points))
        return np.reshape(planes, (-1, 3, 3)) if self.supply else np.array(planes)
