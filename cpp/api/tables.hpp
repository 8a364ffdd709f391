// The files of a game's endgame tables.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "api/state.hpp"
#include "base/control.hpp"

namespace playout::api {

struct TableFile {
  std::string material;
  std::string path;
  int pieces;
  uint64_t positions;
  bool wdl;  // it holds values without distances
};

struct TableSummary {
  uint64_t bytes;
  uint64_t won;
  uint64_t drawn;
  uint64_t lost;
  uint64_t long_wins;  // of more plies than draw_after; this and the rest need distances
  int longest_win;
  std::string longest_from;
};

// Whatever takes a `place` in `files()` advances `control` by one for each position, and throws if a file that it
// needs is absent or damaged.
class EndgameTables {
 public:
  // Those under the folder `cache`. Throws OptionError if the game can have none. It must outlive them.
  static std::unique_ptr<EndgameTables> of(const Game& game, const std::string& cache);
  virtual ~EndgameTables() = default;

  // Every table, whether or not it exists, each after those that it is built from.
  virtual std::vector<TableFile> files() const = 0;
  // The paths and contents of a table and of its twin, which has the other side to move. It writes nothing.
  virtual std::vector<std::pair<std::string, std::string>> build(size_t place, int threads, Control& control) const = 0;
  virtual TableSummary summarize(size_t place, Control& control) const = 0;
  // A table of distances is checked whole. Of another, `sample` positions are drawn by `seed`, if it has more.
  virtual void verify(size_t place, uint64_t sample, uint64_t seed, int threads, Control& control) const = 0;
  // 1, 0 or -1 for the mover. Nothing if no file covers the position; throws if it is damaged.
  virtual std::optional<int> probe(const State& state) const = 0;
};

// One probe, in any game.
std::optional<int> probe_tables(const State& state, const std::string& cache);

}  // namespace playout::api
