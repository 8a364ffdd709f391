#include "api/runs/run.hpp"

#include <algorithm>
#include <chrono>

#include "base/parallel.hpp"

namespace playout::api {
namespace {

using Clock = std::chrono::steady_clock;

// Nothing unless a kernel can play the plan. It knows only the rules and the policies, and begins each game afresh.
std::optional<Policies> policies_of(const Plan& plan, const Run::Specs& specs) {
  if (plan.seatings.size() > 1 || plan.games_an_opening > 1 || !plan.openings.empty() || plan.opening_plies > 0 ||
      plan.clock || plan.repetition_draws || plan.proven_draws) {
    return std::nullopt;
  }
  Policies policies{.variety = plan.variety};
  for (int seat = 0; const int player : plan.seatings.front()) {
    const std::optional<Policy> policy = specs[player] ? Bot(*specs[player]).policy() : std::nullopt;
    if (!policy) return std::nullopt;
    policies.of_seat[seat++] = *policy;
  }
  return policies;
}

// A search of no nodes, as for a player's last card, has no opinion.
MoveStats stats_of(const Found& found) {
  if (found.nodes == 0) return {found.seconds, NAN, NAN, NAN};
  return {found.seconds, static_cast<double>(found.depth), static_cast<double>(found.nodes), found.value};
}

}  // namespace

Run::Run(Plan plan, Specs specs, Assignment assignment, const std::vector<int>& aside)
    : specs_(std::move(specs)),
      policies_(policies_of(plan, specs_)),
      referee_(std::move(plan), assignment),
      seats_(assignment.games_at_once) {
  const auto outsiders = std::ranges::count_if(specs_, [](const auto& spec) { return !spec; });
  for (int player = 0; const auto& spec : specs_) {
    const bool is_aside = std::ranges::count(aside, player++) > 0;
    built_in_.push_back(spec.has_value());
    instant_.push_back(spec && Bot(*spec).instant());
    for_aside_.push_back(is_aside || (instant_.back() && !aside.empty()));
    for_caller_.push_back((!spec && !is_aside) || (instant_.back() && outsiders > std::ssize(aside)));
    for_threads_.push_back(!for_caller_.back() && !for_aside_.back());
  }
}

std::vector<LiveGame*> Run::next_batch() {
  if (!ended_.valid() && std::ranges::count(for_threads_, true) > 0 && !control_.stopped()) {
    const auto work = policies_ ? &Run::play_whole_games : &Run::play_turns;
    const auto threads =
        static_cast<int>(std::min<uint64_t>(referee_.assignment().threads, referee_.assignment().count));
    const auto task = std::make_shared<std::packaged_task<void()>>(
        [=, this] { run_on_threads(threads, control_, [&](int /*worker*/) { (this->*work)(); }); });
    threads_ = start_thread([task] { (*task)(); });
    ended_ = task->get_future();
  }
  if (control_.stopped() && ended_.valid()) ended_.get();

  const auto deadline = Clock::now() + std::chrono::milliseconds(20);
  while (!referee_.has_full_part() && Clock::now() < deadline) {
    const std::vector<LiveGame*> batch = referee_.claim(for_caller_, seats_.size(), /*collects=*/true);
    if (batch.empty() || !built_in_[batch.front()->player_to_move()]) return batch;
    for (LiveGame* game : batch) {
      if (move_while(instant_, *game)) referee_.hand_back(*game);
    }
  }
  return {};
}

LiveGame* Run::next_aside() {
  const std::vector<LiveGame*> claimed = referee_.claim(for_aside_, 1);
  return !claimed.empty() && stays_aside(*claimed.front()) ? claimed.front() : nullptr;
}

bool Run::stays_aside(LiveGame& game) {
  if (!move_while(instant_, game)) return false;
  if (!game.result().over() && for_aside_[game.player_to_move()]) return true;
  referee_.hand_back(game);
  return false;
}

void Run::stop() {
  control_.stop();
  referee_.wake_all();
  if (threads_.joinable()) threads_.join();
}

void Run::play_whole_games() {
  // Long beside handing a range over, and short enough to drop at a stop.
  constexpr std::chrono::milliseconds kRangeTime(2);
  for (uint64_t size = kKernelBlock; !control_.stopped() && !referee_.over();) {
    const GameRange games = referee_.claim_whole(size);
    if (games.count == 0) continue;
    const auto started = Clock::now();
    Simulation played =
        simulate(referee_.plan().setup, games, policies_.value(), referee_.assignment().record, control_);
    if (control_.stopped()) return;
    if (games.count == size && Clock::now() - started < kRangeTime) size *= 2;
    referee_.hand_back({games.first, games.count, std::move(played)});
  }
}

void Run::play_turns() {
  while (!control_.stopped() && !referee_.over()) {
    for (LiveGame* game : referee_.claim(for_threads_, 1)) {
      if (move_while(built_in_, *game)) referee_.hand_back(*game);
    }
  }
}

bool Run::move_while(const std::vector<bool>& players, LiveGame& game) {
  while (!game.result().over() && players[game.player_to_move()]) {
    const Budget cap{.seconds = game.clocks().empty() ? 0 : game.clocks()[game.state().mover()].allotment()};
    const Found found = bot_to_move(game).search(game.state(), game.seed_of_move(), control_, {}, cap);
    if (control_.stopped()) return false;  // the search was cut short, so this is not the bot's move
    if (instant_[game.player_to_move()]) {
      game.play(found.line.front());
    } else {
      game.play(found.line.front(), stats_of(found));
    }
  }
  return true;
}

// A bot that also played the slot's last game is kept, which saves making its tables again.
Bot& Run::bot_to_move(const LiveGame& game) {
  auto& [number, seats] = seats_[game.slot()];
  if (number != game.number()) {
    number = game.number();
    seats.resize(game.seating().size());
    for (auto seat = seats.begin(); const int player : game.seating()) {
      const auto kept = std::ranges::find(seat, seats.end(), player, &Seat::player);
      if (kept != seats.end()) {
        std::iter_swap(seat, kept);
        if (seat->bot) seat->bot->forget();
      } else {
        *seat = {player,
                 specs_[player] ? std::make_unique<Bot>(*specs_[player], Settings(), referee_.plan().cache) : nullptr};
      }
      ++seat;
    }
  }
  return *seats[game.state().mover()].bot;
}

}  // namespace playout::api
