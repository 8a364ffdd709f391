#include "games/cards/notation.hpp"

#include <algorithm>

namespace playout::cards {
namespace {

Strings card_names(Cards cards) {
  Strings names;
  cards.for_each([&](int card) { names.push_back(card_name(card)); });
  return names;
}

// Written in place, since a saved run has one position for each game.
void append_cards(Cards cards, std::string& text) {
  static const Strings kNames = card_names({low_bits(kKinds)});
  cards.for_each([&](int card) {
    for (const char letter : kNames[card]) text += letter;
    text += ' ';
  });
  if (cards.size() > 0) text.pop_back();
}

Strings trick_names(const Position& position) {
  Strings names;
  for (int i = 0; i < position.trick_size; ++i) names.push_back(card_name(position.trick[i]));
  return names;
}

Cards covered_cards(const Position& position) {
  Cards covered = position.seen;
  for (const Piles& piles : position.piles) covered = covered - Cards{piles.cards()};
  for (int i = 0; i < position.trick_size; ++i) covered.remove(position.trick[i]);
  return covered;
}

// The named fields that everyone may see, each with its slash.
std::string public_fields(const Rules& rules, const Position& position) {
  const auto of_each = [&](std::string_view between, const auto& text_of) {
    Strings texts;
    for (int player = 0; player < rules.num_players(); ++player) texts.push_back(text_of(player));
    return join(texts, between);
  };
  const auto total = [&](int player) { return cat(position.totals[player]); };
  const auto piles = [&](int player) { return join(card_names({position.piles[player].cards()}), " "); };
  const Cards covered = covered_cards(position);
  std::string text;
  if (position.deal > 0) text += cat("/finished=", position.deal, "/totals=", of_each(" ", total));
  if (position.opener != position.leader) text += cat("/opener=", position.opener);
  if (position.played > 0) text += "/piles=" + of_each(";", piles);
  if (covered.size() > 0) text += "/covered=" + join(card_names(covered), " ");
  if (position.trick_size > 0) text += "/trick=" + join(trick_names(position), " ");
  return text;
}

}  // namespace

std::string card_name(int card) { return cat("BGPRY"[colour_of(card)], value_of(card)); }

uint8_t parse_card(std::string_view text) {
  const size_t colour = std::string_view("bgpry").find(text.empty() ? ' ' : text.front());
  const auto value = colour == std::string_view::npos ? std::nullopt : parse_unsigned(text.substr(1));
  if (!value || *value >= kValues) {
    throw NotationError(cat(quote(text), " is not a card; a card is B, G, P, R or Y and 0 to 11, as in R11"));
  }
  return static_cast<uint8_t>(colour * kValues + *value);
}

std::string move_text(const Rules& /*unused*/, const Position& /*unused*/, uint8_t card) { return card_name(card); }

uint8_t parse_move(const Rules& rules, const Position& position, std::string_view text) {
  const uint8_t card = parse_card(compact(text));
  if (!rules.move_of(position, card))
    throw IllegalMoveError(cat("player ", position.mover, " does not hold ", card_name(card)));
  return card;
}

std::string position_text(const Rules& rules, const Position& position) {
  std::string text;
  for (int player = 0; player < rules.num_players(); ++player) {
    append_cards(position.hands[player], text);
    text += '/';
  }
  text += cat(position.leader, public_fields(rules, position));
  return position.deal + 1 < rules.num_deals() ? cat(text, "/seed=", position.seed) : text;
}

std::string public_text(const Rules& rules, const Position& position) {
  std::string text;
  for (int player = 0; player < rules.num_players(); ++player) text += cat(position.hands[player].size(), " cards/");
  return cat(text, position.leader, public_fields(rules, position));
}

View view_of(const Rules& rules, const Position& position, std::optional<int> viewer) {
  std::vector<int> hand_sizes;
  std::vector<int> pile_scores;
  std::vector<Strings> piles;
  for (int player = 0; player < rules.num_players(); ++player) {
    hand_sizes.push_back(position.hands[player].size());
    pile_scores.push_back(position.piles[player].score());
    piles.push_back(card_names({position.piles[player].cards()}));
  }
  return {"cards",
          {{"hand", viewer ? card_names(position.hands[*viewer]) : Strings()},
           {"hand_sizes", hand_sizes},
           {"piles", piles},
           {"pile_scores", pile_scores},
           {"trick", trick_names(position)},
           {"seen", card_names(position.seen)},
           {"laying", rules.laying(position)},
           {"leader", int{position.leader}},
           {"opener", int{position.opener}},
           {"finished_deals", int{position.deal}},
           {"totals", std::vector<int>(position.totals.begin(), position.totals.begin() + rules.num_players())}}};
}

int plies_left_in_deal(const Rules& rules, const Position& position) {
  return kHandSize * rules.num_players() - position.played;
}

Deal hands_of(const Rules& rules, const Position& position) {
  Deal deal(rules.num_players());
  for (int player = 0; player < rules.num_players(); ++player) deal[player] = card_names(position.hands[player]);
  return deal;
}

View table_after(const Rules& rules, Position position, uint8_t card) {
  rules.play_card(position, card);
  return view_of(rules, position, std::nullopt);
}

}  // namespace playout::cards
