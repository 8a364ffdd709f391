"""Ctrl-C at every instant of a call, one run for each, without signals or timing.

for batch in interrupted(lambda: playout.Batch("tapatan", 3), lambda batch: batch.reset()):
    assert ...
"""

import itertools
import sys


def interrupted(make, act, *, anywhere=False, every=1):
    """Yield a new `make()` for each instant of `act(made)`, after a KeyboardInterrupt at that instant.

    The instants are those at which CPython runs a signal's handler: as a function starts, and as a call returns.
    With `anywhere` they are all bytecodes, which is stricter than a signal: no `with` or `finally` survives that.
    `every` skips instants, for a long call. Only the calling thread is interrupted.
    """
    act(make())  # imports and caches would make the first run longer than the others
    for instant in itertools.count(0, every):
        made = make()
        if not _interrupt(act, made, instant, anywhere):
            assert instant > 0, "the call was never interrupted"
            return
        yield made


def _interrupt(act, made, instant, anywhere):
    """False if the call ended before that instant."""
    events = ("opcode",) if anywhere else ("call", "return", "c_return")
    install, earlier = (sys.settrace, sys.gettrace()) if anywhere else (sys.setprofile, sys.getprofile())
    here, left, report = sys._getframe(), instant, sys.unraisablehook

    def hook(frame, event, _):
        nonlocal left
        frame.f_trace_opcodes = anywhere
        if event in events and frame is not here:
            left -= 1
            if left == -1:
                raise KeyboardInterrupt  # which also removes the hook
        return hook

    # Python drops an interrupt that falls in a finalizer, and the call goes on.
    sys.unraisablehook = lambda lost: lost.exc_type is KeyboardInterrupt or report(lost)
    try:
        install(hook)
        act(made)
    except KeyboardInterrupt:
        if left >= 0:
            raise  # a real one
    finally:
        install(earlier)
        sys.unraisablehook = report
    return left < 0
