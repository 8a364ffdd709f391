"""What this process may run on. A container's quotas are read once, on import."""

import math
import os
import sys

import proclimits

from playout import _core

_CORE_QUOTA = proclimits.get_cpu_limit() or math.inf
_MEMORY_QUOTA = proclimits.get_memory_budget()

_core.set_usable_memory(_MEMORY_QUOTA.limit if _MEMORY_QUOTA else proclimits.get_machine_memory_bytes() or sys.maxsize)


def instruction_set() -> str:
    """The vector instructions in use: "avx512", "avx2", "neon" or "scalar". PLAYOUT_SIMD caps them."""
    return _core.instruction_set()


def usable_cores() -> int:
    """The cores that this process may use, which can be fewer than the machine has."""
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return math.ceil(min(allowed, _CORE_QUOTA))
