// The verdicts of one material, held as the bytes of its file. docs/solving.md describes the format.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "base/mapping.hpp"
#include "base/random.hpp"
#include "game/verdict.hpp"
#include "games/checkers/tables/index.hpp"
#include "games/checkers/variant.hpp"

namespace playout::checkers {

// An entry is 0 for a draw, else the plies and 1. The winner moves last, so their parity says who wins.
inline constexpr int kLongestTableWin = 254;
constexpr uint8_t entry_of(Verdict verdict) { return static_cast<uint8_t>(verdict.value == 0 ? 0 : verdict.plies + 1); }
constexpr Verdict verdict_of(uint8_t entry) {
  return entry == 0 ? Verdict{} : Verdict{entry % 2 == 0 ? 1 : -1, entry - 1};
}

class Table {
 public:
  Table(const Variant& variant, Material material, std::span<const uint8_t> entries);
  // Maps a file. Nothing if there is none; throws if it can't be read, or is not this table.
  static std::optional<Table> open(const Variant& variant, Material material, const std::string& path);
  static size_t bytes_for(Material material);

  const TableIndex& index() const { return index_; }
  std::string_view bytes() const { return {reinterpret_cast<const char*>(lines_.get()), lines_.get_deleter().bytes}; }

  Verdict at(const Placement& placement) const { return at(index_.number(placement)); }

  // Each read checks the cache line that it touches, so a table is safe to use without being read first.
  Verdict at(uint32_t number) const {
    const uint32_t place = 1 + number / kEntriesALine;
    const Line& line = lines_[place];
    if (line.checksum != checksum(line, place)) refuse("is damaged: a checksum is wrong");
    return verdict_of(line.entries[number % kEntriesALine]);
  }

  // Throws, naming the file and the remedy.
  [[noreturn]] void refuse(std::string_view fault) const;

 private:
  static constexpr uint32_t kEntriesALine = 60;

  struct Line {
    std::array<uint8_t, kEntriesALine> entries;
    uint32_t checksum;
  };
  static_assert(sizeof(Line) == 64 && std::endian::native == std::endian::little);

  Table(const Variant& variant, Material material);
  Line header() const;

  // The salt and the place make a line wrong anywhere but where it was written.
  uint32_t checksum(const Line& line, uint32_t place) const {
    auto words = std::bit_cast<std::array<uint64_t, 8>>(line);
    words.back() &= low_bits(32);
    uint64_t sum = 0;
#pragma GCC unroll 8
    for (uint64_t i = 0; i < words.size(); ++i) sum += mix(words[i] + (uint64_t{place} * 8 + i + 1) * salt_);
    return static_cast<uint32_t>(sum >> 32);
  }

  std::string_view variant_name_;
  TableIndex index_;
  uint64_t salt_ = 0;
  std::string path_;
  Mapping<Line> lines_;
};

}  // namespace playout::checkers
