"""Redraws the gallery in this folder: ./dev python docs/images/redraw.py"""

import random
from collections.abc import Iterator
from pathlib import Path

import playout

# For each picture: the game, a seed for its random moves, how many to play (None: all), and the viewer.
GALLERY = {
    "tic_tac_toe_3d": ("tic_tac_toe_3d:players=3,width=5,depth=5", 136, None, None),
    "connect_four": ("connect_four", 4, None, None),
    "score_four": ("score_four", 1, 17, None),
    "qubic": ("qubic", 139, None, None),
    "checkers": ("checkers", 11, 29, None),
    "tic_tac_toe": ("tic_tac_toe", 2, None, None),
    "tapatan": ("tapatan", 1, 8, None),
    "pong_hau_ki": ("pong_hau_ki", 1, 3, None),
    "einsperren": ("einsperren", 1, 4, None),
    "null_und_nichtig": ("null_und_nichtig", 1, 79, 0),
}


def pictures() -> Iterator[tuple[str, str]]:
    for name, (spec, seed, plies, viewer) in GALLERY.items():
        rng, state = random.Random(seed), playout.load(spec).new_state(seed)
        while not state.is_over and len(state.history) != plies:
            actions = state.legal_actions()
            state.apply(actions[int(rng.random() * len(actions))])  # random() is the same in every Python
        yield f"{name}.svg", state.svg(viewer)


if __name__ == "__main__":
    for file_name, svg in pictures():
        Path(__file__).with_name(file_name).write_text(svg, encoding="utf-8")
