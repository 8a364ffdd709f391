"""What this process may run on."""

import os

from playout import _core


def instruction_set() -> str:
    """The vector instructions in use: "avx512", "avx2" or "scalar". PLAYOUT_SIMD caps them."""
    return _core.instruction_set()


def usable_cores() -> int:
    """The cores that this process may use, which can be fewer than the machine has."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1
