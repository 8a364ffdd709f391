#include "games/cubes/family.hpp"

#include <algorithm>

namespace playout::cubes {
namespace {

Shape defaults_of(std::string_view name) {
  if (name == "connect_four") return {.width = 7, .depth = 1, .height = 6};
  if (name == "score_four") return {.width = 4, .depth = 4, .height = 4};
  if (name == "qubic") return {.width = 4, .depth = 4, .height = 4, .gravity = false};
  return {};
}

}  // namespace

Family::AnyRules Family::make(std::string_view name, OptionReader& options) {
  const bool preset = name != "tic_tac_toe_3d";
  Shape shape = defaults_of(name);
  shape.players = options.integer("players", shape.players, 2, kMaxCubePlayers, "how many play");
  shape.width = options.integer("width", shape.width, 1, kMaxSide, "columns from left to right");
  shape.depth = options.integer("depth", shape.depth, 1, kMaxSide, "columns from front to back");
  shape.height = options.integer("height", shape.height, 1, kMaxSide, "the cubes that a column holds");
  shape.line =
      options.integer("line", preset || shape.players > 2 ? 4 : 5, 2, kMaxSide,
                      preset ? "cubes in a winning row" : "cubes in a winning row; 4 with more than two players");
  const int enough = (shape.cells() + shape.players - 1) / shape.players;
  shape.cubes = options.integer("cubes", preset ? enough : shape.cubes, 1, 512,
                                preset ? "for each player; by default enough to fill the board" : "for each player");
  shape.gravity = options.flag("gravity", shape.gravity, "cubes land on top of their column");
  shape.draw_after = options.draw_after(shape.draw_after, "shifts and passes");
  options.finish();  // a mistyped option is the likelier cause of what follows

  const int longest = std::max({shape.width, shape.depth, shape.height});
  if (shape.line > longest) {
    options.refuse(cat("a line of ", shape.line, " does not fit a board whose longest side is ", longest,
                       "; set line, or a larger board"));
  }
  if (shape.cells() <= 64) return PackedRules(shape);
  if (!shape.gravity) options.refuse(cat("gravity=false needs at most 64 cells, not ", shape.cells()));
  return StackedRules(shape);
}

Facts Family::facts_of(const Shape& shape) {
  return {.seats = Seats::numbered(shape.players, kCubeMarks),
          .most_players = kMaxCubePlayers,
          .opening_plies = 2 * shape.players,
          .longest_game = shape.can_shift() ? shape.cubes * shape.players + shape.draw_after : shape.cells()};
}

}  // namespace playout::cubes
