"""A study as one web page."""

from collections.abc import Callable, Sequence

from playout._display import web
from playout._display.text import length_summary
from playout._display.web import Bar, tag
from playout._runs.studies import verdict
from playout._runs.studies.course import JUDGE, MOST_LOOKS, PLAYOUTS
from playout._runs.studies.design import PLAYS_A_DEAL
from playout._runs.studies.row import FAIR_GAP, StudyRow, names_of
from playout._stats.intervals import Estimate

_GAP = (
    "A game's winners split one point, and in a draw all the seats do. The gap is the best seat's share of the points "
    "less the worst seat's; Ludii's Balance is one minus such a gap. A setting is called fair if the whole interval is "
    f"within {FAIR_GAP:.0%}, the dashed line, unfair if it is all beyond, and else uneven if it leaves out 0. These "
    "intervals are widened so that all of them hold together, 95 times in 100."
)
_WINS = (
    "The share of games that each seat won alone. The dashed line is where all seats would stand if they won equally "
    "often. Ludii's AdvantageP1 also counts a part of each draw, and its Drawishness leaves out games that hit a limit."
)
_LENGTHS = "A ply is one move by one player, as in Ludii's DurationMoves. All the charts have one scale of plies."
_BRANCHING = "The legal moves at a ply, averaged over each game and then over games, as Ludii's BranchingFactor is."
_LEAD = (
    "How often a seat takes the lead from another in one game, up to the winner's taking it at the end. With cards "
    "the leader has the most points from finished deals. In other games, the position is played out "
    f"{PLAYOUTS} times by the {JUDGE} bot after each round, or at up to {MOST_LOOKS} evenly spaced rounds, and a seat "
    "takes the lead by winning two standard errors more of those than the holder. Ludii's LeadChange looks at every "
    "ply, has no such margin, and divides by the plies."
)
_DOUBLING = (
    "The Elo that the bot gains over itself on half the budget, with each opening or deal played from every seat. "
    "The more it gains, the more the game rewards thought. Ludii's SkillTrace folds such a ladder into one number."
)
_DEAL = (
    f"Each deal is played {PLAYS_A_DEAL} times. This is the part of the variance of the seats' points that lies "
    "between deals; the rest comes from the bot's chance choices. So a bot that always plays a hand alike leaves "
    "it all to the deal, whatever the game."
)
_CAUSES = {
    "board_full": "a full board",
    "draw_after": "the limit of draw_after",
    "no_move": "a player without a move",
    "points": "equal points",
}


def page(title: str, headline: str, rows: Sequence[StudyRow], notes: Sequence[str]) -> str:
    names = names_of(rows)
    named = list(zip(names, rows, strict=True))

    def across(heading: str, meaning: str, measure: Callable[[StudyRow], Estimate | None], form: str) -> str:
        bars = [Bar(name, found) for name, row in named if (found := measure(row))]
        return _section(heading, meaning, web.bars(bars, form)) if bars else ""

    question = "Is it fair, and which setting is the fairest?" if len(rows) > 1 else "Is it fair?"
    answer = tag("h2", question) + "".join(tag("p", sentence) for sentence in verdict.on_sweep(rows))
    caution = tag("p", "This holds for the bot that played. Players of another strength may find otherwise.", "note")
    parts = [
        tag("h1", f"A study of {title}") + tag("p", headline, "note"),
        web.box("section", answer + caution, "answer"),
        web.box("ul", "".join(tag("li", note) for note in notes), "note"),
    ]
    if rows:
        gaps = [Bar(f"{name}: {row.fairness}", row.gap) for name, row in named]
        plies = range(min(min(row.lengths) for row in rows), max(max(row.lengths) for row in rows) + 1)
        lengths = (
            tag("h3", name) + web.histogram(row.lengths, plies, "plies") + tag("p", length_summary(row.lengths), "note")
            for name, row in named
        )
        parts += [
            _section("Gap between seats", _GAP, web.bars(gaps, ".1%", mark=FAIR_GAP)),
            _section("Wins by seat, and draws", _WINS, "".join(_results(name, row, rows) for name, row in named)),
            _section("Length", _LENGTHS, web.box("div", "".join(web.box("div", one) for one in lengths), "tiles")),
            across("Branching", _BRANCHING, lambda row: row.branching, ".2f"),
            across("Lead changes", _LEAD, lambda row: row.lead_changes, ".2f"),
            _doublings(named),
            across("Decided by the deal", _DEAL, lambda row: row.deal_share, ".1%"),
            tag("p", "A bar is the measured value, and the line across its end is the 95% interval.", "note"),
        ]
    return web.document(f"A study of {title}", "\n".join(parts))


def _section(heading: str, meaning: str, charts: str) -> str:
    return web.box("section", tag("h2", heading) + tag("p", meaning, "note") + charts)


def _results(name: str, row: StudyRow, rows: Sequence[StudyRow]) -> str:
    bars = [Bar(label, rate, muted=index >= len(row.wins)) for index, (label, rate) in enumerate(row._results())]
    scale = [rate for each in rows for _, rate in each._results()]
    chart = web.bars(bars, ".1%", mark=sum(row.wins) / len(row.wins) / row.games, scale=scale)
    causes = ", ".join(f"{count:,} by {_CAUSES[cause]}" for cause, count in row.draw_causes.items())
    counts = f"{row.games:,} games" + (f", {row.distinct:,} of them distinct" if row.distinct else "")
    return (
        tag("h3", name)
        + tag("p", verdict.on_setting(row))
        + chart
        + tag("p", f"{counts}. Draws: {causes or 'none'}.", "note")
    )


def _doublings(named: Sequence[tuple[str, StudyRow]]) -> str:
    scale = [step.elo for _, row in named for step in row.doublings]
    charts = (
        tag("h3", name)
        + web.bars([Bar(step._label(), step.elo) for step in row.doublings], "+z.0f", scale=scale)
        + tag("p", f"{row.doublings[-1].games:,} games a match.", "note")
        for name, row in named
        if row.doublings
    )
    return _section("What a doubling of the budget is worth", _DOUBLING, "".join(charts)) if scale else ""
