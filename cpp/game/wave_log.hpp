// The actions of a wave. They arrive ply by ply, and leave game by game.
#pragma once

#include <algorithm>

#include "base/lanes/lanes.hpp"
#include "game/recording.hpp"

PLAYOUT_LANES_BEGIN
namespace playout::PLAYOUT_ISA {

// A page holds eight plies of each lane in use, which come to 16 bytes of that lane's game. No game may change its lane
// within a page.
class WaveLog {
 public:
  static constexpr int kPagePlies = 8;

  // How a game ended, in one word.
  static constexpr uint32_t ending(Result result, int plies) {
    assert(plies >= 0 && plies < 1 << (32 - kLengthShift));
    return static_cast<uint32_t>(plies) << kLengthShift | static_cast<uint32_t>(result.outcome) << kMaxPlayers |
           result.winners;
  }

  void begin(int games) {
    pages_.clear();
    endings_.resize(games);
    used_ = 0;
  }

  int plies() const { return kPagePlies * static_cast<int>(pages_.size()); }

  // The first `span` lanes hold these `games`.
  void add_page(const uint32_t* games, int span) {
    const size_t start = used_;
    pages_.push_back({start, span});
    used_ += static_cast<size_t>(kRows) * ((span + kLanes - 1) / kLanes * kLanes);
    if (used_ > words_.size()) words_.resize(used_);
    for (int at = 0; at < span; at += kLanes) store(&words_[start + row(at, kGameRow)], load(games + at));
  }

  // One ply of a page.
  struct Line {
    uint32_t* words;
    int shift;

    void write(int at, Lanes actions) const {
      const uint32_t half = 0xffffU << shift;
      store(words + row(at, 0), (load(words + row(at, 0)) & ~half) | (actions << shift & half));
    }
    void write(int at, int lane, int action) const {
      uint32_t& word = words[row(at, 0) + lane];
      word = (word & ~(0xffffU << shift)) | static_cast<uint32_t>(action) << shift;
    }
  };
  Line line(int ply) { return {&words_[pages_[ply / kPagePlies].start + row(0, ply % kPagePlies / 2)], ply % 2 * 16}; }

  void set_endings(const uint32_t* games, const uint32_t* endings, int span) {
    for (int lane = 0; lane < span; ++lane) endings_[games[lane]] = endings[lane];
  }

  void append_to(Recording& recording) const {
    const size_t first = recording.winners.size();
    const size_t games = endings_.size();
    recording.offsets.resize(first + games + 1);
    recording.winners.resize(first + games);
    recording.outcomes.resize(first + games);
    int64_t* const offsets = &recording.offsets[first];
    uint8_t* const winners = &recording.winners[first];
    uint8_t* const outcomes = &recording.outcomes[first];
    int64_t end = offsets[0];
    for (size_t game = 0; const uint32_t ending : endings_) {
      winners[game] = ending & low_bits(kMaxPlayers);
      outcomes[game] = (ending & low_bits(kLengthShift)) >> kMaxPlayers;
      offsets[++game] = end += ending >> kLengthShift;
    }
    // Eight actions are written at a time, so a game spills into the first eight plies of those after it. These are
    // written last, and in order.
    recording.actions.resize(end + kPagePlies);
    for (int page = static_cast<int>(pages_.size()) - 1; page >= 0; --page)
      copy_page(page, offsets, recording.actions.data());
    recording.actions.resize(end);
  }

 private:
  // Each vector of lanes has four rows of two plies, and a row that says which games they are.
  static constexpr int kGameRow = kPagePlies / 2;
  static constexpr int kRows = kGameRow + 1;
  static constexpr int kLengthShift = kMaxPlayers + 4;
  static_assert(kOutcomeNames.size() <= 16);

  struct Page {
    size_t start;
    int span;
  };

  static size_t row(int at, int number) {
    return static_cast<size_t>(at) * kRows + static_cast<size_t>(number) * kLanes;
  }

  // Two rounds of zipping transpose four by four words.
  using Quad = uint32_t __attribute__((vector_size(16)));
  template <int k>
  static Quad zip(Quad a, Quad b) {
    return __builtin_shufflevector(a, b, k, k + 4, k + 1, k + 5);
  }

  void copy_page(int page, const int64_t* offsets, std::int16_t* actions) const {
    const auto [start, span] = pages_[page];
    const int64_t first_ply = int64_t{page} * kPagePlies;
    for (int at = 0; at < span; at += 4) {
      const uint32_t* const words = &words_[start + row(at - at % kLanes, 0) + at % kLanes];
      const auto pair = [&](int number) { return load<Quad>(words + row(0, number)); };
      const Quad even_low = zip<0>(pair(0), pair(2));
      const Quad even_high = zip<2>(pair(0), pair(2));
      const Quad odd_low = zip<0>(pair(1), pair(3));
      const Quad odd_high = zip<2>(pair(1), pair(3));
      // NOLINTNEXTLINE(modernize-avoid-c-arrays): std::array drops vector alignment
      const Quad plies[] = {zip<0>(even_low, odd_low), zip<2>(even_low, odd_low), zip<0>(even_high, odd_high),
                            zip<2>(even_high, odd_high)};
#pragma GCC unroll 4
      for (int lane = 0; lane < 4; ++lane) {
        if (at + lane == span) break;
        const uint32_t game = words[row(0, kGameRow) + lane];
        std::memcpy(actions + std::min(offsets[game] + first_ply, offsets[game + 1]), &plies[lane], sizeof(Quad));
      }
    }
  }

  std::vector<uint32_t> words_;
  size_t used_ = 0;
  std::vector<Page> pages_;
  std::vector<uint32_t> endings_;
};

}  // namespace playout::PLAYOUT_ISA
PLAYOUT_LANES_END
