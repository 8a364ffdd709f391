"""One learner against bots, as Gymnasium environments.

Importing this module registers "playout/NAME-v0" and "-v1" for every game, for Gymnasium's `make` and `make_vec`.
"""

from playout._base.extras import needs_extra
from playout._model.game import games

with needs_extra("gymnasium"):
    import gymnasium

    from playout._adapters.episodes import VERSIONS as _VERSIONS
    from playout._adapters.gym_env import Env
    from playout._adapters.gym_vector_env import VectorEnv

__all__ = ["Env", "VectorEnv"]

for _name in games():
    for _version in _VERSIONS:
        gymnasium.register(
            f"playout/{_name}-v{_version}",
            entry_point="playout.gymnasium:Env",
            vector_entry_point="playout.gymnasium:VectorEnv",
            kwargs={"game": _name, "version": _version},
        )
