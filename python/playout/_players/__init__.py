"""Whatever chooses moves, behind one interface."""

from playout._base.weights import PACKAGED_WEIGHTS, use_weights

use_weights(PACKAGED_WEIGHTS)
