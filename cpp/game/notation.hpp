// What the API needs from a game besides its rules: its text, and a readable view.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "base/errors.hpp"
#include "base/text.hpp"
#include "game/rules.hpp"

namespace playout {

// The fields of one of Python's view classes.
using ViewField = std::variant<std::monostate, bool, int, std::string, std::vector<int>, Strings, std::vector<Strings>>;
struct View {
  std::string kind;
  std::map<std::string, ViewField> fields;
};

// These are free functions in the game's namespace. Their errors give the reason alone; the caller adds the
// text and the position.
template <class R>
concept HasNotation = GameRules<R> && requires(const R& rules, PositionOf<R> position, MoveOf<R> move,
                                               std::string_view text, Dice dice, std::optional<int> viewer) {
  { move_text(rules, position, move) } -> std::same_as<std::string>;
  { parse_move(rules, position, text) } -> std::same_as<MoveOf<R>>;
  { position_text(rules, position) } -> std::same_as<std::string>;
  { parse_position(rules, text, dice) } -> std::same_as<PositionOf<R>>;
  // Without a viewer, what everyone knows.
  { view_of(rules, position, viewer) } -> std::same_as<View>;
};

// A square as in chess, counted from 0: a1 is {0, 0}.
struct Coordinates {
  int file = 0;
  int rank = 0;

  std::string name() const { return cat(static_cast<char>('a' + file), rank + 1); }
  bool operator==(const Coordinates&) const = default;
};

// Takes folded text from a1 to h8.
inline std::optional<Coordinates> parse_coordinates(std::string_view text) {
  if (text.size() != 2 || text[0] < 'a' || text[0] > 'h' || text[1] < '1' || text[1] > '8') return std::nullopt;
  return Coordinates{text[0] - 'a', text[1] - '1'};
}

// The places that a move names. Two of them need no dash: "a1-b2", "a1 b2" and "a1b2" agree.
inline Strings split_places(std::string_view move) {
  constexpr std::string_view kFiles = "abcdefgh";
  const std::string typed = compact(move);
  const size_t second = typed.find_first_of(kFiles, 1);
  const bool joined = typed.find_first_not_of("abcdefgh12345678.") == std::string::npos &&
                      typed.find_first_of(kFiles) == 0 && second == typed.find_last_of(kFiles);
  return joined ? Strings{typed.substr(0, second), typed.substr(second)} : split(typed, "-");
}

// A number in a position; `what` names it in the error.
inline int parse_field(std::string_view text, std::string_view what, int least, int most) {
  const auto value = parse_unsigned(text);
  if (!value || *value < static_cast<uint64_t>(least) || *value > static_cast<uint64_t>(most)) {
    throw NotationError(cat(what, " must be a number from ", least, " to ", most, ", not ", quote(text)));
  }
  return static_cast<int>(*value);
}

// The form that the board games share: each player's part, the mover, and the draw counter unless it is 0.
struct SlashedPosition {
  Strings parts;
  int mover = 0;
  int draw_counter = 0;

  static SlashedPosition parse(std::string_view text, int players, int draw_after) {
    Strings fields = split(fold(text), "/");
    const int extra = static_cast<int>(fields.size()) - players;
    if (extra != 1 && extra != 2) {
      throw NotationError(cat("expected the cubes of each of ", players, " players and then who moves, ",
                              "separated by '/', as in '", std::string(players, '/'), "0'"));
    }
    const int mover = parse_field(fields[players], "the player to move", 0, players - 1);
    const int counter = extra == 2 ? parse_field(fields.back(), "the draw counter", 0, draw_after) : 0;
    fields.resize(players);
    return {fields, mover, counter};
  }

  std::string text() const {
    return cat(join(parts, "/"), '/', mover, draw_counter == 0 ? "" : cat('/', draw_counter));
  }
};

}  // namespace playout
