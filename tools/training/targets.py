"""The values that positions are given to learn."""

import numpy as np
from numpy.typing import NDArray

DISCOUNT = 0.998
"""For each ply. It makes a nearer win worth more, which is what leads the engine on in a won ending."""
SURE = 0.99
"""A search's value from which on the game is as good as won, and what a win is worth as it happens."""
_PLIES_OF_A_SEARCH = 6
_PLIES_OF_A_WIN = 40


def lambda_returns(
    values: NDArray[np.float64],
    offsets: NDArray[np.int64],
    results: NDArray[np.float64],
    *,
    decay: float,
    sign: int = -1,
) -> NDArray[np.float64]:
    """TD(λ): each ply's target blends its search's value with those that followed, and at last with the result.

    Two players alternate, or with a `sign` of 1 the plies are all one
    player's. Game `n` has the plies from `offsets[n]` to `offsets[n + 1]`. `results` are for each
    game's last mover. NaN is the value of a random move, the result of a game that was cut short, and the target of
    a ply that has none. A sure value says nothing of how far off the win is, so it gets a target only from the end.
    """
    sure = np.abs(values) >= SURE
    own = np.where(sure, np.sign(values) * SURE * DISCOUNT**_PLIES_OF_A_WIN, values * DISCOUNT**_PLIES_OF_A_SEARCH)
    targets = np.empty_like(values)
    plies, firsts, later = offsets[1:] - 1, offsets[:-1], SURE * results
    guessed = np.isnan(later)
    while (going := plies >= firsts).any():
        plies, firsts, later, guessed = plies[going], firsts[going], later[going], guessed[going]
        kept = np.where(sure[plies], 1, decay)
        blend = np.where(np.isnan(later), own[plies], (1 - kept) * own[plies] + kept * later)
        guessed |= np.isnan(blend)
        targets[plies] = np.where(sure[plies] & guessed, np.nan, blend)
        plies, later = plies - 1, sign * DISCOUNT * blend
    return targets
