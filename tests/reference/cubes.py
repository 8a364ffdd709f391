"""3D tic-tac-toe and its presets."""

import itertools
from dataclasses import dataclass, replace
from types import SimpleNamespace

import numpy as np

from reference import number_planes, slashed

DIRECTIONS = [step for step in itertools.product((-1, 0, 1), repeat=3) if step > (0, 0, 0)]


@dataclass(frozen=True)
class Cubes:
    options: SimpleNamespace
    owners: dict  # (x, y, z) -> player
    player: int = 0
    shifts: int = 0

    def cells(self):
        return itertools.product(range(self.options.width), range(self.options.depth), range(self.options.height))

    def free_cells(self):
        """Where a cube could come to rest."""
        free = [cell for cell in self.cells() if cell not in self.owners]
        return [(x, y, z) for x, y, z in free if not self.options.gravity or z == 0 or (x, y, z - 1) in self.owners]

    def row_owners(self):
        return {
            owner
            for (x, y, z), owner in self.owners.items()
            for dx, dy, dz in DIRECTIONS
            if all(self.owners.get((x + i * dx, y + i * dy, z + i * dz)) == owner for i in range(1, self.options.line))
        }

    def in_hand(self):
        return self.options.cubes - list(self.owners.values()).count(self.player)

    def ending(self):
        if winners := self.row_owners():
            return "row", tuple(winners)
        if not self.free_cells():
            return "board_full", ()
        return ("draw_after", ()) if self.shifts >= self.options.draw_after else None

    def cell_name(self, cell):
        return f"{'abcdefgh'[cell[0]]}{cell[1] + 1 if self.options.depth > 1 else ''}.{cell[2] + 1}"

    def slot_name(self, cell):
        return self.cell_name(cell).split(".")[0] if self.options.gravity else self.cell_name(cell)

    def slot(self, cell):
        x, y, z = cell
        return x + (y + (0 if self.options.gravity else z) * self.options.depth) * self.options.width

    def moves(self):
        options, free = self.options, self.free_cells()
        slots = options.width * options.depth * (1 if options.gravity else options.height)
        passed = replace(self, player=(self.player + 1) % options.players)
        if self.in_hand():
            return {
                self.slot(to): ([self.slot_name(to)], replace(passed, owners=self.owners | {to: self.player}))
                for to in free
            }
        passed = replace(passed, shifts=self.shifts + 1)
        shifts = {}
        for start, owner in self.owners.items():
            if owner != self.player or (options.gravity and (*start[:2], start[2] + 1) in self.owners):
                continue
            others = {cell: player for cell, player in self.owners.items() if cell != start}
            for to in free:
                if self.slot(to) != self.slot(start):
                    shifts[(self.slot(start) + 1) * slots + self.slot(to)] = (
                        [f"{self.slot_name(start)}-{self.slot_name(to)}"],
                        Cubes(options, others | {to: owner}, passed.player, passed.shifts),
                    )
        return shifts or {(slots + 1) * slots: (["pass"], passed)}

    def text(self):
        players = range(self.options.players)
        parts = [[self.cell_name(cell) for cell, owner in self.owners.items() if owner == p] for p in players]
        return slashed(parts, self.player, self.shifts)

    def planes(self, observer):
        options = self.options
        shape = (options.height, options.depth, options.width)
        planes = [np.zeros(shape) for _ in range(options.players)]
        for (x, y, z), owner in self.owners.items():
            planes[(owner - observer) % options.players][z, y, x] = 1
        planes.append(np.full(shape, (self.player - observer) % options.players))
        if options.cubes * options.players < np.prod(shape):
            planes += number_planes(self.shifts, shape)
        return np.array(planes)[:, :, 0] if options.depth == 1 else np.array(planes)
