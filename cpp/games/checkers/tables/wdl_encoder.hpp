// Compresses the cells of a win-draw-loss table as they come.
#pragma once

#include <optional>

#include "games/checkers/tables/wdl_table.hpp"

namespace playout::checkers {

class WdlEncoder {
 public:
  // The next `count` cells, a bit for each. Those outside `kept` may be given any value.
  void add(int count, uint64_t kept, uint64_t won, uint64_t lost);
  // The content of the file.
  std::vector<uint8_t> finish(const Census& census);

 private:
  void end_run(uint32_t end, int last);
  void write(uint8_t code);

  uint32_t added_ = 0;
  uint32_t written_ = 0;      // the cells before the run that is under way
  std::optional<int> value_;  // of that run, once it has a cell that is kept
  size_t codes_ = 0;
  std::vector<WdlBlock> blocks_;
};

}  // namespace playout::checkers
