// Moves as text, and the reason why a typed move is not legal.
#include <algorithm>
#include <functional>

#include "games/checkers/notation.hpp"
#include "games/checkers/paths.hpp"

namespace playout::checkers {
namespace {

struct Route {
  Move move;
  std::vector<Square> squares;  // the start, then every landing square

  bool captures() const { return move.captured != 0; }
};

struct TypedMove {
  std::vector<Square> squares;
  bool marked_as_capture = false;

  bool fits(const Route& route) const {
    return route.squares == squares ||
           (squares.size() == 2 && route.move.from == squares[0] && route.move.to == squares[1]);
  }
};

// Every quiet move and finished capture path of one piece, whatever its priority.
std::vector<Route> routes_from(const Variant& variant, const Position& position, Square from) {
  std::vector<Route> routes;
  MoveList quiet;
  add_quiet_moves(variant, position, quiet);
  for (const Move& move : quiet) {
    if (move.from == from) routes.push_back({move, {from, move.to}});
  }
  PathWalker(variant, position, [&](Move move, std::span<const Square> path) {
    std::vector<Square> squares(path.size() + 1, from);
    std::ranges::copy(path, squares.begin() + 1);
    routes.push_back({move, squares});
  }).walk(bit32(from));
  return routes;
}

TypedMove parse_typed(std::string_view text) {
  const std::string folded = fold(text);
  TypedMove typed{{}, folded.find_first_of("x:") != std::string::npos};
  for (const std::string& piece : split(folded, "-x:")) {
    if (piece.empty()) throw NotationError("a square is missing; moves look like c3-d4 or 15x24x31");
    for (std::string word : words(piece)) {
      // Named squares need no separator: c3d4.
      for (; word.size() > 2 && parse_coordinates(word.substr(0, 2)); word.erase(0, 2)) {
        typed.squares.push_back(parse_square(word.substr(0, 2)));
      }
      typed.squares.push_back(parse_square(word));
    }
  }
  if (typed.squares.size() < 2) throw NotationError("a move names at least two squares, as in c3-d4 or 15x24x31");
  return typed;
}

std::string piece_name(const Variant& variant, const Position& position, Square square) {
  return cat(has_bit(position.kings, square) ? "the king on " : "the man on ", square_name(variant, square));
}

std::string why_illegal(const Rules& rules, const Position& position, const TypedMove& typed,
                        const std::vector<Route>& routes) {
  const Variant& variant = rules.variant();
  const Square from = typed.squares.front();
  const Square to = typed.squares.back();
  const std::string piece = piece_name(variant, position, from);

  const auto fitting = std::ranges::find_if(routes, [&](const Route& route) { return typed.fits(route); });
  if (fitting != routes.end()) {
    MoveList owed;
    rules.generate(position, owed);
    std::string duty = piece_name(variant, position, owed[0].from) + " must capture";
    if (!fitting->captures()) return duty;
    if (variant.priority == Priority::kKingFirst) return duty + ", since a king captures before a man";
    return cat(duty, ' ', count_bits(owed[0].captured), " pieces, the most that can be taken");
  }
  for (const Route& route : routes) {
    if (route.squares.size() > typed.squares.size() &&
        std::ranges::mismatch(typed.squares, route.squares).in1 == typed.squares.end()) {
      return cat(piece, " must finish its capture, as in ", move_text(rules, position, route.move));
    }
  }
  if (to != from && !has_bit(position.vacant(), to)) return square_name(variant, to) + " is taken";
  Strings others;
  MoveList legal;
  rules.generate(position, legal);
  for (const Move& move : legal) {
    if (move.from == from && others.size() < 8) others.push_back(move_text(rules, position, move));
  }
  return cat(piece, " can't move that way", others.empty() ? "" : "; it can play " + join(others, ", "));
}

}  // namespace

std::string move_text(const Rules& rules, const Position& position, Move move) {
  const Variant& variant = rules.variant();
  if (move.captured == 0) return cat(square_name(variant, move.from), '-', square_name(variant, move.to));
  std::string best;
  for (const Route& route : routes_from(variant, position, move.from)) {
    if (route.move != move) continue;
    Strings names;
    for (const Square square : route.squares) names.push_back(square_name(variant, square));
    // The least text, so that output does not depend on the order of generation.
    if (const std::string text = join(names, "x"); best.empty() || text < best) best = text;
  }
  return best;
}

Move choose_move(const Rules& rules, const Position& position, const MoveList& allowed, std::string_view text) {
  const TypedMove typed = parse_typed(text);
  const Square from = typed.squares.front();
  if (!has_bit(position.own(), from)) {
    throw IllegalMoveError(cat(kSeatNames[position.side], " has no piece on ", square_name(rules.variant(), from)));
  }
  const std::vector<Route> routes = routes_from(rules.variant(), position, from);
  std::vector<Route> fitting;
  for (const Route& route : routes) {
    if (typed.fits(route) && std::ranges::find(allowed, route.move) != allowed.end()) fitting.push_back(route);
  }
  if (fitting.empty()) throw IllegalMoveError(why_illegal(rules, position, typed, routes));

  const auto prefer = [&](const auto& wanted) {
    if (std::ranges::any_of(fitting, wanted)) std::erase_if(fitting, std::not_fn(wanted));
  };
  prefer([&](const Route& route) { return route.captures() == typed.marked_as_capture; });
  prefer([&](const Route& route) { return route.squares == typed.squares; });

  Strings meanings;
  for (const Move& move : allowed) {
    if (std::ranges::find(fitting, move, &Route::move) != fitting.end())
      meanings.push_back(move_text(rules, position, move));
  }
  if (meanings.size() > 1) throw AmbiguousMoveError("it could be " + join(meanings, " or "));
  return fitting.front().move;
}

Move parse_move(const Rules& rules, const Position& position, std::string_view text) {
  MoveList legal;
  rules.generate(position, legal);
  return choose_move(rules, position, legal, text);
}

}  // namespace playout::checkers
