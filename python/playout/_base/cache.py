"""Where endgame tables are kept."""

import os
import pwd
import sys

from playout._base.errors import PlayoutError


def cache_folder() -> bytes:
    """PLAYOUT_CACHE, or else the platform's place, as of now. In bytes for the core, since it need not be UTF-8."""
    # On macOS platformdirs would follow XDG_CACHE_HOME, away from the tables that a user has built.
    chosen = os.environ.get("PLAYOUT_CACHE") or ("~/Library/Caches/playout" if sys.platform == "darwin" else "")
    try:
        if chosen == "~" or chosen.startswith("~/"):
            chosen = (os.environ.get("HOME") or pwd.getpwuid(os.getuid()).pw_dir) + chosen[1:]
        elif not chosen:
            import platformdirs

            chosen = platformdirs.user_cache_dir("playout")
    except (KeyError, RuntimeError):
        raise PlayoutError("there is no home directory to keep endgame tables in; set PLAYOUT_CACHE") from None
    return os.fsencode(chosen)
