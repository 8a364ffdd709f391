// The engine's levels below its full strength.
#pragma once

#include "api/families/methods.hpp"

namespace playout::api {

// How the engine plays at a level from 1 to kFullStrength - 1, by the family's own searches.
SearchMethod level_method(const Methods& methods);

}  // namespace playout::api
