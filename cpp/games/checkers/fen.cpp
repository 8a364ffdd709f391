// Squares and positions as text.
#include <algorithm>

#include "games/checkers/notation.hpp"

namespace playout::checkers {
namespace {

// Square 1 is b8 and 29 is a1: the ranks run downwards and each still runs from the left.
int printed_number(Square square) { return (kNumberOfSquare[square] ^ 28) + 1; }
Square square_of_printed(int number) { return kSquareOfNumber[(number - 1) ^ 28]; }

// One item of a piece list: `c3`, `k18` or `21-32`.
void add_pieces(const Variant& variant, Position& position, Colour colour, std::string_view item) {
  const bool king = item.starts_with('k');
  if (king) item.remove_prefix(1);
  const Strings ends = split(item, "-");
  const int first = printed_number(parse_square(ends.front()));
  const int last = printed_number(parse_square(ends.back()));
  if (ends.size() > 2 || first > last || (ends.size() == 2 && !(parse_unsigned(ends[0]) && parse_unsigned(ends[1])))) {
    throw NotationError(cat("a range is two ascending square numbers, as in 21-32, not ", quote(item)));
  }
  for (int number = first; number <= last; ++number) {
    const Square square = square_of_printed(number);
    if (!has_bit(position.vacant(), square)) {
      throw NotationError(cat("two pieces stand on ", square_name(variant, square)));
    }
    if (!king && has_bit(kCrowningRow[colour], square)) {
      throw NotationError(
          cat("the ", kColourNames[colour], " man on ", square_name(variant, square), " stands on its crowning row"));
    }
    position.pieces[colour] |= bit32(square);
    position.kings |= king ? bit32(square) : 0;
  }
}

void add_side(const Variant& variant, Position& position, Colour colour, std::string_view list) {
  const Strings items = words(list);
  for (size_t i = 0; i < items.size(); ++i) {
    std::string item = items[i];
    // Spaces separate pieces, except after a K and around a dash.
    while (i + 1 < items.size() && (item == "k" || item.ends_with('-') || items[i + 1].starts_with('-'))) {
      item += items[++i];
    }
    add_pieces(variant, position, colour, item);
  }
  const int count = count_bits(position.pieces[colour]);
  if (count > kMaxPieces) {
    throw NotationError(cat(kColourNames[colour], " has ", count, " pieces, but a side has at most ", kMaxPieces));
  }
}

}  // namespace

std::string square_name(const Variant& variant, Square square) {
  return variant.numbered_squares ? cat(printed_number(square)) : Coordinates{file_of(square), rank_of(square)}.name();
}

Square parse_square(std::string_view text) {
  if (const auto square = parse_coordinates(text)) {
    if ((square->file + square->rank) % 2 != 0) throw NotationError(cat(text, " is a light square"));
    return square_at(square->file, square->rank);
  }
  const auto number = parse_unsigned(text);
  if (!number || *number < 1 || *number > 32) {
    throw NotationError(cat(quote(text), " is not a square; they are a1 to h8, or 1 to 32"));
  }
  return square_of_printed(static_cast<int>(*number));
}

Strings fen_fields(std::string_view text) {
  std::string fen = fold(text);
  if (const Strings parts = split(fen, "\""); parts.size() == 3) {
    const std::string wrapping = compact(parts[0] + parts[2]);
    if (wrapping.empty() || wrapping == "[fen]") fen = parts[1];
  }
  if (fen.ends_with('.')) fen.pop_back();
  return split(fen, ":");
}

std::vector<Square> in_text_order(const Variant& variant, uint32_t squares) {
  std::vector<Square> ordered;
  for (const Square square : Squares(squares)) ordered.push_back(square);
  std::ranges::sort(ordered, {}, [&](Square square) {
    return variant.numbered_squares ? printed_number(square) : file_of(square) * 8 + rank_of(square);
  });
  return ordered;
}

std::string position_text(const Rules& rules, const Position& position) {
  const auto list = [&](Colour colour) {
    Strings items;
    for (const Square square : in_text_order(rules.variant(), position.pieces[colour])) {
      items.push_back(cat(has_bit(position.kings, square) ? "K" : "", square_name(rules.variant(), square)));
    }
    return join(items, ",");
  };
  return cat(position.side == kWhite ? 'W' : 'B', ":W", list(kWhite), ":B", list(kBlack),
             position.draw_counter == 0 ? "" : cat(":H", position.draw_counter));
}

Position parse_position(const Rules& rules, std::string_view text, Dice /*unused*/) {
  const Strings fields = fen_fields(text);
  if (fields[0] != "w" && fields[0] != "b") {
    throw NotationError("a FEN starts with W or B for the side to move, as in W:WKa1,c3:Bf6,h8");
  }

  Position position{.side = fields[0] == "w" ? kWhite : kBlack};
  std::string seen;
  for (size_t i = 1; i < fields.size(); ++i) {
    if (fields[i].empty()) continue;
    const char letter = fields[i].front();
    const std::string rest = fold(fields[i].substr(1));
    if (seen.find(letter) != std::string::npos) throw NotationError(cat("the field ", quote(fields[i]), " repeats"));
    seen += letter;
    if (letter == 'w' || letter == 'b') {
      add_side(rules.variant(), position, letter == 'w' ? kWhite : kBlack, rest);
    } else if (letter == 'h') {
      position.draw_counter = static_cast<uint16_t>(parse_field(rest, "the draw counter", 0, rules.draw_after()));
    } else if (letter != 'f' || !parse_unsigned(rest)) {  // F is the move number, which changes nothing
      throw NotationError(cat("a FEN's fields start with W, B or H, unlike ", quote(fields[i])));
    }
  }
  if (position.vacant() == ~uint32_t{0}) throw NotationError("there is no piece on the board");
  assert(position.is_ok());
  return position;
}

View view_of(const Rules& rules, const Position& position, std::optional<int> /*unused*/) {
  const auto by_player = [&](uint32_t kind) {
    std::vector<Strings> names(2);
    for (const int player : {0, 1}) {
      for (const Square square : in_text_order(rules.variant(), position.pieces[rules.colour_of(player)] & kind)) {
        names[player].push_back(square_name(rules.variant(), square));
      }
    }
    return names;
  };
  std::vector<Strings> board(8, Strings(8));
  for (const Square square : Squares(~position.vacant())) {
    const bool king = has_bit(position.kings, square);
    const std::string_view letters = has_bit(position.pieces[kWhite], square) ? "wW" : "bB";
    board[rank_of(square)][file_of(square)] = letters[king ? 1 : 0];
  }
  return {"checkers",
          {{"board", board},
           {"colours", Strings{cat(kColourNames[rules.colour_of(0)]), cat(kColourNames[rules.colour_of(1)])}},
           {"men", by_player(~position.kings)},
           {"kings", by_player(position.kings)},
           {"huffable", Strings()},
           {"corrected", false},
           {"draw_counter", int{position.draw_counter}}}};
}

}  // namespace playout::checkers
