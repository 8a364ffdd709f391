#include "games/cubes/engine/prospects.hpp"

namespace playout::cubes {
namespace {

// For a row that is one, two or three cubes short. It counts again if all its gaps can be played now.
constexpr std::array<int, 3> kRowWorth = {14, 5, 1};
constexpr std::array<int, 3> kReadyRowWorth = {14, 8, 2};
constexpr int kWinningCellWorth = 14;

template <size_t Words>
std::array<uint64_t, Words> common(std::array<uint64_t, Words> cells, const std::array<uint64_t, Words>& others) {
  for (size_t word = 0; word < Words; ++word) cells[word] &= others[word];
  return cells;
}

}  // namespace

// `Line` is the row's length where that is a common one, else 0.
template <class Board>
template <int Line>
Prospects Surveyor<Board>::survey(const Cells& own, const Cells& filled, const Cells& playable) const {
  const int line = Line > 0 ? Line : line_;
  std::array<Cells, 3> once{};  // the cells of rows that are 1, 2 or 3 short
  std::array<Cells, 3> twice{};
  int score = 0;

  for (const Windows& windows : layout_.windows()) {
    if (filled[windows.needs] == 0) break;
    uint64_t open = windows.starts;
    uint64_t ready = ~uint64_t{0};
    uint64_t begun = 0;
    std::array<uint64_t, 4> short_by = {~uint64_t{0}};
#pragma GCC unroll 5
    for (int i = 0; i < line; ++i) {
      const int word = own.size() == 1 ? 0 : windows.word + i * windows.climb;
      const uint64_t mine = std::rotr(own[word], i * windows.stride);
      open &= mine | ~std::rotr(filled[word], i * windows.stride);
      ready &= mine | std::rotr(playable[word], i * windows.stride);
      begun |= mine;
      short_by = {short_by[0] & mine, (short_by[1] & mine) | (short_by[0] & ~mine),
                  (short_by[2] & mine) | (short_by[1] & ~mine), (short_by[3] & mine) | (short_by[2] & ~mine)};
    }
#pragma GCC unroll 3
    for (int kind = 0; kind < 3; ++kind) {
      const uint64_t rows = short_by[kind + 1] & open & begun;
      if (rows == 0) continue;
      score += kRowWorth[kind] * count_bits(rows) + kReadyRowWorth[kind] * count_bits(rows & ready);
#pragma GCC unroll 5
      for (int i = 0; i < line; ++i) {
        const int word = own.size() == 1 ? 0 : windows.word + i * windows.climb;
        const uint64_t cells = std::rotl(rows, i * windows.stride);
        twice[kind][word] |= once[kind][word] & cells;
        once[kind][word] |= cells;
      }
    }
  }

  for (size_t word = 0; word < own.size(); ++word)
    score += kWinningCellWorth * count_bits(once[0][word] & ~filled[word]);
  const auto now = [&](const Cells& cells) { return layout_.slots_of(common(cells, playable)); };
  return {.score = score,
          .wins = now(once[0]),
          .underlies = layout_.slots_of(common(once[0], layout_.above(playable))),
          .threatens = now(once[1]),
          .forks = now(twice[1]),
          .builds = now(once[2]),
          .builds_twice = now(twice[2]),
          .busy = layout_.slots_of(common(once[0], own)) | layout_.slots_of(common(once[1], own))};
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

  EveryonesProspects all;
  for (int player = 0; player < players_; ++player) {
    const Cells& own = layout_.owned(cubes, player);
    if (line_ == 4) {
      all[player] = survey<4>(own, filled, playable);
    } else {
      all[player] = line_ == 5 ? survey<5>(own, filled, playable) : survey<0>(own, filled, playable);
    }
  }
  return all;
}

template class Surveyor<PackedBoard>;
template class Surveyor<StackedBoard>;

}  // namespace playout::cubes
