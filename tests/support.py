"""What several test modules share."""

import json
import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import playout
from playout._families import checkers

ROOT = Path(__file__).resolve().parent.parent
DATA = ROOT / "tests" / "data"

BROWSER = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
HOSTILE = """</script><script>window.ran = 1</script><img src=x onerror="window.ran = 1"><!-- DATA &amp; '"""
needs_browser = pytest.mark.skipif(BROWSER is None, reason="needs Chromium or Chrome on the PATH")

VARIANTS = list(checkers.VARIANTS)

# Every registered game, and option sets that reach each kind of board, phase and ending.
SPECS = [
    *playout.games(),
    "checkers:variant=english",
    "checkers:variant=russian,first=black",
    "checkers:variant=brazilian,draw_after=4",
    "checkers:huffing=true",
    "checkers:variant=brazilian,huffing=true",
    "tic_tac_toe_3d:players=3,width=5,depth=4,height=5,cubes=8,draw_after=30",
    "tic_tac_toe_3d:players=4,width=2,depth=2,height=8,cubes=3,line=3,draw_after=20",
    "tic_tac_toe_3d:width=3,depth=3,height=2,line=3,cubes=4,gravity=false,draw_after=20",
    "connect_four:width=8,height=8,players=3",
    "tapatan:draw_after=5",
    "einsperren:edges=a1-b1 b1-c1 c1-c2 c2-b2 b2-a2 a2-a1 b1-b2 c2-h8,start=a1 h8/c1 a2,draw_after=30",
    "null_und_nichtig:players=3,deals=2",
    "null_und_nichtig:players=5,deals=1",
]


def vectors(name):
    return [json.loads(line) for line in (DATA / "vectors" / f"{name}.jsonl").read_text().splitlines()]


def random_walk(spec, seed):
    """A copy of every state of one random game, the finished one last."""
    rng, state = random.Random(seed), playout.load(spec).new_state(seed)
    yield state.copy()
    while not state.is_over:
        state.apply(rng.choice(state.legal_actions()))
        yield state.copy()


def after(state, *moves):
    moved = state.copy()
    for move in moves:
        moved.play(move)
    return moved


def dom_in_browser(page):
    flags = ["--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking", "--dump-dom"]
    command = [BROWSER, *flags, f"--user-data-dir={page.parent / 'profile'}", page.as_uri()]
    return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=180, check=True).stdout


def run_cli(*arguments, **options):
    """Run the real command in a process of its own."""
    command = [sys.executable, "-m", "playout", *map(str, arguments)]
    return subprocess.run(command, **{"capture_output": True, "text": True, "timeout": 120, **options})
