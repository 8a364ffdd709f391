"""Write a bot as a plain function, and learn how strong it is."""

import numpy as np

import playout


def cautious(state: playout.State, rng: np.random.Generator) -> int:
    """Win at once if possible, and otherwise leave the next player no such chance. `state` is the bot's own copy."""
    me, actions, safe = state.player, state.legal_actions(), []
    for action in actions:
        state.apply(action)
        if me in state.winners:
            return action
        if not can_win_at_once(state):
            safe.append(action)
        state.undo()
    return int(rng.choice(safe or actions))


def can_win_at_once(state: playout.State) -> bool:
    mover = state.player
    for action in state.legal_actions():
        state.apply(action)
        won = mover in state.winners
        state.undo()
        if won:
            return True
    return False


if __name__ == "__main__":
    print(playout.tournament("connect_four", [cautious, "mcts:nodes=100", "greedy", "random"], 600, seed=1))
