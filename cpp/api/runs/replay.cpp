#include "api/runs/replay.hpp"

#include <mutex>

#include "base/parallel.hpp"

namespace playout::api {
namespace {

// A function from a game's index to its first position. It is called once a game, so it need not be inlined.
template <GameRules R>
std::function<PositionOf<R>(size_t)> first_positions(const R& rules, const Starts& starts) {
  if (!starts.texts.empty()) return [&](size_t game) { return starts.state(game).positions<R>().back(); };
  return [&, origin = starts.setup.origin<R>()](size_t game) {
    return first_position(rules, origin, starts.seed, starts.first_game + game);
  };
}

// Calls work(begin, end) for pieces of `size` units.
void in_pieces(size_t units, size_t size, int threads, Control& control,
               const std::function<void(size_t, size_t)>& work) {
  control.expect(units);
  if (units == 0) return;
  parallel_for((units - 1) / size + 1, threads, control, [&](int /*worker*/, uint64_t piece) {
    const size_t end = std::min<size_t>((piece + 1) * size, units);
    work(piece * size, end);
    control.advance(end - piece * size);
  });
}

}  // namespace

State Starts::state(size_t game) const {
  if (texts.empty()) return setup.first_state(seed, first_game + game);
  const std::string_view padded = texts.substr(game * width, width);
  try {
    return State::parse(setup.game, padded.substr(0, padded.find_last_not_of('\0') + 1), 0);
  } catch (const NotationError& error) {
    throw NotationError(cat("game ", game, " starts from a ", error.what()));
  }
}

Tally recount(const Starts& starts, const RecordedGames& games, int threads, Control& control) {
  constexpr size_t kGamesAPiece = 1024;
  if (games.offsets.front() != 0 || games.offsets.back() != std::ssize(games.actions)) RecordedGames::refuse_offsets();
  Tally total;
  std::mutex mutex;
  starts.setup.game.visit([&](const auto& rules) {
    const auto start_of = first_positions(rules, starts);
    in_pieces(games.size(), kGamesAPiece, threads, control, [&](size_t begin, size_t end) {
      Tally tally;
      for (size_t game = begin; game < end && !control.stopped(); ++game) {
        recount_game(rules, start_of(game), games, game, tally);
      }
      const std::scoped_lock lock(mutex);
      total.add(tally);
    });
  });
  return total;
}

void write_samples(const Starts& starts, const RecordedGames& games, size_t rows, SampleViews views, int threads,
                   Control& control) {
  // Two huge pages, so that threads seldom wait for each other's page faults.
  constexpr size_t kBytesAPiece = size_t{1} << 22;
  starts.setup.game.visit([&](const auto& rules) {
    const auto start_of = first_positions(rules, starts);
    const size_t rows_a_piece = kBytesAPiece / (views.observation_size + rules.num_actions());
    in_pieces(rows, rows_a_piece, threads, control, [&](size_t begin, size_t end) {
      playout::write_samples(rules, games, start_of, views.first + begin, views.first + end, views);
    });
  });
}

}  // namespace playout::api
