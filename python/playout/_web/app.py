"""The routes, which are for our own page alone."""

import asyncio
import io
import tempfile
from collections.abc import Awaitable
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Literal, TypeVar

import msgspec
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

import playout
from playout._web import guards, seats
from playout._web.guards import Reply
from playout._web.lobby import Lobby
from playout._web.match import Match
from playout._web.seats import Seat
from playout._web.snapshot import path_of, snapshot, summary

_Result = TypeVar("_Result")
_Count = Annotated[int, msgspec.Meta(ge=0, le=10**9)]


class _NewGame(msgspec.Struct):
    game: str
    seats: list[Seat]
    position: str | None = None


class _Asking(msgspec.Struct):
    """All that a request about one game may say. `plies` are the moves that the page knows of."""

    seat: _Count | None = None
    plies: _Count | None = None
    ply: _Count | None = None
    move: str = ""
    swap: bool = False
    """Whether the person tries again in the mover's seat."""
    format: Literal["jsonl", "pdn"] = "jsonl"


def _lobby(request: Request) -> Lobby:
    lobby: Lobby = request.app.state.lobby
    return lobby


async def _asked(request: Request) -> tuple[Match, _Asking]:
    asking = await guards.fields(request, _Asking)
    return _lobby(request).find(request.path_params["id"]), asking


def _check_sees_hand(match: Match, asking: _Asking) -> None:
    if match.persons_turn(asking.plies) != match.viewer(asking.seat) and match.has_secrets:
        raise HTTPException(403, "this is for the player who is to move, once they have uncovered their cards")


async def _while_connected(request: Request, work: Awaitable[_Result]) -> _Result:
    """A page cancels an engine's work by hanging up."""
    task = asyncio.ensure_future(work)
    try:
        while not (await asyncio.wait([task], timeout=0.1))[0]:
            if await request.is_disconnected():
                raise ClientDisconnect
        return task.result()
    finally:
        task.cancel()


async def catalogue(request: Request) -> Response:
    """With ?game=, that game's form and rules."""
    if (spec := request.query_params.get("game")) is None:
        return Reply(playout.games())
    game = playout.load(spec)
    options = [option.to_dict() for option in game.option_details]
    return Reply({"spec": game.spec, "options": options, "seats": game.seat_names, "rules": game.rules()})


async def games(request: Request) -> Response:
    lobby = _lobby(request)
    if request.method != "POST":
        return Reply([summary(match) for match in reversed(lobby.matches.values())])
    lobby.check_room()
    new = await guards.fields(request, _NewGame)
    game = playout.load(new.game)
    return await _begin(lobby, game.parse(new.position) if new.position else game.new_state(), new.seats)


async def _begin(lobby: Lobby, state: playout.State, chosen: list[Seat], is_practice: bool = False) -> Response:
    record = await asyncio.to_thread(seats.seated, state, chosen, is_practice)
    return Reply(snapshot(await lobby.add(record, await asyncio.to_thread(seats.holders_of, record))), 201)


async def upload(request: Request) -> Response:
    """The body is a file of games, of which the last is opened."""
    lobby = _lobby(request)
    lobby.check_room()
    file = io.BytesIO(await guards.body(request, guards.MAX_UPLOAD_BYTES))
    file.name = "the file"

    def read() -> tuple[playout.Record, list[str], int]:
        if not (records := list(playout.read_games(file))):
            raise playout.NotationError("there is no game in the file")
        holders = seats.holders_of(records[-1])
        return replace(records[-1], tags={**records[-1].tags, **seats.tags_of(holders)}), holders, len(records)

    record, holders, count = await asyncio.to_thread(read)
    note = f"This is the last of the file's {count:,} games." if count > 1 else None
    return Reply(snapshot(await lobby.add(record, holders)) | {"note": note}, 201)


async def game(request: Request) -> Response:
    if request.method == "DELETE":
        await _lobby(request).remove(request.path_params["id"])
        return Reply({})
    match, asking = await _asked(request)
    match.wake()  # after a restart, a game waits until someone looks at it
    if asking.plies is not None:
        await match.wait_for_move(asking.plies)
    return Reply(snapshot(match, asking.seat, asking.ply))


async def act(request: Request) -> Response:
    match, asking = await _asked(request)
    plies, note = len(match.record.moves) if asking.plies is None else asking.plies, None
    match request.path_params["action"]:
        case "move":
            _check_sees_hand(match, asking)  # or the refusals would tell what it holds
            await match.play(asking.move, plies)
        case "undo":
            await match.undo(asking.plies)
        case "resign":
            await match.resign(asking.plies)
        case "draw":
            note = None if await match.offer_draw(plies) else "The draw is declined."
        case "stop":
            await match.set_pause("The bot was stopped.")
        case "resume":
            await match.set_pause(None)
        case _:
            raise HTTPException(404, "there is no such action")
    return Reply(snapshot(match, asking.seat) | {"note": note})


async def again(request: Request) -> Response:
    """A new game: from after `ply` moves of this one, or else a rematch in which the seats move on by one."""
    match, asking = await _asked(request)
    record = match.record
    chosen = [Seat(seat["bot"], seat["name"]) for seat in summary(match)["seats"]]
    if asking.ply is None:
        state = record.game.new_state() if record.game.hides_information else record.start()
        return await _begin(_lobby(request), state, chosen[1:] + chosen[:1])
    state = record.state_at(asking.ply)
    if asking.swap and match.people and not match.has_secrets and (mover := state.player) is not None:
        chosen[mover], chosen[match.people[0]] = chosen[match.people[0]], chosen[mover]
    return await _begin(_lobby(request), state, chosen, is_practice=True)


async def hint(request: Request) -> Response:
    match, asking = await _asked(request)
    _check_sees_hand(match, asking)
    state = match.state
    found = await _while_connected(request, _lobby(request).engines.search(state))
    why = await asyncio.to_thread(playout.explain, state, found)
    return Reply(path_of(state, found.move) | {"why": why, "value": found.value})


async def review(request: Request) -> Response:
    match, asking = await _asked(request)
    record, everyone = match.record, range(len(match.holders))
    viewer = match.viewer(asking.seat)
    if match.has_secrets and viewer is None:
        raise HTTPException(403, "a review would show cards that are still hidden")
    players = [seat for seat in everyone if seat == viewer or not match.has_secrets]
    found = await _while_connected(request, _lobby(request).engines.review(record, players))
    better = {move.ply: move.best for move in found.mistakes}
    paths = {ply: path_of(state, better[ply]) for ply, state in enumerate(record.states()) if ply in better}
    moves = [move.to_dict() | {"path": paths.get(move.ply)} for move in found.moves]
    return Reply({"graph": found.svg(), "moves": moves})


async def download(request: Request) -> Response:
    match, asking = await _asked(request)
    record = match.record
    if match.has_secrets:
        raise HTTPException(403, f"the file holds cards that are still hidden; it is kept as {match.path}")

    def written() -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            playout.write_games(path := Path(folder, f"game.{asking.format}"), [record])
            return path.read_bytes()

    headers = {"Content-Disposition": f'attachment; filename="{record.game.name}.{asking.format}"'}
    return Response(await asyncio.to_thread(written), headers=headers, media_type="application/octet-stream")


def _refusal(_request: Request, error: Exception) -> Response:
    if isinstance(error, HTTPException):
        return Reply({"error": error.detail}, error.status_code)
    return Reply({"error": str(error)}, 500 if isinstance(error, OSError) else 400)


def create_app(folder: Path, pace: float = 0.4) -> Starlette:
    """A bot takes at least `pace` seconds for a move, so that a person can follow."""
    routes = [
        Route("/api/catalogue", catalogue),
        Route("/api/games", games, methods=["GET", "POST"]),
        Route("/api/upload", upload, methods=["POST"]),
        Route("/api/games/{id}", game, methods=["GET", "DELETE"]),
        Route("/api/games/{id}/file", download),
        Route("/api/games/{id}/hint", hint, methods=["POST"]),
        Route("/api/games/{id}/review", review, methods=["POST"]),
        Route("/api/games/{id}/again", again, methods=["POST"]),
        Route("/api/games/{id}/{action}", act, methods=["POST"]),
        Mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True)),
    ]
    handlers = dict.fromkeys([HTTPException, playout.PlayoutError, OSError, ClientDisconnect], _refusal)
    app = Starlette(routes=routes, middleware=[Middleware(guards.same_site_only)], exception_handlers=handlers)
    app.state.lobby = Lobby(folder, pace)
    return app
