// A state to find a move in, as one of many.
#pragma once

#include "api/state.hpp"

namespace playout::api {

struct Root {
  State state;
  uint64_t seed;  // for its search
};

// No bare vector, which the bindings would copy to a Python list and back.
struct Roots {
  std::vector<Root> all;
};

}  // namespace playout::api
