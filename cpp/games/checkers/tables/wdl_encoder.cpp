#include "games/checkers/tables/wdl_encoder.hpp"

#include <algorithm>

namespace playout::checkers {

void WdlEncoder::add(int count, uint64_t kept, uint64_t won, uint64_t lost) {
  assert((kept & ~low_bits(count)) == 0 && (won & lost) == 0);
  const auto value_at = [&](int cell) { return int{has_bit(won, cell)} - int{has_bit(lost, cell)}; };
  while (kept != 0) {
    if (!value_) value_ = value_at(first_bit(kept));
    const uint64_t others = kept & (*value_ > 0 ? ~won : *value_ < 0 ? ~lost : won | lost);
    if (others == 0) break;
    const int last = first_bit(others);
    end_run(added_ + last + 1, value_at(last));
    kept &= ~low_bits(last + 1);
  }
  added_ += count;
}

void WdlEncoder::end_run(uint32_t end, int last) {
  while (end - written_ > kLongestBrokenRun) {
    const auto longest = std::ranges::upper_bound(kUnbrokenRuns, end - written_ - 2) - 1;
    write(unbroken_run_code(longest - kUnbrokenRuns.begin(), *value_));
  }
  write(broken_run_code(end - written_, *value_, last));
  value_.reset();
}

void WdlEncoder::write(uint8_t code) {
  const size_t place = codes_++ % sizeof(WdlBlock::codes);
  if (place == 0) blocks_.push_back({written_, {}});
  blocks_.back().codes[place] = code;
  written_ += kWdlRuns[code].cells;
}

std::vector<uint8_t> WdlEncoder::finish(const Census& census) {
  value_ = value_.value_or(0);
  if (written_ < added_) end_run(added_ + 1, *value_ == 0 ? 1 : 0);  // broken by a cell beyond the table

  // With an entry or two for each block, a probe seldom looks at more than two blocks.
  uint32_t shift = 0;
  while (added_ >> shift > 2 * blocks_.size()) ++shift;
  std::vector<uint32_t> directory((added_ >> shift) + 2);
  for (uint32_t entry = 0, block = 0; entry < directory.size(); ++entry) {
    while (block + 1 < blocks_.size() && blocks_[block + 1].first_cell <= entry << shift) ++block;
    directory[entry] = block;
  }

  constexpr size_t kLine = LineFile::kLineBytes;
  static_assert(sizeof(WdlBlock) == kLine);
  const size_t directory_bytes = std::span(directory).size_bytes();
  const WdlPreface preface{static_cast<uint32_t>(census.won), static_cast<uint32_t>(census.drawn),
                           static_cast<uint32_t>(census.lost), shift,
                           static_cast<uint32_t>(1 + (directory_bytes + kLine - 1) / kLine)};
  std::vector<uint8_t> content((preface.first_block + blocks_.size()) * kLine);
  std::memcpy(content.data(), &preface, sizeof preface);
  std::memcpy(&content[kLine], directory.data(), directory_bytes);
  std::memcpy(&content[preface.first_block * kLine], blocks_.data(), blocks_.size() * kLine);
  return content;
}

}  // namespace playout::checkers
