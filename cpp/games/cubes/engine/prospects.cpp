#include "games/cubes/engine/prospects.hpp"

namespace playout::cubes {
namespace {

template <size_t Words>
std::array<uint64_t, Words> common(std::array<uint64_t, Words> cells, const std::array<uint64_t, Words>& others) {
  for (size_t word = 0; word < Words; ++word) cells[word] &= others[word];
  return cells;
}

}  // namespace

// `Line` is the row's length where that is a common one, else 0.
template <class Board>
template <int Line>
Prospects Surveyor<Board>::survey(const Cells& own, const Cells& filled, const Cells& playable,
                                  const Cells& tops) const {
  const int line = Line > 0 ? Line : line_;
  std::array<Cells, 3> once{};  // the cells of rows that are 1, 2 or 3 short
  std::array<Cells, 3> twice{};
  std::array<Cells, 2> blocked{};
  Prospects found;

  // The words from which no level row, and no climbing one, has cubes enough to count.
  std::array<uint32_t, 2> too_bare{};
  if constexpr (sizeof(Cells) > sizeof(uint64_t)) {
    const int fewest = std::max(line - 3, 1);
    uint32_t used = 0;
    for (size_t word = 0; word < own.size(); ++word) used |= uint32_t{own[word] != 0} << word;
    for (size_t word = 0; word < own.size() && filled[word] != 0; ++word) {
      too_bare[0] |= uint32_t{count_bits(own[word]) < fewest} << word;
      too_bare[1] |= uint32_t{count_bits(used >> word) < fewest} << word;
    }
  }

  for (const Windows& windows : layout_.windows()) {
    if (filled[windows.needs] == 0) break;
    if (has_bit(too_bare[windows.climb], windows.word)) continue;
    uint64_t open = windows.starts;
    uint64_t nearly_open = windows.starts;
    uint64_t ready = ~uint64_t{0};
    uint64_t begun = 0;
    std::array<uint64_t, 4> short_by = {~uint64_t{0}};
#pragma GCC unroll 5
    for (int i = 0; i < line; ++i) {
      const int word = own.size() == 1 ? 0 : windows.word + i * windows.climb;
      const uint64_t mine = std::rotr(own[word], i * windows.stride);
      const uint64_t free = mine | ~std::rotr(filled[word], i * windows.stride);
      nearly_open = (nearly_open & free) | open;
      open &= free;
      ready &= mine | std::rotr(playable[word], i * windows.stride);
      begun |= mine;
      short_by = {short_by[0] & mine, (short_by[1] & mine) | (short_by[0] & ~mine),
                  (short_by[2] & mine) | (short_by[1] & ~mine), (short_by[3] & mine) | (short_by[2] & ~mine)};
    }
#pragma GCC unroll 3
    for (int kind = 0; kind < 3; ++kind) {
      const uint64_t rows = short_by[kind + 1] & open & begun;
      if (rows == 0) continue;
      found.rows[kind] += count_bits(rows);
      found.ready_rows[kind] += count_bits(rows & ready);
#pragma GCC unroll 5
      for (int i = 0; i < line; ++i) {
        const int word = own.size() == 1 ? 0 : windows.word + i * windows.climb;
        const uint64_t cells = std::rotl(rows, i * windows.stride);
        twice[kind][word] |= once[kind][word] & cells;
        once[kind][word] |= cells;
      }
    }
    for (int kind = 0; kind < 2 && can_shift_; ++kind) {
      const uint64_t rows = short_by[kind + 1] & nearly_open & ~open;
      for (int i = 0; i < line && rows != 0; ++i) {
        blocked[kind][own.size() == 1 ? 0 : windows.word + i * windows.climb] |= std::rotl(rows, i * windows.stride);
      }
    }
  }

  const Cells odd = layout_.odd_levels();
  for (size_t word = 0; word < own.size(); ++word) {
    found.gaps[0] += count_bits(once[0][word] & ~filled[word] & ~odd[word]);
    found.gaps[1] += count_bits(once[0][word] & ~filled[word] & odd[word]);
  }
  const auto among = [&](const Cells& cells, const Cells& others) { return layout_.slots_of(common(cells, others)); };
  found.wins = among(once[0], playable);
  found.underlies = among(once[0], layout_.above(playable));
  found.threatens = among(once[1], playable);
  found.forks = among(twice[1], playable);
  found.builds = among(once[2], playable);
  found.builds_twice = among(twice[2], playable);
  if (!can_shift_) return found;
  for (int kind = 0; kind < 3; ++kind) found.busy[kind] = among(once[kind], tops);
  for (int kind = 0; kind < 2; ++kind) found.pins[kind] = among(blocked[kind], tops) & ~among(own, tops);
  return found;
}

template <class Board>
EveryonesProspects Surveyor<Board>::survey(const typename Board::Cubes& cubes) const {
  Cells filled{};
  for (int player = 0; player < players_; ++player) {
    for (size_t word = 0; word < filled.size(); ++word) filled[word] |= layout_.owned(cubes, player)[word];
  }
  Cells playable = layout_.above(filled);
  playable[0] |= layout_.ground()[0];
  for (size_t word = 0; word < filled.size(); ++word) playable[word] &= ~filled[word];

  const Cells tops = layout_.tops(filled);

  EveryonesProspects all;
  for (int player = 0; player < players_; ++player) {
    const Cells& own = layout_.owned(cubes, player);
    if (line_ == 4) {
      all[player] = survey<4>(own, filled, playable, tops);
    } else {
      all[player] = line_ == 5 ? survey<5>(own, filled, playable, tops) : survey<0>(own, filled, playable, tops);
    }
  }
  return all;
}

template class Surveyor<PackedBoard>;
template class Surveyor<StackedBoard>;

}  // namespace playout::cubes
