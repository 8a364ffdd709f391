"""Null & nichtig. It deals nothing itself, so unlike the other plain games it is a referee that is told the hands."""

import numpy as np

COLOURS = "BGPRY"
DECK = [f"{colour}{value}" for colour in COLOURS for value in (0, *range(12))]


def value(card):
    return int(card[1:])


def action(card):
    return COLOURS.index(card[0]) * 12 + value(card)


class Match:
    def __init__(self, players, deals, opener=0):
        self.players, self.deals_left, self.opener = players, deals, opener
        self.totals = [0] * players

    def deal(self, hands):
        self.hands = [list(hand) for hand in hands]
        self.piles = [{} for _ in hands]
        self.seen, self.trick = [], []
        self.leader = self.player = self.opener

    def clockwise(self, seat):
        return [(seat + step) % self.players for step in range(self.players)]

    def play(self, card):
        self.hands[self.player].remove(card)
        self.seen.append(card)
        if len(self.seen) <= 3 * self.players:
            self.piles[self.player][card[0]] = card
            if len(self.hands[self.player]) == 10:
                self.player = (self.player + 1) % self.players
            return
        self.trick.append((self.player, card))
        self.player = (self.player + 1) % self.players
        if len(self.trick) == self.players:
            self.take_trick()
        if not any(self.hands):
            self.score()

    def take_trick(self):
        winner, _ = max(self.trick, key=lambda played: value(played[1]))  # max keeps the first of equals
        for seat in self.clockwise(winner):
            card = dict(self.trick)[seat]
            self.piles[winner][card[0]] = card
        self.trick = []
        self.leader = self.player = winner

    def score(self):
        scores = [sum(map(value, piles.values())) for piles in self.piles]
        self.totals = [total + score for total, score in zip(self.totals, scores, strict=True)]
        self.deals_left -= 1
        self.opener = min(self.clockwise(self.opener), key=lambda seat: scores[seat])

    def winners(self):
        best = tuple(seat for seat, total in enumerate(self.totals) if total == max(self.totals))
        return () if len(best) == self.players else best

    def planes(self, observer):
        seats = self.clockwise(observer)
        groups = [self.hands[observer], self.seen, *(self.piles[seat].values() for seat in seats)]
        groups += [[card for player, card in self.trick if player == seat] for seat in seats]
        planes = np.zeros((len(groups) + 1, 5, 12))
        for plane, cards in zip(planes, groups, strict=False):
            for card in cards:
                plane[divmod(action(card), 12)] += 1
        planes[-1, :2, : self.players] = np.divmod([self.totals[seat] for seat in seats], 100)
        planes[-1, 2, :3] = [seats.index(seat) for seat in (self.player, self.leader, self.opener)]
        planes[-1, 2, 3:6] = len(self.trick), len(self.seen), self.deals_left
        return planes
