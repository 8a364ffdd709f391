#include "games/points/notation.hpp"

#include <algorithm>

namespace playout::points {
namespace {

uint32_t every_point(const Figure& figure) {
  return static_cast<uint32_t>(low_bits(static_cast<int>(figure.points.size())));
}

int parse_point(const Figure& figure, std::string_view text) {
  const auto coordinates = parse_coordinates(text);
  const auto found = coordinates ? std::ranges::find(figure.points, *coordinates) : figure.points.end();
  if (found == figure.points.end()) {
    throw NotationError(
        cat(quote(text), " is not a point; the points are ", join(point_names(figure, every_point(figure)), " ")));
  }
  return static_cast<int>(found - figure.points.begin());
}

void check_cube_counts(const Rules& rules, const Position& position) {
  const Figure& figure = rules.figure();
  for (const int player : {0, 1}) {
    const int count = count_bits(position.cubes[player]);
    const int least = count_bits(figure.start[player]);
    const int most = least + figure.cubes_to_place;
    if (count < least || count > most) {
      throw NotationError(cat("player ", player, " has ", counted(count, "cube"), ", but the game gives them ", most));
    }
  }
  if (figure.slides || rules.result(position).over()) return;
  for (const int player : {0, 1}) {
    const int turns_left = (count_bits(rules.vacant(position)) + (player == position.mover ? 1 : 0)) / 2;
    if (rules.in_hand(position, player) < turns_left) {
      throw NotationError(cat("player ", player, " has had too many turns, and would run out of cubes"));
    }
  }
}

}  // namespace

Strings point_names(const Figure& figure, uint32_t points) {
  Strings names;
  for (const int point : Bits(points)) names.push_back(figure.points[point].name());
  std::ranges::sort(names);
  return names;
}

Strings edge_names(const Figure& figure) {
  Strings names;
  for (const int point : Bits(every_point(figure))) {
    const std::string name = figure.points[point].name();
    for (const std::string& other : point_names(figure, figure.neighbours[point])) {
      if (name < other) names.push_back(cat(name, '-', other));
    }
  }
  std::ranges::sort(names);
  return names;
}

std::array<uint32_t, 2> parse_cubes(const Figure& figure, const Strings& parts) {
  std::array<uint32_t, 2> cubes{};
  for (const int player : {0, 1}) {
    for (const std::string& name : words(parts[player])) {
      const uint32_t point = bit32(parse_point(figure, name));
      if (((cubes[0] | cubes[1]) & point) != 0) throw NotationError(cat("two cubes stand on ", name));
      cubes[player] |= point;
    }
  }
  return cubes;
}

std::string move_text(const Rules& rules, const Position& /*unused*/, Move move) {
  const auto& points = rules.figure().points;
  if (move.from == Move::kHand) return points[move.to].name();
  return cat(points[move.from].name(), '-', points[move.to].name());
}

Move parse_move(const Rules& rules, const Position& position, std::string_view text) {
  const Figure& figure = rules.figure();
  const Strings names = split_places(text);
  if (names.size() > 2) throw NotationError("a move is a point (b2) or two points (b2-c3)");
  const int from = parse_point(figure, names.front());
  const int to = parse_point(figure, names.back());

  if (rules.places(position) != (names.size() == 1)) {
    if (!figure.slides) throw IllegalMoveError("cubes do not move in this game");
    throw IllegalMoveError(rules.places(position) ? "a cube is still to be placed, so none may slide"
                                                  : "all cubes are placed, so one must slide, as in b2-c3");
  }
  if (names.size() == 2 && !has_bit(position.cubes[position.mover], from)) {
    throw IllegalMoveError(cat("player ", position.mover, " has no cube on ", names.front()));
  }
  if (!has_bit(rules.vacant(position), to)) throw IllegalMoveError(cat(names.back(), " is taken"));
  if (names.size() == 1) return Move::place(to);
  if (!has_bit(figure.neighbours[from], to)) {
    throw IllegalMoveError(cat("no edge joins ", names.front(), " and ", names.back()));
  }
  return Move::slide(from, to);
}

std::string position_text(const Rules& rules, const Position& position) {
  const auto part = [&](int player) { return join(point_names(rules.figure(), position.cubes[player]), " "); };
  return SlashedPosition{{part(0), part(1)}, position.mover, position.slides}.text();
}

Position parse_position(const Rules& rules, std::string_view text, Dice /*unused*/) {
  const auto fields = SlashedPosition::parse(text, 2, rules.figure().draw_after);
  const Position position{parse_cubes(rules.figure(), fields.parts), static_cast<uint16_t>(fields.draw_counter),
                          static_cast<uint8_t>(fields.mover)};
  check_cube_counts(rules, position);
  if (count_bits(rules.result(position).winners) > 1) throw NotationError("both players have a row");
  assert(rules.is_ok(position));
  return position;
}

View view_of(const Rules& rules, const Position& position, std::optional<int> /*unused*/) {
  const Figure& figure = rules.figure();
  Strings points;
  for (const Coordinates& point : figure.points) points.push_back(point.name());
  uint32_t winning = 0;
  for (const uint32_t row : kRows) {
    for (const uint32_t cubes : position.cubes) winning |= figure.rows_win && (cubes & row) == row ? row : 0;
  }
  return {"points",
          {{"points", points},
           {"edges", edge_names(figure)},
           {"cubes", std::vector{point_names(figure, position.cubes[0]), point_names(figure, position.cubes[1])}},
           {"in_hand", std::vector{rules.in_hand(position, 0), rules.in_hand(position, 1)}},
           {"winning_row", point_names(figure, winning)},
           {"draw_counter", int{position.slides}}}};
}

}  // namespace playout::points
