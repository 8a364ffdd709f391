// The quiet moves that leave the opponent no capture, all found at once. `Word` is one set of squares or a vector
// of them, so nothing here compares or branches.
#pragma once

#include "games/checkers/board.hpp"

namespace playout::checkers {

// `Fly` says that there may be flying kings on the board.
template <class Word, bool Fly>
class Threats {
 public:
  // `black` is all ones where Black is to move.
  [[gnu::always_inline]] Threats(bool men_capture_backwards, const Word& own, const Word& enemy, const Word& kings,
                                 const Word& black)
      : own_(own), vacant_(~(own | enemy)) {
#pragma GCC unroll 4
    for (int direction = 0; direction < kDirections; ++direction) {
      Line& line = lines_[direction];
      const int back = opposite(direction);
      const Word attackers =
          men_capture_backwards ? enemy : enemy & (kings | (is_forward(direction, kWhite) ? black : ~black));
      line.swept = Fly ? step(slide(enemy & kings, vacant_, direction), direction) : Word{};
      line.attacked = step(attackers, direction) | line.swept;
      line.unbacked = step(vacant_, back);
      line.victims = own & line.attacked & line.unbacked;
      line.blocks = step(line.victims, direction) | (Fly ? slide(line.victims, vacant_, back) : Word{});
      line.screens = line.swept & step(slide(own & line.unbacked, vacant_, back), back);
      backers_ |= step(own & line.attacked, direction);
    }
  }

  // Keeps those of a direction's quiet targets after which no capture stands open.
  [[gnu::always_inline]] void keep_safe(int direction, Word& targets) const {
    const Line& chasing = lines_[direction];
    Word pinned = backers_;
    Word safe = ~lines_[opposite(direction)].attacked;
#pragma GCC unroll 4
    for (int other = 0; other < kDirections; ++other) {
      const Line& line = lines_[other];
      const bool crosses = other != direction && other != opposite(direction);
      if (other != direction) pinned |= line.screens;
      if (crosses) safe &= ~(line.attacked & line.unbacked);

      // A move meets one threat by fleeing or by blocking, and two that it crosses by doing both.
      const Word flees = reached(line.victims, direction);
      const Word second = line.victims & (line.victims - 1);
      safe &= if_empty(line.victims) | (if_empty(second) & (flees | line.blocks)) |
              (crosses ? if_empty(second & (second - 1)) & flees & line.blocks : Word{});
    }
    const Word still_chased = reached(own_ & chasing.swept, direction) & chasing.unbacked;
    targets &= safe & ~(reached(own_ & pinned, direction) | still_chased);
  }

 private:
  // The opponent's captures in one direction.
  struct Line {
    Word swept;     // by flying kings, up to the first piece
    Word attacked;  // by any piece
    Word unbacked;  // the next square is vacant
    Word victims;
    Word blocks;   // where a piece would save a victim
    Word screens;  // a piece here hides an unbacked one from a king
  };

  [[gnu::always_inline]] static Word if_empty(Word set) { return ((set | -set) >> 31) - 1; }

  // Includes every target of these pieces, and no target of another.
  [[gnu::always_inline]] Word reached(Word pieces, int direction) const {
    return Fly ? slide(pieces, vacant_, direction) : step(pieces, direction);
  }

  Word own_;
  Word vacant_;
  Word backers_{};  // a piece here stands behind an attacked one
  std::array<Line, kDirections> lines_;
};

}  // namespace playout::checkers
