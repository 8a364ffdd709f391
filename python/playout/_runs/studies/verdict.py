"""A study's answer in words, which claim no more than its intervals allow."""

from collections.abc import Sequence

from playout._runs.studies.row import FAIR_GAP, StudyRow, names_of

_MOST_NAMED = 6
_MARGIN = f"{100 * FAIR_GAP:.0f} percentage points"
_ANSWERS = {
    "fair": f"Fair to within {_MARGIN}",
    "unfair": f"Unfair by more than {_MARGIN}",
    "uneven": f"Uneven, though perhaps by less than {_MARGIN}",
    "unsettled": "Too few games to tell whether it is fair",
}


def contenders(rows: Sequence[StudyRow]) -> list[StudyRow]:
    """Draws make any seats equal, so a setting that is mostly drawn competes only if all are."""
    return [row for row in rows if not _is_drawish(row)] or list(rows)


def fairest(rows: Sequence[StudyRow]) -> list[StudyRow]:
    """The contenders that no other is clearly fairer than, the smallest gap first."""
    rivals = contenders(rows)
    bound = min((row.gap.high for row in rivals), default=0.0)
    return sorted((row for row in rivals if row.gap.low <= bound), key=lambda row: (row.gap.value, row.gap.high))


def on_setting(row: StudyRow) -> str:
    ahead, behind = (row.game.seat_names[row.shares.index(extreme(row.shares))] for extreme in (max, min))
    seats = f" {ahead} did best, and {behind} worst." if row.gap.low > 0 else ""
    draws = f" {row.draw_rate.value:.0%} of the games were drawn." if _is_drawish(row) else ""
    return f"{_ANSWERS[row.fairness]}, with {_gap(row)}.{seats}{draws}"


def on_sweep(rows: Sequence[StudyRow]) -> list[str]:
    if len(rows) < 2:
        return [on_setting(row) for row in rows] or ["No game has finished."]
    names = dict(zip((row.game for row in rows), names_of(rows), strict=True))

    def listed(some: Sequence[StudyRow]) -> str:
        words = [names[row.game] for row in some[:_MOST_NAMED]]
        return "; ".join(words) + (f"; and {len(some) - len(words)} more" if len(some) > len(words) else "")

    groups = {words: [row for row in rows if row.fairness == kind] for kind, words in _ANSWERS.items()}
    sentences = [f"{words}: {listed(some)}." for words, some in groups.items() if some]

    (best, *close), rivals = fairest(rows), contenders(rows)
    unranked, others = (", and so not ranked", " of the others") if len(rivals) < len(rows) else ("", "")
    if drawish := [row for row in rows if _is_drawish(row)]:
        sentences.append(f"Mostly drawn, which makes any seats look equal{unranked}: {listed(drawish)}.")
    if close:
        sentences.append(
            f"None{others} is clearly the fairest. {listed([best])} came first, with {_gap(best)}, "
            f"but these games can't tell it from {listed(close)}."
        )
    elif len(rivals) == 1:
        sentences.append(f"That leaves {listed([best])}, with {_gap(best)}.")
    else:
        sentences.append(f"The fairest{others} is {listed([best])}, with {_gap(best)}.")
    return sentences


def _gap(row: StudyRow) -> str:
    return "a gap between seats of {:.1%} ({:.1%} to {:.1%})".format(*row.gap)


def _is_drawish(row: StudyRow) -> bool:
    return 2 * row.draws > row.games
