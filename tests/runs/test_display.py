import sys
from xml.etree import ElementTree

import pytest

import playout

NAME = "<script>$x^{$ & \x1b[31m"


def hostile(state, rng):
    return rng.choice(state.legal_actions())


hostile.__name__ = NAME


@pytest.fixture(scope="module", params=["simulation", "tournament"])
def result(request):
    if request.param == "simulation":
        return playout.simulate("tic_tac_toe", 50, bots=[hostile, "random"], seed=1)
    return playout.tournament("tic_tac_toe", [hostile, "random", "greedy"], 60, seed=1)


def test_a_notebook_shows_the_printed_table_and_names_stay_text(result):
    page = ElementTree.fromstring(result._repr_html_())
    rows = [[cell.text or "" for cell in row] for row in page.iter("tr")]
    assert len(rows) >= 4
    assert all(cell in str(result) for row in rows for cell in row)
    assert max(map(len, str(result).splitlines())) <= 80
    assert any("<script>" in row[0] for row in rows)
    assert "\x1b" not in str(result)


def test_the_chart_draws_the_results_figures(result, tmp_path):
    pytest.importorskip("matplotlib")
    figure = result.plot()
    *_, rates, lengths = figure.axes
    if isinstance(result, playout.Tournament):
        expected = [standing.win_rate for standing in result.standings]
        assert sorted(figure.axes[0].lines[1].get_xdata()) == sorted(each.elo.value for each in result.standings)
    else:
        expected = [*result.win_rates, result.draw_rate]
    assert sorted(bar.get_width() for bar in rates.patches) == sorted(rate.value for rate in expected)
    ends = sorted((low, high) for (low, _), (high, _) in rates.collections[0].get_segments())
    assert ends == [pytest.approx(rate[1:]) for rate in sorted(expected, key=lambda rate: rate.low)]
    assert [bar.get_height() for bar in lengths.patches if bar.get_height()] == list(result.lengths.values())
    figure.savefig(tmp_path / "chart.svg")
    assert ElementTree.parse(tmp_path / "chart.svg").getroot().tag.endswith("svg")


def test_without_matplotlib_the_error_names_the_extra(result, monkeypatch):
    monkeypatch.setitem(sys.modules, "matplotlib.figure", None)
    with pytest.raises(playout.PlayoutError, match=r"pip install 'matplotlib"):
        result.plot()
