#include "api/self_play.hpp"

#include "algo/guided/noise.hpp"
#include "base/memory.hpp"

namespace playout::api {

SelfPlay::SelfPlay(Setup setup, const ForestSettings& forest, const SelfPlaySettings& settings)
    : setup_(std::move(setup)), settings_(settings), forest_(setup_.game, forest) {
  playing_.resize(std::min<uint64_t>(settings.games_at_once, settings.games));
  for (size_t tree = 0; tree < playing_.size(); ++tree) start_game(tree);
  forest_.require_room(settings.visits);
}

void SelfPlay::start_game(size_t tree) {
  const uint64_t seed = game_dice(settings_.seed, Purpose::kBots, started_).key();
  forest_.plant(tree, setup_.first_state(settings_.seed, started_), seed);
  forest_.begin_tree(tree, settings_.visits);
  playing_[tree] = {.number = started_++};
}

// Games are handed out here, and not by the threads, so that even the batches are the same for any number of them.
size_t SelfPlay::gather() {
  for (size_t tree = 0; tree < playing_.size(); ++tree) {
    std::optional<Log>& log = playing_[tree];
    if (!log || !log->result.over()) continue;
    finished_[log->number] = *std::exchange(log, std::nullopt);
    ++games_finished_;
    if (started_ < settings_.games) start_game(tree);
  }
  while (finished_.contains(ready_)) ++ready_;
  return forest_.gather([&](size_t tree) { move(tree); });
}

void SelfPlay::move(size_t tree) {
  const guided::Search& search = forest_.search(tree);
  const guided::Targets targets = search.targets();
  const auto edges = search.tree().edges(search.tree().root());
  Log& log = *playing_[tree];
  for (size_t move = 0; move < edges.size(); ++move) {
    log.policies.push_back(
        {static_cast<uint32_t>(log.actions.size()), edges[move].action, static_cast<float>(targets.policy[move])});
  }
  log.values.insert(log.values.end(), targets.values.begin(), targets.values.begin() + search.tree().players());
  log.actions.push_back(static_cast<std::int16_t>(choose(tree, targets)));
  forest_.advance_tree(tree, log.actions.back());
  log.result = forest_.state(tree).result();
  forest_.begin_tree(tree, settings_.visits - std::min(settings_.visits, search.visits()));
}

int SelfPlay::choose(size_t tree, const guided::Targets& targets) const {
  const guided::Search& search = forest_.search(tree);
  const Dice dice = game_dice(settings_.seed, Purpose::kMoves, playing_[tree]->number);
  const auto ply = static_cast<uint32_t>(playing_[tree]->actions.size());
  if (settings_.variety.is_random(ply, dice)) return forest_.state(tree).random_action(dice.roll(ply));
  if (settings_.temperature == 0 || ply >= settings_.temperature_plies) return search.action();

  // The Gumbel-max trick, in which no power of the policy can overflow.
  Random random(mix(dice.key(), ply));
  const guided::Node& root = search.tree().root();
  const int drawn = guided::best_move(root, [&](int move) {
    return std::log(targets.policy[move]) + settings_.temperature * guided::gumbel_noise(random);
  });
  return search.tree().edges(root)[drawn].action;
}

PlayedGames SelfPlay::take(uint64_t first, uint64_t games) {
  if (!finished_.contains(first) || games > ready_ - first) throw OptionError("those games are not at hand");
  finished_.erase(finished_.begin(), finished_.find(first));
  const size_t actions = setup_.game.num_actions();
  const int players = setup_.game.num_players();
  const auto end = finished_.lower_bound(first + games);
  size_t rows = 0;
  for (auto game = finished_.begin(); game != end; ++game) rows += game->second.actions.size();
  // The caller adds an observation and a mask to each row.
  require_memory(static_cast<double>(rows * (actions * (sizeof(float) + 1) + setup_.game.observation_size())),
                 cat("making ", rows, " samples"), "ask for them in chunks");

  PlayedGames played;
  played.policies.resize(rows * actions);
  for (auto game = finished_.begin(); game != end; ++game) {
    const Log& log = game->second;
    for (const Share& share : log.policies)
      played.policies[(played.actions.size() + share.ply) * actions + share.action] = share.probability;
    played.actions.insert(played.actions.end(), log.actions.begin(), log.actions.end());
    played.offsets.push_back(std::ssize(played.actions));
    played.values.insert(played.values.end(), log.values.begin(), log.values.end());
    for (int player = 0; player < players; ++player)
      played.returns.push_back(static_cast<float>(log.result.payoff(player, players)));
  }
  return played;
}

}  // namespace playout::api
