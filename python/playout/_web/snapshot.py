"""What the page is told of a game. It is made of views and public moves, never of a position's text."""

from typing import Any

import playout
from playout._web.match import Match
from playout._web.seats import PERSON


def summary(match: Match) -> dict[str, Any]:
    record = match.record
    seats = zip(record.game.seat_names, record.players, match.holders, strict=True)
    return {
        "id": match.path.stem,
        "game": record.game.spec,
        "name": record.game.name,
        "seats": [
            {
                "title": title,
                "name": "" if name in (None, holder) else name,
                "bot": None if holder == PERSON else holder,
            }
            for title, name, holder in seats
        ],
        "plies": len(record.moves),
        "verdict": None if record.winners is None else record.verdict,
    }


def snapshot(match: Match, seat: int | None = None, ply: int | None = None) -> dict[str, Any]:
    """The game as it stands, or stood after `ply` moves, for whoever asks as `seat`."""
    record, game = match.record, match.record.game
    is_present = ply is None or ply >= len(record.moves)
    state = match.state if ply is None or is_present else record.state_at(ply)
    viewer = match.viewer(seat)
    may_move = is_present and match.mover in match.people and (viewer == match.mover or not match.has_secrets)
    view, trick = state.view(viewer), state.last_trick
    return summary(match) | {
        "options": game.options,
        "rules": game.rules(),
        "hasSecrets": match.has_secrets,
        "file": str(match.path),
        "moves": record.moves,
        "comments": dict(record.comments),
        "winners": record.winners,
        "thinking": match.is_thinking,
        "pause": match.pause if match.mover is not None else None,
        "ply": len(record.moves) if is_present else ply,
        "mover": match.mover if is_present else state.player,
        "viewer": viewer,
        "kind": type(view).__name__,
        "view": view.to_dict(),
        "legal": _paths(state.legal_paths()) if may_move else [],
        "last": _last_move(state),
        "threats": [_paths(state.threats(player)) for player in range(game.num_players)],
        "missed": _paths(state.missed_captures()),
        "lastTrick": trick and trick.to_dict(),
        "scoreSheet": state.score_sheet,
    }


def _paths(paths: list[playout.MovePath]) -> list[dict[str, Any]]:
    return [vars(path) for path in paths]  # to_dict would copy each of thousands


def path_of(state: playout.State, move: str) -> dict[str, Any]:
    return next(path for path in state.legal_paths() if path.move == move).to_dict()


def _last_move(state: playout.State) -> dict[str, Any] | None:
    if not state.history:
        return None
    before = state.copy()
    before.undo()
    return path_of(before, before.move_text(state.history[-1])) | {"player": before.player}
