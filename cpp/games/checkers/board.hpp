// The 32 dark squares in one word, laid out so that a diagonal step is a rotation by 1 or by 7.
#pragma once

#include <array>
#include <cassert>

#include "base/bits.hpp"

namespace playout::checkers {

// A colour is not a player: either may start. Rules::player_of and colour_of convert. Its width leaves Position
// without padding.
enum class Colour : uint16_t { kWhite, kBlack };  // NOLINT(performance-enum-size)
using enum Colour;

constexpr int index_of(Colour colour) { return static_cast<int>(colour); }
constexpr Colour operator~(Colour colour) { return static_cast<Colour>(index_of(colour) ^ 1); }

template <class T>
struct ByColour {
  std::array<T, 2> values;

  constexpr T& operator[](Colour colour) { return values[index_of(colour)]; }
  constexpr const T& operator[](Colour colour) const { return values[index_of(colour)]; }
  bool operator==(const ByColour&) const = default;
};

// The index of a square's bit. Actions and text number the squares in other orders, and those numbers are ints.
enum Square : uint8_t {};

constexpr Square square_of_bit(int index) { return static_cast<Square>(index & 31); }

// `for (Square square : Squares(set))`
struct Squares : Bits<uint32_t> {
  using Bits::Bits;
  constexpr Squares begin() const { return *this; }
  constexpr Square operator*() const { return static_cast<Square>(Bits::operator*()); }
};

inline constexpr int kMaxPieces = 12;  // of a colour

// White's men move in the first two directions, Black's in the last two.
enum Direction : uint8_t { kUpRight, kUpLeft, kDownRight, kDownLeft };
inline constexpr int kDirections = 4;
inline constexpr std::array<int, kDirections> kRotation = {1, 7, 25, 31};

constexpr int opposite(int direction) { return 3 - direction; }
constexpr bool is_forward(int direction, Colour colour) { return direction / 2 == index_of(colour); }

constexpr Square square_at(int file, int rank) {
  assert(file >= 0 && file < 8 && rank >= 0 && rank < 8 && (file + rank) % 2 == 0);
  return square_of_bit((file + rank) / 2 + 7 * ((rank - file) / 2));
}

// A square's number counts along the ranks: a1 is 0, g1 is 3, b2 is 4, h8 is 31.
inline constexpr auto kSquareOfNumber = [] {
  std::array<Square, 32> squares{};
  for (int n = 0; n < 32; ++n) squares[n] = square_at(n % 4 * 2 + n / 4 % 2, n / 4);
  return squares;
}();

inline constexpr auto kNumberOfSquare = [] {
  std::array<uint8_t, 32> numbers{};
  for (int n = 0; n < 32; ++n) numbers[kSquareOfNumber[n]] = static_cast<uint8_t>(n);
  return numbers;
}();

constexpr int rank_of(Square square) { return kNumberOfSquare[square] / 4; }
constexpr int file_of(Square square) { return kNumberOfSquare[square] % 4 * 2 + rank_of(square) % 2; }

// The number that a square has for someone who sits on this colour's side.
constexpr int number_for(Colour colour, Square square) { return kNumberOfSquare[square] ^ (31 * index_of(colour)); }
constexpr Square square_for(Colour colour, int number) { return kSquareOfNumber[number ^ (31 * index_of(colour))]; }
Square square_for(Colour, Square) = delete;

constexpr uint32_t squares_where(const auto& holds) {
  uint32_t squares = 0;
  for (const Square square : kSquareOfNumber) squares |= holds(file_of(square), rank_of(square)) ? bit32(square) : 0;
  return squares;
}

constexpr uint32_t ranks(int first, int last) {
  return squares_where([&](int /*file*/, int rank) { return rank >= first && rank <= last; });
}

inline constexpr ByColour<uint32_t> kCrowningRow = {ranks(7, 7), ranks(0, 0)};
inline constexpr ByColour<uint32_t> kStartingSquares = {ranks(0, 2), ranks(5, 7)};

// The squares that a step in each direction can end on.
inline constexpr std::array<uint32_t, kDirections> kReachable = {
    squares_where([](int file, int rank) { return file > 0 && rank > 0; }),
    squares_where([](int file, int rank) { return file < 7 && rank > 0; }),
    squares_where([](int file, int rank) { return file > 0 && rank < 7; }),
    squares_where([](int file, int rank) { return file < 7 && rank < 7; }),
};

// A `Word` is one set of squares, or a vector of them.
template <class Word>
[[gnu::always_inline]] constexpr Word rotate(Word squares, int places) {
  return squares << (places & 31) | squares >> (-places & 31);
}

template <class Word>
[[gnu::always_inline]] constexpr Word step(Word squares, int direction) {
  return rotate(squares, kRotation[direction]) & kReachable[direction];
}

// The squares themselves, and all that they reach by crossing `open` squares (a Kogge-Stone fill).
template <class Word>
[[gnu::always_inline]] constexpr Word slide(Word squares, Word open, int direction) {
  open &= kReachable[direction];
#pragma GCC unroll 3
  for (int distance = 1; distance <= 4; distance *= 2) {
    squares |= open & rotate(squares, distance * kRotation[direction]);
    open &= rotate(open, distance * kRotation[direction]);
  }
  return squares;
}

constexpr int direction_between(Square from, Square to) {
  return (rank_of(to) < rank_of(from) ? 2 : 0) + (file_of(to) < file_of(from) ? 1 : 0);
}

struct Position {
  ByColour<uint32_t> pieces{};
  uint32_t kings = 0;
  uint16_t draw_counter = 0;  // plies since a capture or a man's move
  Colour side = kWhite;       // to move

  uint32_t own() const { return side == kWhite ? pieces[kWhite] : pieces[kBlack]; }
  uint32_t enemy() const { return side == kWhite ? pieces[kBlack] : pieces[kWhite]; }
  uint32_t vacant() const { return ~(pieces[kWhite] | pieces[kBlack]); }
  bool operator==(const Position&) const = default;

  // What holds of every position that text or play can reach, for assertions.
  bool is_ok() const {
    const auto fits = [&](Colour colour) {
      return count_bits(pieces[colour]) <= kMaxPieces && (pieces[colour] & ~kings & kCrowningRow[colour]) == 0;
    };
    return (side == kWhite || side == kBlack) && fits(kWhite) && fits(kBlack) && (own() & enemy()) == 0 &&
           (kings & vacant()) == 0;
  }
};

// A move is its ends and what it leaves behind. The path is not part of it.
struct Move {
  uint32_t captured;
  Square from;
  Square to;
  bool ends_as_king;

  bool operator==(const Move&) const = default;
};

}  // namespace playout::checkers
