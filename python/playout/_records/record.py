"""One game, as it is kept."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Any, SupportsIndex

from playout._base import arguments, pickles
from playout._base.errors import NotationError, OptionError
from playout._model.game import Game, Outcome, State, load
from playout._records.deals import Deal, cards_in_hand, hands_of, with_hands
from playout._records.move_stats import MoveStats
from playout._records.variations import Variation, notes_of

FORMAT = "playout-record"
VERSION = 1

OUTCOMES = frozenset(outcome.value for outcome in Outcome)
_TAGS_OF_THE_END = ("Result", "Termination", "PlyCount")


@dataclass(frozen=True, repr=False)
class Record:
    """A game from its start to its last move. `Record.from_state` and `read_games` make one."""

    game: Game
    position: str
    """Where the game began, as `State.position` writes it."""
    moves: tuple[str, ...] = ()
    winners: tuple[int, ...] | None = None
    """Empty for a draw, and None for a game without a result."""
    reason: str | None = None
    """An `Outcome` where the rules ended the game; else what did, such as "resignation", if that is known."""
    tags: Mapping[str, str] = field(default_factory=dict, hash=False)
    comments: Mapping[int, str] = field(default_factory=dict, hash=False)
    """Each under the number of moves that come before it."""
    deals: tuple[Deal, ...] = ()
    """In the card game, `deals[d][p]` is the hand of player p as deal d of this record began."""
    scores: tuple[int, ...] = ()
    """In the card game, each player's points from finished deals."""
    move_stats: Mapping[int, MoveStats] = field(default_factory=dict, compare=False)
    """What a tournament's players spent on their moves, by the index in `moves`. Equality leaves it out."""
    marks: Mapping[int, tuple[str, ...]] = field(default_factory=dict, compare=False)
    """Such as "!" and "$7", under the number of moves that come before them. Equality leaves them out."""
    variations: Mapping[int, tuple[Variation, ...]] = field(default_factory=dict, compare=False)
    """Likewise, so each is under the index of the move that it stands for."""

    @classmethod
    def from_state(
        cls,
        state: State,
        tags: Mapping[str, object] | None = None,
        *,
        players: Sequence[str] | None = None,
        winners: Iterable[SupportsIndex] | None = None,
        reason: str | None = None,
    ) -> Record:
        """The game that led to `state`.

        `players` are names in turn order, and become tags. `winners` and `reason` give the result of a game that
        ended before the rules ended it; `winners=()` is a draw.

        >>> state = playout.load("checkers").new_state()
        >>> state.play("c3-d4")
        >>> record = playout.Record.from_state(state, players=["new", "old"], winners=[0], reason="resignation")
        >>> record.moves, record.winners, record.tags
        (('c3-d4',), (0,), {'White': 'new', 'Black': 'old'})
        """
        if not isinstance(state, State):
            raise TypeError(f"a record is made from a State, not {type(state).__name__}")
        state = state.copy()  # another thread may be moving this one
        game, origin = state.game, state._origin()
        position = origin.position()
        moves, deals = _retrace(origin, state.history)
        named = {arguments.text("a tag's name", name): str(value) for name, value in (tags or {}).items()}
        if players is not None:
            if isinstance(players, str) or len(players) != game.num_players:
                raise OptionError(f"players must be a list of {game.num_players} names")
            named.update(zip(game._facts.seat_tags, map(str, players), strict=True))
        return cls(game, position, moves, *_result(state, winners, reason), named, {}, deals, scores_of(state))

    @property
    def players(self) -> tuple[str | None, ...]:
        """The players' names in turn order, from the tags."""
        return tuple(self.tags.get(name) or None for name in self.game._facts.seat_tags)

    @property
    def verdict(self) -> str:
        """The result in a sentence, such as "White wins by resignation."."""
        from playout._families.scene import verdict  # drawing is slow to import

        return verdict(self.game.seat_names, self.winners, self.reason)

    def start(self) -> State:
        return self.game.parse(self.position, seed=0)

    def states(self) -> Iterator[State]:
        """The start, then the state after each move."""
        return (state.copy() for state in self._walk())

    def state_at(self, ply: SupportsIndex) -> State:
        """The state after so many moves."""
        return next(islice(self._walk(), arguments.whole_number("ply", ply, 0, len(self.moves)), None))

    def end(self) -> State:
        """The state after the last move."""
        *_, state = self._walk()
        return state

    def _walk(self) -> Iterator[State]:
        """Like `states`, but it moves one state along. The recorded deals overrule those of the seed."""
        state = self.start()
        deals = iter(self.deals[1:])
        next_deal = cards_in_hand(state)
        yield state
        for played, move in enumerate(self.moves, 1):
            state.play(move)
            if played == next_deal and not state.is_over:
                if (deal := next(deals, None)) is None:
                    raise NotationError(f"a new deal begins after move {played}, but the record does not hold it")
                state = with_hands(state, deal)
                next_deal += cards_in_hand(state)
            yield state

    def continued(
        self, state: State, *, winners: Iterable[SupportsIndex] | None = None, reason: str | None = None
    ) -> Record:
        """This record, whose `end()` has been played on to `state`, or taken back to it."""
        end, later = self.end(), Record.from_state(state, winners=winners, reason=reason)
        if state._origin() != end._origin():
            raise OptionError("that state does not go on from the end of this record")
        skipped_deals = len(self.deals) - len(Record.from_state(end).deals)
        skipped_moves = len(self.moves) - end._native.plies()
        moves = self.moves[:skipped_moves] + later.moves
        pairs = enumerate(zip(moves, self.moves, strict=False))
        agreed = next((ply for ply, (now, then) in pairs if now != then), min(len(moves), len(self.moves)))
        return replace(
            later,
            position=self.position,
            moves=moves,
            deals=self.deals[:skipped_deals] + later.deals,
            tags={name: value for name, value in self.tags.items() if name not in _TAGS_OF_THE_END},
            comments={ply: text for ply, text in self.comments.items() if ply <= agreed},
            move_stats={ply: stats for ply, stats in self.move_stats.items() if ply < agreed},
            marks={ply: marks for ply, marks in self.marks.items() if ply <= agreed},
            variations={ply: some for ply, some in self.variations.items() if ply <= agreed},
        )

    def to_dict(self) -> dict[str, Any]:
        """The record as a line of a JSON Lines file holds it."""
        result = {"winners": list(self.winners or ()), "reason": self.reason}
        stats = {str(ply): each.to_dict() for ply, each in self.move_stats.items()}
        return {
            "format": FORMAT,
            "version": VERSION,
            "game": self.game._full_spec,
            "start": self.position,
            **({"deals": [list(map(list, deal)) for deal in self.deals]} if self.deals else {}),
            "moves": list(self.moves),
            "result": None if self.winners is None else result,
            **({"scores": list(self.scores)} if self.scores else {}),
            "tags": dict(self.tags),
            **notes_of(self),
            **({"move_stats": stats} if stats else {}),
        }

    def __repr__(self) -> str:
        return f"<playout.Record of {self.game.spec}: {len(self.moves)} moves, winners {self.winners}>"

    def __reduce__(self) -> tuple[object, ...]:
        return _restore, (pickles.VERSION, {**vars(self), "game": self.game._full_spec})


def _restore(version: int, fields: dict[str, Any]) -> Record:
    pickles.check_version(version)
    fields["game"] = load(fields["game"])
    return Record(**fields)


def scores_of(state: State) -> tuple[int, ...]:
    return tuple(map(int, state.scores)) if state.game._facts.scores_points else ()


def _retrace(state: State, actions: Sequence[int]) -> tuple[tuple[str, ...], tuple[Deal, ...]]:
    """Play `actions`, and return them as text with the deals that they met."""
    moves = []
    next_deal = cards_in_hand(state)
    deals = [hands_of(state)] if state.game._facts.has_deals else []
    for played, action in enumerate(actions, 1):
        moves.append(state.move_text(action))
        state.apply(action)
        if played == next_deal and not state.is_over:
            deals.append(hands_of(state))
            next_deal += cards_in_hand(state)
    return tuple(moves), tuple(deals)


def _result(
    state: State, winners: Iterable[SupportsIndex] | None, reason: str | None
) -> tuple[tuple[int, ...] | None, str | None]:
    seats = None if winners is None else tuple(sorted({state._seat(player) for player in winners}))
    if outcome := state.outcome:
        if seats not in (None, state.winners):
            raise OptionError(f"the rules have ended this game with the winners {state.winners}, not {seats}")
        return state.winners, outcome.value
    if reason is not None:
        if seats is None:
            raise OptionError("a reason needs winners; winners=() is a draw")
        if arguments.text("reason", reason) in OUTCOMES:
            raise OptionError(f"the reason {reason!r} is for a game that the rules have ended, and this one goes on")
    if seats is not None and len(seats) == state.game.num_players:
        seats = ()
    return seats, reason
