// The first byte picks a game, and the rest is a position. One that is accepted must be fit to play from.
#include "examine.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  using namespace playout;
  using namespace playout::checks;
  if (size == 0) return 0;
  const api::Game& game = sample_games()[static_cast<uint8_t>(data[0]) % sample_games().size()];
  std::optional<api::State> state;
  try {
    state = api::State::parse(game, {data + 1, size - 1}, 1);
  } catch (const NotationError& error) {
    examine_message(error);
    return 0;
  }
  examine(*state);
  // Playing on costs a hundred times as much as parsing, so only some positions get it.
  if (state->key() % 8 == 0) {
    const auto walk = random_walk(*state, size);
    examine(walk[walk.size() / 2]);
    examine(walk.back());
    compare_kernels({game, state, {}}, {size, 0, 2});
  }
  return 0;
}
