"""The README, the manual and the examples do what they say."""

import os
import re
import subprocess
import sys

import pytest

from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
PYTHON_BLOCK = re.compile(r"^```python\n(.*?)^```$", re.M | re.S)


def short_name(path):
    return str(path.relative_to(ROOT))


def run_script(script, folder, *arguments):
    """Runs it in a folder of its own, so that it neither finds nor leaves files such as endgame tables."""
    environment = os.environ | {"PLAYOUT_CACHE": str(folder / "cache")}
    done = subprocess.run(
        [sys.executable, script, *arguments], cwd=folder, env=environment, capture_output=True, text=True, timeout=600
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.mark.parametrize("page", [page for page in PAGES if PYTHON_BLOCK.search(page.read_text())], ids=short_name)
def test_python_blocks_run(page, tmp_path):
    """A page's blocks make one script, in which each line keeps its number."""
    text, script = page.read_text(), ""
    for block in PYTHON_BLOCK.finditer(text):
        script += "\n" * (text.count("\n", 0, block.start(1)) - script.count("\n")) + block[1]
    (tmp_path / "page.py").write_text(script)
    run_script("page.py", tmp_path)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.M)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=short_name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.S)
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists(), path
        assert not anchor or anchor in anchors(target), f"{path}#{anchor}"


@pytest.mark.parametrize(
    ("example", "expected"),
    [
        ("compare_variants.py", r"(?s)czech.*english.*russian.*brazilian"),
        ("embed_a_game.py", r"(?s)refused: .*is not a column.*the computer wins"),
        ("enter_a_tournament.py", r"(?s)cautious.*random"),
    ],
)
def test_examples(example, expected, tmp_path):
    assert re.search(expected, run_script(ROOT / "examples" / example, tmp_path))


def test_the_pytorch_example_runs(tmp_path):
    pytest.importorskip("torch")
    (tmp_path / "positions").write_text("121212 18\n")
    printed = run_script(ROOT / "examples" / "learn_connect_four.py", tmp_path, "0.01", "positions")
    assert "network gives away the value in 0.0%" in printed


def test_the_network_learns_tapatan(tmp_path):
    printed = run_script(ROOT / "examples" / "learn_tapatan.py", tmp_path, "10")
    assert int(re.search(r"scores (\d+)%", printed)[1]) >= 85
