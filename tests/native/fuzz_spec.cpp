// The input is a spec. A game that is accepted must be fit to play, and its own specs must name it.
#include "examine.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  using namespace playout;
  using namespace playout::checks;
  std::optional<api::Game> game;
  try {
    game = api::Game::load({data, size});
  } catch (const OptionError& error) {
    examine_message(error);
    return 0;
  }
  const api::State start = api::State::start(*game, 1);
  for (const bool full : {false, true}) {
    require(api::Game::load(game->spec(full)) == *game, "a game's spec gives the game", start);
  }
  examine(start);
  if (size % 8 == 0) compare_kernels({*game, {}, {}}, {size, 0, 1});
  return 0;
}
