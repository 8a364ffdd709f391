"""What an executor's workers run.

Every version must keep `play_range`, its pickled name and its first argument, so that any two can tell that they
differ.
"""

import time

from playout import _core
from playout._base.errors import OptionError
from playout._runs import referee
from playout._runs.endgames import tables_on_disk
from playout._runs.parts import Assignment, Part
from playout._runs.plan import Plan


def play_range(version: str, task: tuple[Plan, Assignment] | None = None) -> tuple[list[Part], float]:
    """The games of one range, and the seconds that they took. Without a task it only checks the version."""
    if version != _core.VERSION:
        raise OptionError(
            f"a worker has playout {_core.VERSION}, but this run was started by {version}; "
            "install the same version everywhere, since a seed gives the same games only within one"
        )
    parts: list[Part] = []
    started = time.perf_counter()
    if task is not None:
        plan, assignment = task
        if plan.table_files is not None and (here := tables_on_disk(plan.game)) != plan.table_files:
            raise OptionError(
                f"a worker has {here or 'no tables'} for {plan.game}, but this run began with "
                f"{plan.table_files or 'none'}; build the same endgame tables everywhere"
            )
        referee.play(plan, assignment, parts.append, lambda: None)
    return parts, time.perf_counter() - started
