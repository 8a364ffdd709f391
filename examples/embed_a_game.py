"""A table that another program can drive with text, such as a chat server: moves in, replies out."""

import playout


class Table:
    """One person, as player 0, against the computer."""

    def __init__(self, game: str, saved: str | None = None) -> None:
        rules = playout.load(game)
        self._state = rules.new_state() if saved is None else rules.parse(saved)
        self._computer = playout.Bot("engine:nodes=20000")

    def save(self) -> str:
        """One line for a database. In a card game it holds every hand, so it is not for the person's eyes."""
        return self._state.position()

    def answer(self, message: str) -> str:
        state = self._state
        try:
            state.play(message)
        except playout.PlayoutError as error:
            return f"refused: {error}"  # the game is as it was
        replies = []
        while not state.is_over and state.player != 0:
            found = playout.search(state, self._computer)
            state.apply(found.action)
            replies.append(f"the computer plays {found.move}")
        if state.is_over:
            replies.append("a draw" if not state.winners else "you win" if 0 in state.winners else "the computer wins")
        return ", ".join(replies) or "your move again"


if __name__ == "__main__":
    saved = None
    for message in ["a", "hello?", " G ", "1", "g", "a", "g"]:
        table = Table("connect_four", saved)  # as a server would, that keeps nothing between requests
        reply = table.answer(message)
        saved = table.save()
        print(f"> {message}\n{reply}")
        if reply.endswith(("wins", "win", "draw")):
            break
