// Engines that play a proven move where they can, and otherwise leave it to `search`.
#pragma once

#include "api/bots/player.hpp"

namespace playout::api {

std::unique_ptr<Player> proving_first(const points::Rules& rules, std::unique_ptr<Player> search);
std::unique_ptr<Player> proving_first(const cubes::PackedRules& rules, std::unique_ptr<Player> search,
                                      const BotSettings& settings);

}  // namespace playout::api
