// Writes valid inputs for each fuzzer to start from: `write_corpus FOLDER`.
#include <filesystem>
#include <fstream>

#include "api/bot.hpp"
#include "examine.hpp"

int main(int count, char** arguments) {
  using namespace playout;
  using namespace playout::checks;
  if (count != 2) return 2;
  int written = 0;
  const auto write = [&](std::string_view parser, const std::string& input) {
    const auto folder = std::filesystem::path(arguments[1]) / parser;
    std::filesystem::create_directories(folder);
    std::ofstream(folder / cat("seed-", written++), std::ios::binary) << input;
  };

  const auto& games = sample_games();
  for (const api::Game& game : games) {
    write("spec", game.spec());
    write("spec", game.spec(true));
  }
  for (const std::string& name : api::Bot::names()) {
    const api::Bot bot(name);
    for (const Option& option : bot.options()) write("spec", spec_text(name, {option}, true));
  }
  for (size_t index = 0; const api::State& state : sample_states()) {
    const auto game_index = std::find(games.begin(), games.end(), state.game()) - games.begin();
    write("position", static_cast<char>(game_index) + state.position_text());
    api::ActionList actions;
    state.legal_actions(actions);
    if (!actions.empty()) write("move", static_cast<char>(index) + state.move_text(actions[0]));
    ++index;
  }
}
