// The files of the checkers endgame tables. Whatever takes a game throws OptionError unless it is checkers.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "api/game.hpp"
#include "base/control.hpp"

namespace playout::api {

struct TableFile {
  std::string material;
  std::string path;
  int pieces;
  uint64_t positions;
  uint64_t bytes;
};

struct TableSummary {
  uint64_t won;
  uint64_t drawn;
  uint64_t lost;
  uint64_t long_wins;  // of more plies than draw_after
  int longest_win;
  std::string longest_from;
};

int most_table_pieces();

// Every table, whether or not it exists, each after those that it is built from. The functions below take a
// place in this list, and advance `control` by one for each position.
std::vector<TableFile> table_files(const Game& game);

// The paths and contents of a table and of its twin, which has the other side to move. It writes nothing.
std::vector<std::pair<std::string, std::string>> build_table(const Game& game, size_t place, int threads,
                                                             Control& control);

// These throw if a file that they need is absent or damaged.
TableSummary summarize_table(const Game& game, size_t place, Control& control);
void verify_table(const Game& game, size_t place, int threads, Control& control);

}  // namespace playout::api
