// The first byte picks a state, and the rest is a move. One that is accepted must be legal.
#include "examine.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size) {
  using namespace playout;
  using namespace playout::checks;
  if (size == 0) return 0;
  const api::State& state = sample_states()[static_cast<uint8_t>(data[0]) % sample_states().size()];
  int action = 0;
  try {
    action = state.action_of({data + 1, size - 1});
  } catch (const Error& error) {
    examine_message(error);
    return 0;
  }
  // move_text throws, and so ends the run, unless the action is legal.
  require(state.action_of(state.move_text(action)) == action, "a move's text gives its action", state);
  return 0;
}
