#include "api/deals.hpp"

namespace playout::api::deals {
namespace {

template <class Answer>
Answer visit_dealt(const State& state, const auto& visitor) {
  return state.visit([&]<class R>(const R& rules, const PositionOf<R>& position) -> Answer {
    if constexpr (HasDeals<R>) {
      return visitor(rules, position);
    } else {
      throw NotationError(cat(state.game().name(), " has no deals"));
    }
  });
}

}  // namespace

int plies_left(const State& state) {
  if (!state.game().facts().has_deals) return 0;
  return visit_dealt<int>(state,
                          [](const auto& rules, const auto& position) { return plies_left_in_deal(rules, position); });
}

Deal hands(const State& state) {
  return visit_dealt<Deal>(state, [](const auto& rules, const auto& position) { return hands_of(rules, position); });
}

State replace_hands(const State& state, const Deal& deal) {
  return visit_dealt<State>(state, [&](const auto& rules, const auto& position) {
    const auto dealt = with_hands(rules, position, deal);
    return dealt == position ? state : State(state.game(), rules, dealt);
  });
}

View preview(const State& state, int action) {
  return visit_dealt<View>(state, [&](const auto& rules, const auto& position) {
    const bool in_range = !state.result().over() && action >= 0 && action < rules.num_actions();
    const auto move = in_range ? rules.move_of(position, action) : std::nullopt;
    if (!move) state.refuse_action(cat(action));
    return table_after(rules, position, *move);
  });
}

}  // namespace playout::api::deals
