// The 32 dark squares in one word, laid out so that a diagonal step is a rotation by 1 or by 7.
#pragma once

#include <array>

#include "base/bits.hpp"

namespace playout::checkers {

enum Colour : uint8_t { kWhite, kBlack };

// White's men move in the first two directions, Black's in the last two.
enum Direction : uint8_t { kUpRight, kUpLeft, kDownRight, kDownLeft };
inline constexpr int kDirections = 4;
inline constexpr std::array<int, kDirections> kRotation = {1, 7, 25, 31};

constexpr int opposite(int direction) { return 3 - direction; }
constexpr bool is_forward(int direction, int colour) { return direction / 2 == colour; }

constexpr int square_at(int file, int rank) { return ((file + rank) / 2 + 7 * ((rank - file) / 2)) & 31; }

// A square's number counts along the ranks: a1 is 0, g1 is 3, b2 is 4, h8 is 31.
inline constexpr auto kSquareOfNumber = [] {
  std::array<uint8_t, 32> squares{};
  for (int n = 0; n < 32; ++n) squares[n] = static_cast<uint8_t>(square_at(n % 4 * 2 + n / 4 % 2, n / 4));
  return squares;
}();

inline constexpr auto kNumberOfSquare = [] {
  std::array<uint8_t, 32> numbers{};
  for (int n = 0; n < 32; ++n) numbers[kSquareOfNumber[n]] = static_cast<uint8_t>(n);
  return numbers;
}();

constexpr int rank_of(int square) { return kNumberOfSquare[square] / 4; }
constexpr int file_of(int square) { return kNumberOfSquare[square] % 4 * 2 + rank_of(square) % 2; }

// The number that a square has for someone who sits on this colour's side.
constexpr int number_for(int colour, int square) { return kNumberOfSquare[square] ^ (31 * colour); }
constexpr int square_for(int colour, int number) { return kSquareOfNumber[number ^ (31 * colour)]; }

constexpr uint32_t squares_where(const auto& holds) {
  uint32_t squares = 0;
  for (int square = 0; square < 32; ++square) squares |= holds(file_of(square), rank_of(square)) ? bit32(square) : 0;
  return squares;
}

constexpr uint32_t ranks(int first, int last) {
  return squares_where([&](int /*file*/, int rank) { return rank >= first && rank <= last; });
}

inline constexpr std::array<uint32_t, 2> kCrowningRow = {ranks(7, 7), ranks(0, 0)};
inline constexpr std::array<uint32_t, 2> kStartingSquares = {ranks(0, 2), ranks(5, 7)};

// The squares that a step in each direction can end on.
inline constexpr std::array<uint32_t, kDirections> kReachable = {
    squares_where([](int file, int rank) { return file > 0 && rank > 0; }),
    squares_where([](int file, int rank) { return file < 7 && rank > 0; }),
    squares_where([](int file, int rank) { return file > 0 && rank < 7; }),
    squares_where([](int file, int rank) { return file < 7 && rank < 7; }),
};

constexpr uint32_t step(uint32_t squares, int direction) {
  return std::rotl(squares, kRotation[direction]) & kReachable[direction];
}

// The squares themselves, and all that they reach by crossing `open` squares (a Kogge-Stone fill).
constexpr uint32_t slide(uint32_t squares, uint32_t open, int direction) {
  open &= kReachable[direction];
  for (int distance = 1; distance <= 4; distance *= 2) {
    squares |= open & std::rotl(squares, distance * kRotation[direction]);
    open &= std::rotl(open, distance * kRotation[direction]);
  }
  return squares;
}

constexpr int direction_between(int from, int to) {
  return (rank_of(to) < rank_of(from) ? 2 : 0) + (file_of(to) < file_of(from) ? 1 : 0);
}

struct Position {
  std::array<uint32_t, 2> pieces{};  // by colour
  uint32_t kings = 0;
  uint16_t quiet = 0;  // plies since a capture or a man's move
  uint16_t side = kWhite;

  uint32_t own() const { return side == kWhite ? pieces[kWhite] : pieces[kBlack]; }
  uint32_t enemy() const { return side == kWhite ? pieces[kBlack] : pieces[kWhite]; }
  uint32_t vacant() const { return ~(pieces[kWhite] | pieces[kBlack]); }
  bool operator==(const Position&) const = default;
};

// A move is its ends and what it leaves behind. The path is not part of it.
struct Move {
  uint32_t captured;
  uint8_t from;
  uint8_t to;
  bool ends_as_king;

  static constexpr Move of(int from, int to, uint32_t captured, bool ends_as_king) {
    return {captured, static_cast<uint8_t>(from), static_cast<uint8_t>(to), ends_as_king};
  }
  bool operator==(const Move&) const = default;
};

}  // namespace playout::checkers
