"""States in OpenSpiel's terms. It clones and serializes one by copying its attributes."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Callable, Iterable
from importlib import import_module
from typing import Any

import numpy as np
import pyspiel  # type: ignore[import-not-found]
from numpy.typing import NDArray

from playout._base.errors import IllegalMoveError
from playout._families.cards import CARD_NAMES, DECK
from playout._model.game import State
from playout._records.deals import cards_in_hand, hands_of, with_hands

_DECK = Counter(DECK)
_ACTIONS = {name: card for card, name in enumerate(CARD_NAMES)}

_CHANCE = int(pyspiel.PlayerId.CHANCE)
_TERMINAL = int(pyspiel.PlayerId.TERMINAL)


class OpenState(pyspiel.State):  # type: ignore[misc]
    """A game with nothing hidden."""

    def __init__(self, game: pyspiel.Game, state: State) -> None:
        super().__init__(game)
        self._state = state

    @property
    def game_state(self) -> State:
        """A copy of this state as a `playout.State`, for our own bots and solvers."""
        return self._state.copy()

    def current_player(self) -> int:
        player = self._state.player
        return _TERMINAL if player is None else player

    def is_terminal(self) -> bool:
        return self._state.is_over

    def returns(self) -> list[float]:
        return list(self._state.returns)

    def _legal_actions(self, player: int) -> list[int]:
        return self._state.legal_actions()

    def _apply_action(self, action: int) -> None:
        self._state.apply(action)

    def _action_to_string(self, player: int, action: int) -> str:
        # OpenSpiel also asks about actions of other positions, where they have no text.
        legal = player == self._state.player and action in self._state.legal_actions()
        return self._state.move_text(action) if legal else f"action {action}"

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> Any:
        return self.clone()

    def planes(self, player: int) -> NDArray[np.int8]:
        return self._state.observation(player)

    def secrets(self, player: int, recall: bool) -> str:
        return ""

    def public_past(self) -> str:
        return " ".join([self._state._origin().position(), *map(str, self._state.history)])

    def __str__(self) -> str:
        return self._state.position()

    def __setstate__(self, text: str) -> None:
        """OpenSpiel looks the game up by name, and a fresh process has imported only this module."""
        import_module("playout.openspiel").register()
        super().__setstate__(text)


class DealtState(OpenState):
    """The card game. Chance deals card by card, a whole hand at a time, so a history holds the whole match.

    While it deals, the hands in `_state` are stand-ins that nothing may show.
    """

    def __init__(self, game: pyspiel.Game, state: State) -> None:
        super().__init__(game, state)
        self._deal_size = cards_in_hand(state)
        self._dealt = b""  # in all deals so far
        self._played = b""

    @property
    def game_state(self) -> State:
        if self._is_dealing():
            raise IllegalMoveError("the cards are still being dealt")
        return self._state.copy()

    def current_player(self) -> int:
        return _CHANCE if self._is_dealing() else super().current_player()

    # For a game written in Python, OpenSpiel would give chance's outcomes to whichever player is asked about.
    def legal_actions(self, *player: int) -> list[int]:
        return [] if self._waits_for_cards(*player) else list(super().legal_actions(*player))

    def legal_actions_mask(self, *player: int) -> list[int]:
        mask = list(super().legal_actions_mask(*player))
        return [0] * len(mask) if self._waits_for_cards(*player) else mask

    def chance_outcomes(self) -> list[tuple[int, float]]:
        left = self._undealt()
        total = left.total()
        return [(card, copies / total) for card, copies in left.items()]

    def _apply_action(self, action: int) -> None:
        if not self._is_dealing():
            self._state.apply(action)
            self._played += bytes([action])
            return
        if action not in self._undealt():
            raise IllegalMoveError(f"chance can't deal action {action}: there is no such card left")
        self._dealt += bytes([action])
        if not self._is_dealing():
            hands = [[CARD_NAMES[card] for card in self._hand(player)] for player in range(self.num_players())]
            self._state = with_hands(self._state, hands)

    def _action_to_string(self, player: int, action: int) -> str:
        name = CARD_NAMES[action] if action in _DECK else f"action {action}"
        return f"deal {name}" if player == _CHANCE else name

    def resample_from_infostate(self, player: int, sampler: Callable[[], float]) -> Any:
        """A state that `player` can't tell from this one, with a history that shows only the new cards."""
        rng, start = random.Random(sampler()), self._deal_start()
        history = self.full_history()
        plays = history[start * 2 + self._deal_size :]
        known = [[move.action for move in plays if move.player == seat] for seat in range(self.num_players())]
        known[player] = list(self._share(player, start))
        unseen = list((_DECK - Counter(card for cards in known for card in cards)).elements())
        rng.shuffle(unseen)

        sampled = self.get_game().new_initial_state()
        for move in history[: start * 2]:
            sampled.apply_action(move.action)
        for seat, cards in enumerate(known):
            if seat != player:
                cards += [unseen.pop() for _ in range(len(self._share(seat, start)) - len(cards))]
                rng.shuffle(cards)
            for card in cards:
                sampled.apply_action(card)
        for move in plays:
            sampled.apply_action(move.action)
        return sampled

    def planes(self, player: int) -> NDArray[np.int8]:
        planes = self._state.observation(player)
        if self._is_dealing():
            planes[0].flat = np.bincount(np.array(self._hand(player), int), minlength=len(CARD_NAMES))
        return planes

    def secrets(self, player: int, recall: bool) -> str:
        if not recall:
            return f"hand {player}: {_named(self._hand(player))}"
        deals = range(0, len(self._dealt), self._deal_size)
        return f"dealt {player}: " + ", ".join(_named(sorted(self._share(player, start))) for start in deals)

    def public_past(self) -> str:
        return f"{len(self._dealt)} cards dealt; played: {_named(self._played)}"

    def __str__(self) -> str:
        dealing = f"dealing card {len(self._dealt) % self._deal_size + 1}: " if self._is_dealing() else ""
        return dealing + self._state._native.public_text()

    def _deal_start(self) -> int:
        """How many cards belong to the deals before this one."""
        return (len(self._played) - self._state.is_over) // self._deal_size * self._deal_size

    def _is_dealing(self) -> bool:
        return len(self._dealt) < self._deal_start() + self._deal_size

    def _waits_for_cards(self, player: int = _CHANCE) -> bool:
        return int(player) != _CHANCE and self._is_dealing()

    def _undealt(self) -> Counter[int]:
        return _DECK - Counter(self._dealt[self._deal_start() :])

    def _share(self, player: int, deal_start: int) -> bytes:
        size = self._deal_size // self.num_players()
        return self._dealt[deal_start + player * size : deal_start + (player + 1) * size]

    def _hand(self, player: int) -> list[int]:
        start = self._deal_start()
        if len(self._played) == start:
            return sorted(self._share(player, start))
        return [_ACTIONS[name] for name in hands_of(self._state)[player]]


def _named(cards: Iterable[int]) -> str:
    return " ".join(CARD_NAMES[card] for card in cards)
