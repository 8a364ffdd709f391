// For work that has no partial result, and so unwinds when it is stopped.
#pragma once

#include "base/control.hpp"
#include "base/errors.hpp"

namespace playout {

struct Abandoned : Error {
  Abandoned() : Error("the work was stopped") {}
};

inline void abandon_if_stopped(const Control& control) {
  if (control.stopped()) throw Abandoned();
}

}  // namespace playout
