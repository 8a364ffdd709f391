#include "games/cubes/notation.hpp"

#include <algorithm>
#include <set>

namespace playout::cubes {
namespace {

constexpr int kEmpty = -1;

std::string column_name(const Shape& shape, int column) {
  const std::string name = Coordinates{column % shape.width, column / shape.width}.name();
  return shape.depth == 1 ? name.substr(0, 1) : name;
}

std::string cell_name(const Shape& shape, int cell) {
  return cat(column_name(shape, cell % shape.columns()), '.', cell / shape.columns() + 1);
}

std::string slot_name(const Shape& shape, int slot) {
  return shape.gravity ? column_name(shape, slot) : cell_name(shape, slot);
}

int parse_column(const Shape& shape, std::string_view text) {
  std::string name(text);
  if (shape.depth == 1 && name.size() == 1) {
    if (name[0] >= '1' && name[0] <= '8') name[0] = static_cast<char>(name[0] - '1' + 'a');
    name += '1';
  }
  const auto square = parse_coordinates(name);
  if (!square || square->file >= shape.width || square->rank >= shape.depth) {
    throw NotationError(cat(quote(text), " is not a column; they run from ", column_name(shape, 0), " to ",
                            column_name(shape, shape.columns() - 1)));
  }
  return square->file + square->rank * shape.width;
}

int parse_cell(const Shape& shape, std::string_view text) {
  const Strings parts = split(text, ".");
  const int column = parse_column(shape, parts.front());
  if (parts.size() == 1 && shape.height == 1) return column;
  if (parts.size() != 2) {
    throw NotationError(cat("a cell is a column and a level, as in ", cell_name(shape, column), ", not ", quote(text)));
  }
  return column + (parse_field(parts.back(), "a level", 1, shape.height) - 1) * shape.columns();
}

int parse_slot(const Shape& shape, std::string_view text) {
  return shape.gravity ? parse_column(shape, text) : parse_cell(shape, text);
}

// The owner of each cell.
template <class Board>
std::vector<int> owners_of(const Rules<Board>& rules, const PositionOf<Rules<Board>>& position) {
  std::vector<int> owners(rules.shape().cells(), kEmpty);
  for (int cell = 0; cell < rules.shape().cells(); ++cell) {
    for (int player = 0; player < rules.num_players(); ++player) {
      if (rules.board().owns(position.cubes, player, cell)) owners[cell] = player;
    }
  }
  return owners;
}

std::vector<int> parse_owners(const Shape& shape, const Strings& parts) {
  std::vector<int> owners(shape.cells(), kEmpty);
  for (int player = 0; player < shape.players; ++player) {
    const Strings names = words(parts[player]);
    if (std::ssize(names) > shape.cubes) {
      throw NotationError(
          cat("player ", player, " has ", names.size(), " cubes, but the game gives them ", shape.cubes));
    }
    for (const std::string& name : names) {
      int& owner = owners[parse_cell(shape, name)];
      if (owner != kEmpty) throw NotationError(cat("two cubes stand on ", name));
      owner = player;
    }
  }
  for (int cell = shape.columns(); shape.gravity && cell < shape.cells(); ++cell) {
    if (owners[cell] != kEmpty && owners[cell - shape.columns()] == kEmpty) {
      throw NotationError(cat("the cube on ", cell_name(shape, cell), " has nothing under it"));
    }
  }
  return owners;
}

std::vector<int> winning_cells(const Shape& shape, const std::vector<int>& owners) {
  std::set<int> cells;
  for (const std::vector<int>& row : every_row(shape)) {
    const int owner = owners[row.front()];
    if (owner != kEmpty && std::ranges::all_of(row, [&](int cell) { return owners[cell] == owner; })) {
      cells.insert(row.begin(), row.end());
    }
  }
  return {cells.begin(), cells.end()};
}

// The columns that were played, in order, as in 4453.
template <class Board>
PositionOf<Rules<Board>> play_columns(const Rules<Board>& rules, std::string_view digits) {
  auto position = rules.start({});
  for (size_t ply = 0; ply < digits.size(); ++ply) {
    try {
      if (rules.result(position).over()) throw NotationError("the game is over");
      rules.apply(position, parse_move(rules, position, digits.substr(ply, 1)));
    } catch (const Error& error) {
      throw NotationError(cat("move ", ply + 1, ": ", error.what()));
    }
  }
  return position;
}

}  // namespace

template <class Board>
std::string move_text(const Rules<Board>& rules, const PositionOf<Rules<Board>>& /*unused*/, Move move) {
  if (move == Move::pass()) return "pass";
  const std::string to = slot_name(rules.shape(), move.to);
  return move.from == Move::kNowhere ? to : cat(slot_name(rules.shape(), move.from), '-', to);
}

template <class Board>
Move parse_move(const Rules<Board>& rules, const PositionOf<Rules<Board>>& position, std::string_view text) {
  const Shape& shape = rules.shape();
  const std::string typed = compact(text);
  if (typed == "pass") {
    if (!rules.places(position) && rules.shiftable(position) == 0) return Move::pass();
    throw IllegalMoveError("only a player who can neither place nor shift may pass");
  }
  const Strings names = split_places(typed);
  if (names.size() > 2) throw NotationError("a move is one place, two places joined by '-', or 'pass'");
  const int from = parse_slot(shape, names.front());
  const int to = parse_slot(shape, names.back());

  if (rules.places(position) != (names.size() == 1)) {
    throw IllegalMoveError(rules.places(position) ? "a cube is still to be placed, so none may shift"
                                                  : "all cubes are placed, so one must shift, as in a1-b1");
  }
  if (names.size() == 2 && !has_bit(rules.board().tops(position.cubes, position.mover), from)) {
    throw IllegalMoveError(
        cat("player ", position.mover, " has no cube ", shape.gravity ? "on top of " : "on ", slot_name(shape, from)));
  }
  if (names.size() == 2 && from == to) throw IllegalMoveError("a cube must shift to another place");
  if (!has_bit(rules.room(position), to)) {
    throw IllegalMoveError(cat(slot_name(shape, to), shape.gravity ? " is full" : " is taken"));
  }
  return names.size() == 1 ? Move::place(to) : Move::shift(from, to);
}

template <class Board>
std::string position_text(const Rules<Board>& rules, const PositionOf<Rules<Board>>& position) {
  std::vector<Strings> names(rules.num_players());
  const std::vector<int> owners = owners_of(rules, position);
  for (int cell = 0; cell < std::ssize(owners); ++cell) {
    if (owners[cell] != kEmpty) names[owners[cell]].push_back(cell_name(rules.shape(), cell));
  }
  SlashedPosition fields{{}, position.mover, position.shifts};
  for (Strings& own : names) {
    std::ranges::sort(own);
    fields.parts.push_back(join(own, " "));
  }
  return fields.text();
}

template <class Board>
PositionOf<Rules<Board>> parse_position(const Rules<Board>& rules, std::string_view text, Dice dice) {
  const Shape& shape = rules.shape();
  if (const std::string digits = compact(text);
      shape.depth == 1 && shape.gravity && !digits.empty() && digits.find_first_not_of("0123456789") == digits.npos)
    return play_columns(rules, digits);
  const auto fields = SlashedPosition::parse(text, shape.players, shape.can_shift() ? shape.draw_after : 0);
  const std::vector<int> owners = parse_owners(shape, fields.parts);

  auto position = rules.start(dice);
  position.mover = static_cast<uint8_t>(fields.mover);
  position.shifts = static_cast<uint16_t>(fields.draw_counter);
  for (int cell = 0; cell < shape.cells(); ++cell) {
    const int owner = owners[cell];
    if (owner == kEmpty) continue;
    --position.in_hand[owner];
    if (rules.board().drop(position.cubes, owner, cell % shape.slots())) position.winners |= bit32(owner);
  }
  if (count_bits(position.winners) > 1) throw NotationError("more than one player has a row");
  assert(rules.is_ok(position));

  if (shape.can_shift() || position.winners != 0) return position;
  const int vacant = static_cast<int>(std::ranges::count(owners, kEmpty));
  for (int player = 0; player < shape.players; ++player) {
    const int wait = seats_between(position.mover, player, shape.players);
    if (position.in_hand[player] < (vacant - wait + shape.players - 1) / shape.players) {
      throw NotationError(cat("player ", player, " has had too many turns, and would run out of cubes"));
    }
  }
  return position;
}

template <class Board>
View view_of(const Rules<Board>& rules, const PositionOf<Rules<Board>>& position, std::optional<int> /*unused*/) {
  const Shape& shape = rules.shape();
  const std::vector<int> owners = owners_of(rules, position);
  return {"cubes",
          {{"width", shape.width},
           {"depth", shape.depth},
           {"height", shape.height},
           {"owners", owners},
           {"in_hand", std::vector<int>(position.in_hand.begin(), position.in_hand.begin() + shape.players)},
           {"winning_row", position.winners == 0 ? std::vector<int>() : winning_cells(shape, owners)},
           {"draw_counter", int{position.shifts}}}};
}

template std::string move_text(const PackedRules&, const PackedRules::Position&, Move);
template Move parse_move(const PackedRules&, const PackedRules::Position&, std::string_view);
template std::string position_text(const PackedRules&, const PackedRules::Position&);
template PackedRules::Position parse_position(const PackedRules&, std::string_view, Dice);
template View view_of(const PackedRules&, const PackedRules::Position&, std::optional<int>);

template std::string move_text(const StackedRules&, const StackedRules::Position&, Move);
template Move parse_move(const StackedRules&, const StackedRules::Position&, std::string_view);
template std::string position_text(const StackedRules&, const StackedRules::Position&);
template StackedRules::Position parse_position(const StackedRules&, std::string_view, Dice);
template View view_of(const StackedRules&, const StackedRules::Position&, std::optional<int>);

}  // namespace playout::cubes
