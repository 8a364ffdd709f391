// What a solver may spend.
#pragma once

#include <cstddef>

#include "base/control.hpp"

namespace playout {

struct Limits {
  std::size_t bytes;
  int threads;
  Control& control;  // stopping it makes the solver throw
};

}  // namespace playout
