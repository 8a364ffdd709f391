// A game in progress, with its history. Every method checks its input, and one that throws changes nothing.
// A copy takes constant time, and is independent of the original.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "api/game.hpp"
#include "base/fixed_list.hpp"
#include "game/history.hpp"

namespace playout::api {

// Holds the legal actions of any position: the most are a cube game's shifts.
using ActionList = FixedList<std::int16_t, 64 * 64>;

class State {
 public:
  // `seed` fixes whatever is dealt.
  static State start(const Game& game, uint64_t seed);
  static State parse(const Game& game, std::string_view text, uint64_t seed);

  // `rules` are the game's own object.
  template <GameRules R>
  State(Game game, const R& rules, const PositionOf<R>& position)
      : game_(std::move(game)), timeline_(Timeline<R>{&rules, History(position)}) {
    settle(rules, position);
  }

  const Game& game() const { return game_; }
  // Whose turn it is or, in a finished game, would have been.
  int mover() const { return mover_; }
  Result result() const { return result_; }
  std::vector<double> returns() const;
  std::vector<double> scores() const;

  // Ascending; none in a finished game.
  void legal_actions(ActionList& actions) const;
  void write_mask(int8_t* out) const;
  // Uniformly, from one random word. The game is not over.
  int random_action(uint32_t word) const;
  void apply(int64_t action);
  void undo();
  // `action` is the refused action as text, so that it can be of any size.
  [[noreturn]] void refuse_action(std::string_view action) const;

  std::string move_text(int64_t action) const;
  // Of actions that follow each other from here.
  std::vector<std::string> line_text(const std::vector<int>& actions) const;
  int action_of(std::string_view move) const;
  // The moves with which a player would win at once, if it were their turn. None unless the rules have `with_mover`.
  std::vector<std::string> threats(int player) const;

  size_t plies() const;
  std::optional<int> last_action() const;
  // Builds a list of all that were played since the origin.
  std::vector<int> actions() const;
  // The state that the history begins from.
  State origin() const;
  int repetitions() const;
  uint64_t key() const;
  int draw_counter() const;
  std::string position_text() const;
  // The position without what is hidden.
  std::string public_text() const;

  View view(std::optional<int> viewer) const;
  void observe(int player, int8_t* out) const;
  // Keeps the history back to the last deal.
  State resample(int player, uint64_t seed) const;

  // Calls visitor(rules, position), each as its own type.
  decltype(auto) visit(auto&& visitor) const {
    return std::visit([&](const auto& line) { return visitor(*line.rules, line.positions.back()); }, timeline_);
  }
  // Every position since the origin, the present one last. `R` must be the game's rules.
  template <GameRules R>
  const History<PositionOf<R>>& positions() const {
    return std::get<Timeline<R>>(timeline_).positions;
  }

  bool operator==(const State& other) const;

 private:
  template <class R>
  struct Timeline {
    const R* rules;  // kept alive by game_
    History<PositionOf<R>> positions;
  };

  template <GameRules R>
  void settle(const R& rules, const PositionOf<R>& position) {
    result_ = rules.result(position);
    mover_ = rules.mover(position);
    assert(game_.rules_as<R>() == &rules && mover_ >= 0 && mover_ < rules.num_players());
  }

  template <GameRules R>
  MoveOf<R> legal_move(const R& rules, const PositionOf<R>& position, int64_t action) const;
  void check_player(int player) const;

  Game game_;
  ForAnyRules<Timeline> timeline_;
  Result result_;
  int mover_ = 0;
};

}  // namespace playout::api
