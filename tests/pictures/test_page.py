"""The page of `playout replay --html`, in a real browser."""

import dataclasses
import html
import json
import re

import pytest

import playout
from playout._records import page
from support import HOSTILE, after, dom_in_browser, needs_browser, random_walk, run_cli

# Runs after the page's own script, and notes what the page shows after each step.
DRIVER = """<script>
const seen = [];
const text = (selector) => document.querySelector(selector).textContent;
const look = () => seen.push({
  counter: text("#counter"), current: text("[aria-current]"), heading: text("h1"), moves: text("#moves"),
  tags: text("#tags"), caption: text("svg title"), cards: document.querySelectorAll("svg .card").length,
  width: document.querySelector("svg").getBoundingClientRect().width,
  harmed: !!window.ran || document.images.length > 0,
});
look();
for (const key of ["ArrowLeft", "ArrowRight", "ArrowRight", "ArrowLeft", "End", "ArrowRight", "Home", "ArrowDown"]) {
  document.body.dispatchEvent(new KeyboardEvent("keydown", {key, bubbles: true}));
  look();
}
document.querySelectorAll("#moves button")[2].click();
look();
document.body.textContent = JSON.stringify(seen);
</script>"""


@needs_browser
def test_the_page_steps_through_games_and_keeps_names_as_text(tmp_path):
    states = list(random_walk("checkers", 1))
    record = playout.Record.from_state(states[-1], {HOSTILE: HOSTILE}, players=[HOSTILE, "Žofie"])
    cards = playout.Record.from_state(list(random_walk("null_und_nichtig", 1))[5])
    playout.write_games(tmp_path / "games.jsonl", [dataclasses.replace(record, comments={1: HOSTILE}), cards])
    assert run_cli("replay", "games.jsonl", "--html", "page.html", "--player", 3, cwd=tmp_path).returncode == 2
    assert run_cli("replay", "games.jsonl", "--html", "page.html", "--player", 1, cwd=tmp_path).returncode == 0
    text = (tmp_path / "page.html").read_text(encoding="utf-8")
    assert set(re.findall(r"https?://[\w./]+", text)) == {"http://www.w3.org/2000/svg"}

    (tmp_path / "driven.html").write_text(text.replace("</body>", DRIVER + "</body>"), encoding="utf-8")
    dom = dom_in_browser(tmp_path / "driven.html")
    *seen, other_game, clicked = json.loads(html.unescape(re.search(r"<body>(.*\])", dom, re.DOTALL)[1]))

    last = len(record.moves)
    for step, ply in zip(seen, [0, 0, 1, 2, 1, last, last, 0], strict=True):
        assert step["counter"] == f"{ply} of {last}"
        assert step["current"] == (f"{ply}. {record.moves[ply - 1]}" if ply else "start")
        assert f"<title>{step['caption']}</title>" in states[ply].svg()
        assert step["width"] > 300
        assert not step["harmed"]
    assert seen[0]["heading"] == f"{HOSTILE} v Žofie"
    assert HOSTILE in seen[0]["moves"]
    assert HOSTILE * 2 in seen[0]["tags"]
    assert (other_game["counter"], other_game["cards"], clicked["counter"]) == ("0 of 5", 13, "2 of 5")


@needs_browser
def test_the_page_of_a_review_leads_to_each_mistake(tmp_path):
    state = after(playout.load("tic_tac_toe").new_state(), "b2", "b1", "a1", "c3", "a3", "a2", "c1")
    playout.write_games(tmp_path / "game.jsonl", [playout.Record.from_state(state)])
    assert run_cli("replay", "game.jsonl", "--html", "page.html", "--review", cwd=tmp_path).returncode == 0
    driver = '<script>document.querySelector("#mistakes button").click()</script></body>'
    (tmp_path / "driven.html").write_text((tmp_path / "page.html").read_text().replace("</body>", driver))
    shown = dom_in_browser(tmp_path / "driven.html").partition('<script id="data"')[0]
    for part in (
        ">1 of 7<",
        "Next: 2. b1?? (",
        "playout play tic_tac_toe --position b2//1",
        'data-ply="1" class="current"',
    ):
        assert part in shown


def test_a_page_has_a_limit(monkeypatch):
    monkeypatch.setattr(page, "MAX_POSITIONS", 5)
    *_, end = random_walk("tic_tac_toe", 1)
    with pytest.raises(playout.LimitError, match="--show"):
        page.Page(None).add(1, playout.Record.from_state(end))
