"""How a study shows itself: in a real browser, a spreadsheet, a terminal and a figure."""

import csv
import dataclasses
import html
import json
import re

import pytest

import playout
from support import HOSTILE, dom_in_browser, needs_browser

# A frame can be narrower than a window, and the page's layout answers to it.
FRAME = """<body><iframe style="width:%dpx" srcdoc="%s" onload="
const page = this.contentDocument, all = (selector) => [...page.querySelectorAll(selector)];
const width = (element) => element.getBoundingClientRect().width;
document.body.textContent = JSON.stringify([{
  text: page.body.textContent, first: page.querySelector('section').textContent,
  strangers: all('script, img, link, a').length,
  overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
  headings: all('h2').map((heading) => heading.textContent),
  bars: all('.bars li').map((row) => ({
    label: row.querySelector('.label').textContent, figure: row.querySelector('b').textContent,
    length: width(row.querySelector('.bar')), track: width(row.querySelector('.track')),
  })),
}]);
"></iframe></body>"""


@pytest.fixture(scope="module")
def study():
    return playout.study("null_und_nichtig:deals=2", 24, "engine:nodes=8", {"players": [3, 5]}, doublings=2, seed=1)


def named(name):
    def bot(state, rng):
        return rng.choice(state.legal_actions())

    bot.__name__ = name
    return bot


@needs_browser
@pytest.mark.parametrize("width", [320, 1000])
def test_the_page_in_a_browser(study, tmp_path, width):
    rows = tuple(dataclasses.replace(row, options={"edges": f"<img src=x{len(row.wins)}>"}) for row in study.rows)
    hostile = dataclasses.replace(study, bot=HOSTILE, rows=rows)
    hostile.save(tmp_path / "report.html")
    text = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert not re.search(r"https?:|url\(|@import", text)
    (tmp_path / "framed.html").write_text(FRAME % (width, html.escape(text)), encoding="utf-8")
    (seen,) = json.loads(html.unescape(re.search(r"<body>(.*\])", dom_in_browser(tmp_path / "framed.html"), re.S)[1]))

    assert (seen["strangers"], seen["overflow"]) == (0, 0)
    assert HOSTILE in seen["text"]
    assert "edges=<img src=x5>" in seen["first"]
    assert hostile.verdict.replace(" ", "") in seen["first"].replace(" ", "")
    assert len(seen["headings"]) == 8
    wins = [bar for bar in seen["bars"] if bar["label"].endswith(" wins")]
    rates = [(seat, rate.value) for row in rows for seat, rate in enumerate(row.win_rates)]
    scale = wins[0]["length"] / rates[0][1]
    for bar, (seat, rate) in zip(wins, rates, strict=True):
        assert (bar["label"], bar["figure"]) == (f"Player {seat} wins", f"{rate:.1%}")
        assert bar["length"] == pytest.approx(scale * rate, abs=1)
        assert bar["track"] > 250


def lines_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_the_sheet_has_a_line_for_each_setting(study, tmp_path):
    study.save(tmp_path / "study.csv")
    three, five = lines_of(tmp_path / "study.csv")
    assert (three["version"], three["option_players"], three["win_rate_4"]) == ("1", "3", "")
    row = study.rows[1]
    assert playout.load(five["game"]) == row.game
    for name, estimate in {
        "win_rate_4": row.win_rates[4],
        "gap": row.gap,
        "deal_share": row.deal_share,
        "doubling_1_elo": row.doublings[-1].elo,
    }.items():
        assert tuple(float(five[name + end]) for end in ("", "_low", "_high")) == estimate


@pytest.mark.parametrize("name", ["=1+1", "+A1", "-A1", "@SUM(A1)", " =A1", "\t=A1", "\r=A1", 'a";=A1\n=A2', "\udc80"])
def test_names_stay_text_in_a_spreadsheet(tmp_path, name):
    playout.study("tapatan", 2, named(name), sample=0, save=[tmp_path / "a.csv", tmp_path / "a.html"])
    (line,) = lines_of(tmp_path / "a.csv")
    assert line["bot"].lstrip()[0] in "'\\a"
    assert line["bot"].endswith(name[-2:]) or not name[-1].isprintable()
    assert (tmp_path / "a.csv").read_bytes().count(b"\n") == 2


def test_a_file_is_replaced_only_when_asked(study, tmp_path):
    path = tmp_path / "study.json"
    path.write_text("mine")
    with pytest.raises(FileExistsError):
        study.save(path)
    assert path.read_text() == "mine"
    study.save(path, overwrite=True)
    assert json.loads(path.read_text()) == study.to_dict()


def test_it_prints_in_80_columns_and_shows_in_a_notebook(study):
    edges = playout.load("einsperren").options["edges"]
    long = playout.study("einsperren", 9, named(HOSTILE), {"edges": [edges, f"{edges} a3-c3"]}, sample=4, seed=1)
    for shown in (study, long, study.rows[1], long.rows[0]):
        assert max(map(len, str(shown).splitlines())) <= 80
        assert "<table>" in shown._repr_html_()
        assert "<script" not in shown._repr_html_()
    assert re.search(r"setting 2 is edges=.*a3-c3", str(long), re.S)
    assert re.search(r"Elo, nodes 4 to 8 .* to ", str(study))


def test_the_figure_tells_seats_apart_by_shape(study):
    wins, _ = study.plot().axes
    lines = [series.lines[0] for series in wins.containers]
    assert len({line.get_marker() for line in lines}) == 6
    assert list(lines[0].get_xdata()) == [row.win_rates[0].value for row in study.rows]
    assert list(lines[4].get_xdata()) == [study.rows[1].win_rates[4].value]
