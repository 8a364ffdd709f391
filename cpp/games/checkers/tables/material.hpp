// Positions as the tables see them: from the mover's side, sorted by the pieces that are left.
#pragma once

#include <string>
#include <vector>

#include "base/text.hpp"
#include "games/checkers/board.hpp"

namespace playout::checkers {

inline constexpr int kMaxTablePieces = 5;  // in a table of distances
inline constexpr int kMaxWdlPieces = 6;    // in a win-draw-loss table

struct Material {
  int men = 0;
  int kings = 0;
  int enemy_men = 0;
  int enemy_kings = 0;

  static Material of(const Position& position) {
    const uint32_t crowned = position.kings;
    return {count_bits(position.own() & ~crowned), count_bits(position.own() & crowned),
            count_bits(position.enemy() & ~crowned), count_bits(position.enemy() & crowned)};
  }

  // A side has at most all pieces but one.
  static constexpr int kSideIds = kMaxWdlPieces * (kMaxWdlPieces + 1) / 2;
  static constexpr int kIds = kSideIds * kSideIds;
  int id() const {
    const auto side = [](int pieces, int its_men) { return pieces * (pieces + 1) / 2 + its_men; };
    assert(std::max(men + kings, enemy_men + enemy_kings) < kMaxWdlPieces);
    return side(men + kings, men) * kSideIds + side(enemy_men + enemy_kings, enemy_men);
  }

  int pieces() const { return men + kings + enemy_men + enemy_kings; }
  // With the other side to move.
  Material turned() const { return {enemy_men, enemy_kings, men, kings}; }

  // Whether play could lead from here to `other`, with either side to move.
  bool leads_to(Material other) const {
    const auto covers = [&](Material later) {
      return later.men <= men && later.men + later.kings <= men + kings && later.enemy_men <= enemy_men &&
             later.enemy_men + later.enemy_kings <= enemy_men + enemy_kings;
    };
    return covers(other) || covers(other.turned());
  }

  // The mover's pieces first: "KKM-K" is two kings and a man against a king.
  std::string name() const {
    return cat(std::string(kings, 'K'), std::string(men, 'M'), '-', std::string(enemy_kings, 'K'),
               std::string(enemy_men, 'M'));
  }

  bool operator==(const Material&) const = default;
};

// Those in which both sides have a piece, each after all that a capture or a crowning leads to.
inline std::vector<Material> materials_up_to(int most_pieces) {
  std::vector<Material> all;
  for (int pieces = 2; pieces <= most_pieces; ++pieces) {
    for (int all_men = 0; all_men <= pieces; ++all_men) {
      for (int own = pieces - 1; own >= 1; --own) {
        for (int men = 0; men <= std::min(own, all_men); ++men) {
          const int enemy_kings = pieces - own - (all_men - men);
          if (enemy_kings >= 0) all.push_back({men, own - men, all_men - men, enemy_kings});
        }
      }
    }
  }
  return all;
}

// The squares after half a turn of the board, which takes square s to 7 - s.
constexpr uint32_t turn(uint32_t squares) {
  squares = (squares >> 1 & 0x55555555) | (squares & 0x55555555) << 1;
  squares = (squares >> 2 & 0x33333333) | (squares & 0x33333333) << 2;
  squares = (squares >> 4 & 0x0f0f0f0f) | (squares & 0x0f0f0f0f) << 4;
  return std::rotl(__builtin_bswap32(squares), 8);
}
static_assert(turn(bit32(square_at(2, 0))) == bit32(square_at(5, 7)));

// A position in which the mover plays up the board.
struct Placement {
  uint32_t men = 0;
  uint32_t kings = 0;
  uint32_t enemy_men = 0;
  uint32_t enemy_kings = 0;

  static Placement of(const Position& position) {
    const auto [white, black] = position.pieces.values;
    const uint32_t crowned = position.kings;
    const Placement for_white{white & ~crowned, white & crowned, black & ~crowned, black & crowned};
    return position.side == kWhite ? for_white : for_white.turned();
  }

  // The same board with the other side to move.
  Placement turned() const { return {turn(enemy_men), turn(enemy_kings), turn(men), turn(kings)}; }
  Position position() const { return {.pieces = {men | kings, enemy_men | enemy_kings}, .kings = kings | enemy_kings}; }
};

}  // namespace playout::checkers
