// Every family of games. Nothing else above games/ names them all.
#pragma once

#include <tuple>
#include <variant>

#include "games/cards/family.hpp"
#include "games/checkers/family.hpp"
#include "games/cubes/family.hpp"
#include "games/points/family.hpp"

namespace playout::api {

using Families = std::tuple<cubes::Family, checkers::Family, points::Family, cards::Family>;

// Each family's file in families/ hands over its engine, solver and tables. Rules without a line here get generic ones.
struct Methods;
Methods family_methods(const cubes::PackedRules& rules);
Methods family_methods(const cubes::StackedRules& rules);
Methods family_methods(const checkers::Rules& rules);
Methods family_methods(const checkers::HuffingRules& rules);
Methods family_methods(const points::Rules& rules);
Methods family_methods(const cards::Rules& rules);

namespace detail {

template <class... A, class... B>
std::variant<A..., B...> operator|(std::variant<A...>, std::variant<B...>);

template <class... Family>
auto rules_of(std::tuple<Family...>) -> decltype((std::declval<typename Family::AnyRules>() | ...));

template <template <class> class Wrapper, HasNotation... R>
std::variant<Wrapper<R>...> wrap_each(std::variant<R...>);

}  // namespace detail

// The type-erased boundary: a call visits this once, and from there on runs code compiled for one game.
using AnyRules = decltype(detail::rules_of(Families()));

// A Wrapper<R> for the rules R of any game.
template <template <class> class Wrapper>
using ForAnyRules = decltype(detail::wrap_each<Wrapper>(std::declval<AnyRules>()));

}  // namespace playout::api
