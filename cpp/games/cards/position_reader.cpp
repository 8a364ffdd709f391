// Reads a position, and refuses one whose cards do not add up.
#include <algorithm>

#include "games/cards/notation.hpp"

namespace playout::cards {
namespace {

class PositionReader {
 public:
  explicit PositionReader(const Rules& rules) : rules_(rules), players_(rules.num_players()) {}

  Position read(std::string_view text, Dice dice) {
    const Strings fields = split(fold(text), "/");
    const auto named = std::ranges::find_if(fields, [](const auto& field) { return field.find('=') != field.npos; });
    if (named - fields.begin() != players_ + 1) {
      throw NotationError(cat("expected the hands of ", players_, " players and then the leader, separated by '/'"));
    }
    for (int player = 0; player < players_; ++player) {
      for (const std::string& name : words(fields[player])) position_.hands[player].add(take(name));
    }
    position_.opener = position_.leader = read_seat(fields[players_], "the leader");
    position_.seed = dice.key();
    std::for_each(named, fields.end(), [&](const std::string& field) { read_field(field); });

    if (position_.deal + 1 >= rules_.num_deals()) position_.seed = 0;
    position_.played = static_cast<uint8_t>(position_.seen.size());
    const int turns = rules_.laying(position_) ? position_.played / kLaidCards : position_.trick_size;
    position_.mover = static_cast<uint8_t>(seat_after(position_.leader, turns, players_));
    check_progress();
    for (int player = 0; player < players_; ++player) check_player(player);
    assert(rules_.is_ok(position_));
    return position_;
  }

  Position read_hands(const Position& position, const Deal& deal) {
    if (std::ssize(deal) != players_) {
      throw NotationError(cat("a deal is a list of cards for each of ", players_, " players"));
    }
    position_ = position;
    position_.hands = {};
    undealt_ = undealt_ - position.seen;
    for (int player = 0; player < players_; ++player) {
      for (const std::string& name : deal[player]) position_.hands[player].add(take(fold(name)));
      check_player(player);
      assert(rules_.is_ok(position_));
    }
    return position_;
  }

 private:
  uint8_t take(const std::string& name) {
    const uint8_t card = parse_card(name);
    if (undealt_.count(card) == 0) {
      throw NotationError(cat(card_name(card), value_of(card) == 0 ? " is dealt three times" : " is dealt twice"));
    }
    undealt_.remove(card);
    return card;
  }

  uint8_t show(const std::string& name) {
    const uint8_t card = take(name);
    position_.seen.add(card);
    return card;
  }

  uint8_t read_seat(std::string_view text, std::string_view what) const {
    return static_cast<uint8_t>(parse_field(text, what, 0, players_ - 1));
  }

  void read_field(const std::string& field) {
    const Strings sides = split(field, "=");
    const std::string& name = sides.front();
    const std::string& value = sides.back();
    if (sides.size() != 2) throw NotationError(cat("expected name=value, not ", quote(field)));
    if (std::ranges::count(fields_read_, name) != 0) throw NotationError(cat("the field ", quote(name), " repeats"));
    fields_read_.push_back(name);

    if (name == "seed") {
      const auto seed = parse_unsigned(value);
      if (!seed) throw NotationError(cat("the seed must be a number below 2^64, not ", quote(value)));
      position_.seed = *seed;
    } else if (name == "finished") {
      position_.deal = static_cast<uint8_t>(parse_field(value, "the finished deals", 0, rules_.num_deals()));
    } else if (name == "opener") {
      position_.opener = read_seat(value, "the opener");
    } else if (name == "totals") {
      read_totals(words(value));
    } else if (name == "piles") {
      read_piles(split(value, ";"));
    } else if (name == "covered") {
      for (const std::string& card : words(value)) covered_.add(show(card));
    } else if (name == "trick") {
      if (std::ssize(words(value)) >= players_) throw NotationError("a full trick does not stay on the table");
      for (const std::string& card : words(value)) position_.trick[position_.trick_size++] = show(card);
    } else {
      const Strings known = {"finished", "totals", "opener", "piles", "covered", "trick", "seed"};
      throw NotationError(cat("unknown field ", quote(name), "; ", suggest(name, known)));
    }
  }

  void read_totals(const Strings& totals) {
    if (std::ssize(totals) != players_) throw NotationError("totals needs one number for each player");
    for (int player = 0; player < players_; ++player) {
      position_.totals[player] =
          static_cast<uint16_t>(parse_field(totals[player], "a total", 0, kHighestScore * rules_.num_deals()));
    }
  }

  void read_piles(const Strings& lists) {
    if (std::ssize(lists) != players_) throw NotationError("piles needs one list for each player, separated by ';'");
    for (int player = 0; player < players_; ++player) {
      for (const std::string& name : words(lists[player])) {
        const uint8_t card = show(name);
        if (position_.piles[player].has(colour_of(card))) {
          throw NotationError(cat("player ", player, " has two piles of the colour of ", card_name(card)));
        }
        position_.piles[player].put(card);
      }
    }
  }

  void check_progress() const {
    const bool laying = rules_.laying(position_);
    if (position_.played > kHandSize * players_) throw NotationError("more cards are on the table than were dealt");
    if (position_.trick_size != (laying ? 0 : position_.played % players_)) {
      throw NotationError(
          cat("a trick of ", position_.trick_size, " does not fit ", counted(position_.played, "played card")));
    }
    if (position_.played < (kLaidCards + 1) * players_ && position_.opener != position_.leader) {
      throw NotationError("the opener leads until a trick has been won");
    }
    if (rules_.deal_is_over(position_) != (position_.deal == rules_.num_deals())) {
      throw NotationError("the hands are empty exactly when every deal is finished");
    }
    for (const int card : Bits(covered_.kinds)) {
      if (std::ranges::none_of(position_.piles, [&](Piles piles) { return piles.has(colour_of(card)); })) {
        throw NotationError(cat("no pile covers ", card_name(card)));
      }
    }
  }

  void check_player(int player) const {
    const int wait = seats_between(position_.leader, player, players_);
    const int played = rules_.laying(position_) ? std::clamp(position_.played - kLaidCards * wait, 0, kLaidCards)
                                                : position_.played / players_ + (wait < position_.trick_size ? 1 : 0);
    if (position_.hands[player].size() != kHandSize - played) {
      throw NotationError(cat("player ", player, " holds ", counted(position_.hands[player].size(), "card"),
                              " instead of ", kHandSize - played));
    }
    const int piles = count_bits(position_.piles[player].cards());
    if ((piles == 0 && played > 0) || (rules_.laying(position_) && piles > played)) {
      throw NotationError(
          cat("player ", player, " can't have ", counted(piles, "pile"), " after ", counted(played, "card")));
    }
    if (position_.totals[player] > kHighestScore * position_.deal) {
      throw NotationError(cat("player ", player, " can't have ", counted(position_.totals[player], "point"), " after ",
                              counted(position_.deal, "deal")));
    }
  }

  const Rules& rules_;
  int players_;
  Position position_;
  Cards undealt_ = Cards::deck();
  Cards covered_;
  Strings fields_read_;
};

}  // namespace

Position parse_position(const Rules& rules, std::string_view text, Dice dice) {
  return PositionReader(rules).read(text, dice);
}

Position with_hands(const Rules& rules, const Position& position, const Deal& deal) {
  return PositionReader(rules).read_hands(position, deal);
}

}  // namespace playout::cards
