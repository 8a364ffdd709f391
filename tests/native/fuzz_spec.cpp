// The input is a spec, tried as a game's and as a bot's. What it names must be named by its own spec too, and a
// game must be fit to play.
#include "api/bot.hpp"
#include "examine.hpp"

namespace playout::checks {
namespace {

auto unless_refused(const auto& load) -> std::optional<decltype(load())> {
  try {
    return load();
  } catch (const OptionError& error) {
    examine_message(error);
    return std::nullopt;
  }
}

void try_as_game(std::string_view spec) {
  const auto game = unless_refused([&] { return api::Game::load(spec); });
  if (!game) return;
  const api::State start = api::State::start(*game, 1);
  for (const bool full : {false, true}) {
    require(api::Game::load(game->spec(full)) == *game, "a game's spec gives the game", start);
  }
  examine(start);
  if (spec.size() % 8 == 0) compare_kernels({*game, {}, {}}, {spec.size(), 0, 1});
}

void try_as_bot(std::string_view spec) {
  const auto bot = unless_refused([&] { return api::Bot(spec); });
  if (!bot) return;
  const api::Bot again(bot->spec());
  require(std::ranges::equal(again.options(), bot->options(), {}, &Option::value, &Option::value),
          cat("a bot's spec gives the bot, unlike ", bot->spec()), sample_states().front());
}

}  // namespace
}  // namespace playout::checks

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  playout::checks::try_as_game({data, size});
  playout::checks::try_as_bot({data, size});
  return 0;
}
