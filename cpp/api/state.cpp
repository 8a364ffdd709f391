#include "api/state.hpp"

#include <algorithm>

namespace playout::api {
namespace {

// Free functions, since State's methods of the same names would hide the games' own.
std::string text_of_move(const auto& rules, const auto& position, const auto& move) {
  return move_text(rules, position, move);
}

std::string text_of_position(const auto& rules, const auto& position) { return position_text(rules, position); }

template <GameRules R>
std::string public_text_of(const R& rules, const PositionOf<R>& position) {
  if constexpr (HidesInformation<R>) {
    return public_text(rules, position);
  } else {
    return position_text(rules, position);
  }
}

template <GameRules R>
int count_repetitions(const R& rules, const History<PositionOf<R>>& history) {
  const auto without_counter = [&](PositionOf<R> position) {
    rules.clear_draw_counter(position);
    return position;
  };
  const PositionOf<R> present = without_counter(history.back());
  const uint64_t key = rules.key(present);
  int count = 0;
  history.look_back([&](const PositionOf<R>& position, int /*action*/) {
    if (rules.key(position) == key && without_counter(position) == present) ++count;
    return rules.draw_counter(position) > 0;
  });
  return count;
}

// The present deal, as it would have gone with the cards that `player` imagines.
template <HidesInformation R>
History<PositionOf<R>> resample_deal(const R& rules, const History<PositionOf<R>>& history, int player, Dice dice) {
  const PositionOf<R> imagined = rules.resample(history.back(), player, dice);
  std::vector<std::pair<PositionOf<R>, int>> deal;  // latest first
  history.look_back([&](const PositionOf<R>& position, int action) {
    const auto rewritten = rules.rewrite_past(position, history.back(), imagined);
    if (rewritten) deal.emplace_back(*rewritten, action);
    return rewritten.has_value();
  });
  assert(!deal.empty() && deal.front().first == imagined);
  History sampled(deal.back().first);
  for (auto ply = deal.rbegin() + 1; ply != deal.rend(); ++ply) sampled.push(ply->second, ply->first);
  return sampled;
}

// A short list is put in order by counting, since the branches of a sort would be mispredicted.
void sort_distinct(ActionList& actions) {
  constexpr int kShort = 16;
  if (actions.size() > kShort) return std::sort(actions.begin(), actions.end());
  std::array<std::int16_t, kShort> values{};
  std::array<std::int16_t, kShort> places{};
  std::ranges::copy(actions, values.begin());
  for (const std::int16_t action : actions) {
    for (int i = 0; i < kShort; ++i) places[i] = static_cast<std::int16_t>(places[i] + (action < values[i] ? 1 : 0));
  }
  for (int i = 0; i < actions.size(); ++i) actions[places[i]] = values[i];
}

}  // namespace

State State::start(const Game& game, uint64_t seed) {
  return game.visit([&](const auto& rules) { return State(game, rules, rules.start(Dice::of(mix(seed)))); });
}

State State::parse(const Game& game, std::string_view text, uint64_t seed) {
  constexpr size_t kLongest = 16384;  // a full cube board needs 2,600
  if (text.size() > kLongest) throw NotationError(cat("a position has at most ", kLongest, " characters"));
  try {
    return game.visit(
        [&](const auto& rules) { return State(game, rules, parse_position(rules, text, Dice::of(mix(seed)))); });
  } catch (const NotationError& error) {
    const std::string shown = game.facts().hides_information ? "" : " " + quote(text);
    throw NotationError(cat("bad ", game.name(), " position", shown, ": ", error.what()));
  }
}

std::vector<double> State::returns() const {
  std::vector<double> values(game_.num_players());
  for (int player = 0; player < std::ssize(values); ++player)
    values[player] = result_.payoff(player, game_.num_players());
  return values;
}

std::vector<double> State::scores() const {
  return visit([](const auto& rules, const auto& position) {
    std::vector<double> values(rules.num_players());
    for (int player = 0; player < rules.num_players(); ++player) values[player] = score_of(rules, position, player);
    return values;
  });
}

void State::legal_actions(ActionList& actions) const {
  assert(actions.empty());
  if (result_.over()) return;
  visit([&](const auto& rules, const auto& position) {
    rules.for_each_action(position, [&](int action) { actions.push(static_cast<std::int16_t>(action)); });
  });
  if (!std::ranges::is_sorted(actions)) sort_distinct(actions);
  assert(!actions.empty() && actions[0] >= 0 && actions[actions.size() - 1] < game_.num_actions());
  assert(std::ranges::adjacent_find(actions, std::greater_equal()) == actions.end());
}

int State::random_action(uint32_t word) const {
  return visit([&](const auto& rules, const auto& position) {
    return rules.action_of(position, rules.random_move(position, word));
  });
}

void State::write_mask(int8_t* out) const {
  if (result_.over()) {
    std::fill_n(out, game_.num_actions(), 0);
  } else {
    visit([&](const auto& rules, const auto& position) { write_legal_mask(rules, position, out); });
  }
}

template <GameRules R>
MoveOf<R> State::legal_move(const R& rules, const PositionOf<R>& position, int64_t action) const {
  if (!result_.over() && action >= 0 && action < rules.num_actions()) {
    if (const auto move = rules.move_of(position, static_cast<int>(action))) return *move;
  }
  refuse_action(cat(action));
}

void State::refuse_action(std::string_view action) const {
  const auto number = parse_unsigned(action);
  std::string reason = "it is not among the legal actions";
  if (result_.over()) {
    reason = "the game is over";
  } else if (!number || *number >= static_cast<uint64_t>(game_.num_actions())) {
    reason = cat("actions run from 0 to ", game_.num_actions() - 1);
  }
  throw IllegalMoveError(cat("illegal action ", action, " in ", quote(public_text()), ": ", reason));
}

void State::apply(int64_t action) {
  std::visit(
      [&](auto& line) {
        const auto move = legal_move(*line.rules, line.positions.back(), action);
        line.positions.push(static_cast<int>(action), after(*line.rules, line.positions.back(), move));
        settle(*line.rules, line.positions.back());
      },
      timeline_);
}

void State::undo() {
  if (plies() == 0) throw IllegalMoveError("there is no move to undo");
  std::visit(
      [&](auto& line) {
        line.positions.pop();
        settle(*line.rules, line.positions.back());
      },
      timeline_);
}

std::string State::move_text(int64_t action) const {
  return visit([&](const auto& rules, const auto& position) {
    return text_of_move(rules, position, legal_move(rules, position, action));
  });
}

std::vector<std::string> State::line_text(const std::vector<int>& actions) const {
  State walker = *this;
  std::vector<std::string> moves;
  for (const int action : actions) {
    moves.push_back(walker.move_text(action));
    walker.apply(action);
  }
  return moves;
}

int State::action_of(std::string_view move) const {
  constexpr size_t kLongest = 256;
  const auto message = [&](std::string_view kind, const Error& error) {
    return cat(kind, " move ", quote(move), " in ", quote(public_text()), ": ", error.what());
  };
  try {
    if (result_.over()) throw IllegalMoveError("the game is over");
    if (move.size() > kLongest) throw NotationError(cat("a move has at most ", kLongest, " characters"));
    return visit([&](const auto& rules, const auto& position) {
      return rules.action_of(position, parse_move(rules, position, move));
    });
  } catch (const IllegalMoveError& error) {
    throw IllegalMoveError(message("illegal", error));
  } catch (const AmbiguousMoveError& error) {
    throw AmbiguousMoveError(message("ambiguous", error));
  } catch (const NotationError& error) {
    throw NotationError(message("malformed", error));
  }
}

std::vector<std::string> State::threats(int player) const {
  check_player(player);
  std::vector<std::string> moves;
  visit([&]<class R>(const R& rules, const PositionOf<R>& position) {
    if constexpr (requires { with_mover(rules, position, player); }) {
      const auto turned = result_.over() ? std::nullopt : with_mover(rules, position, player);
      if (!turned || rules.result(*turned).over()) return;
      rules.for_each_action(*turned, [&](int action) {
        const MoveOf<R> move = rules.move_of(*turned, action).value();
        if (rules.result(after(rules, *turned, move)).winners == bit32(player))
          moves.push_back(text_of_move(rules, *turned, move));
      });
    }
  });
  return moves;
}

size_t State::plies() const {
  return std::visit([](const auto& line) { return line.positions.plies(); }, timeline_);
}

std::optional<int> State::last_action() const {
  if (plies() == 0) return std::nullopt;
  return std::visit([](const auto& line) { return line.positions.last_action(); }, timeline_);
}

std::vector<int> State::actions() const {
  std::vector<int> played(plies());
  auto place = played.rbegin();
  const auto note = [&](const auto& /*position*/, int action) {
    if (place == played.rend()) return false;
    *place++ = action;
    return true;
  };
  std::visit([&](const auto& line) { line.positions.look_back(note); }, timeline_);
  return played;
}

State State::origin() const {
  return std::visit([&](const auto& line) { return State(game_, *line.rules, line.positions.front()); }, timeline_);
}

int State::repetitions() const {
  return std::visit([](const auto& line) { return count_repetitions(*line.rules, line.positions); }, timeline_);
}

uint64_t State::key() const {
  return visit([](const auto& rules, const auto& position) { return rules.key(position); });
}

int State::draw_counter() const {
  return visit([](const auto& rules, const auto& position) { return rules.draw_counter(position); });
}

std::string State::position_text() const {
  return visit([](const auto& rules, const auto& position) { return text_of_position(rules, position); });
}

std::string State::public_text() const {
  return visit([](const auto& rules, const auto& position) { return public_text_of(rules, position); });
}

void State::check_player(int player) const {
  if (player < 0 || player >= game_.num_players()) {
    throw OptionError(cat("player must be from 0 to ", game_.num_players() - 1, ", not ", player));
  }
}

View State::view(std::optional<int> viewer) const {
  if (viewer) check_player(*viewer);
  return visit([&](const auto& rules, const auto& position) { return view_of(rules, position, viewer); });
}

void State::observe(int player, int8_t* out) const {
  check_player(player);
  visit([&](const auto& rules, const auto& position) { rules.observe(position, player, out); });
}

State State::resample(int player, uint64_t seed) const {
  check_player(player);
  State sampled = *this;
  std::visit(
      [&]<class R>(Timeline<R>& line) {
        if constexpr (HidesInformation<R>) {
          line.positions = resample_deal(*line.rules, line.positions, player, Dice::of(mix(seed, player)));
        }
      },
      sampled.timeline_);
  return sampled;
}

bool State::operator==(const State& other) const {
  return game_ == other.game_ &&
         visit([&]<class R>(const R&, const auto& position) { return position == other.positions<R>().back(); });
}

}  // namespace playout::api
