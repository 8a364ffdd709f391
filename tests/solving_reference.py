"""A slow solver that knows only the public API, to hold the fast ones to."""

import playout


def explore(start):
    """Each position that play can reach, by its key, with the keys of its successors. It ignores the draw counter."""
    game = playout.load(start.game, **({"draw_after": 10_000} if "draw_after" in start.game.options else {}))
    states, successors, queue = {start.key: game.parse(start.position())}, {}, [start.key]
    for key in queue:
        state, successors[key] = states[key], []
        for action in state.legal_actions():
            state.apply(action)
            successors[key].append(state.key)
            if state.key not in states:
                states[state.key] = state.copy()
                queue.append(state.key)
            state.undo()
    return states, successors


def verdicts(start):
    """(state, value, plies) for each position. Round n finds the games that best play ends in n plies."""
    states, successors = explore(start)
    found = {key: (state.winners[0], 0) for key, state in states.items() if state.winners}
    undecided = [key for key, state in states.items() if not state.is_over]
    plies, news = 0, True
    while news:
        plies, news = plies + 1, {}
        for key in undecided:
            mover, winners = states[key].player, {found.get(child, (None,))[0] for child in successors[key]}
            if mover in winners or winners == {1 - mover}:
                news[key] = (mover if mover in winners else 1 - mover, plies)
        found |= news
        undecided = [key for key in undecided if key not in news]

    for key, state in states.items():
        winner, plies = found.get(key, (None, None))
        yield state, 0 if winner is None else 1 if winner == state.player else -1, plies


def assert_line_proves(state, solution):
    """A won or lost line is as long as was said, and ends as was said."""
    end = playout.load(state.game, draw_after=10_000) if "draw_after" in state.game.options else state.game
    end = end.parse(state.position())
    for move in solution.line:
        end.play(move)
    assert solution.line[0] == solution.move
    if solution.value == 0:
        assert end.winners == ()
    else:
        assert len(solution.line) == solution.plies
        assert end.winners == (state.player if solution.value > 0 else 1 - state.player,)
