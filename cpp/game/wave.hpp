// The one driver of the kernels that play games. A wave is many games that are all at the same ply, with each field in
// an array of its own. It owns the dice, who follows which policy, the counting and the recording. A finished game
// idles in its lane until enough have ended to make closing the gaps worthwhile.
//
// A family supplies its rules in lanes, as a class that `play_waves` makes anew for each wave:
//
//   using Games = Wave<...>;
//   static constexpr int kLongestTurn;  // the most plies that one call of `play` makes; 1 for a board game
//   Family(Games& wave, arguments...);  // sets up the first position, as a rule with `wave.fill`
//   int play(Games& wave, int ply);     // moves in every game, and returns how many plies that took
//
// What all games share, such as the cubes in hand, is a member of that class. `play` makes passes over the wave:
//
//   - It finds the legal moves. Unless `wave.policy` is random, it narrows them in the lanes of `group.deliberate`.
//     Where the mover differs between lanes, `group.follows` says both at once.
//   - It picks one by `group.roll(ply)`, as `policy_move` would, and makes it.
//   - It names the action to `wave.record` or `group.record`.
//   - It reports finished games to `wave.end_where` or `wave.end_all`.
//
// Idle lanes take part in every pass, and may come to hold anything. Games change lanes only between calls of `play`.
#pragma once

#include <algorithm>
#include <array>

#include "game/kernel_job.hpp"
#include "game/wave_log.hpp"

PLAYOUT_LANES_BEGIN
namespace playout::PLAYOUT_ISA {

template <size_t Count>
struct Masks {
  Lanes of[Count];  // NOLINT(modernize-avoid-c-arrays): std::array drops vector alignment
};

// Each game has `Words` fields of 32 bits and `Wides` of 64.
template <int Size, int Words, int Wides = 0>
class Wave {
 public:
  // One vector of games. A `ply` is a number, or one for each lane.
  class Group {
   public:
    Group(Wave& wave, int at) : wave_(wave), at_(at) {}

    Lanes word(int field) const { return load(&wave_.words_[field][at_]); }
    Wide wide(int field) const { return Wide::load(&wave_.wides_[field][at_]); }
    void set(int field, Lanes value) const { store(&wave_.words_[field][at_], value); }
    void set(int field, Wide value) const { store(&wave_.wides_[field][at_], value); }
    uint64_t wide_lane(int field, int lane) const { return wave_.wides_[field][at_ + lane]; }
    void set_lane(int field, int lane, uint32_t value) const { wave_.words_[field][at_ + lane] = value; }
    // Words that one pass hands to the next, since short passes overlap better than a long one. They last for one turn.
    Lanes handed(int which = 0) const { return word(kHanded + which); }
    void hand_on(Lanes value, int which = 0) const { set(kHanded + which, value); }

    Lanes alive() const { return word(kAlive); }
    LaneDice dice() const { return {word(kDiceLow), word(kDiceHigh)}; }
    template <class Ply>
    Lanes roll(Ply ply) const {
      return dice().roll(ply);
    }

    // The lanes in which this ply is not left to chance.
    template <class Ply>
    Lanes deliberate(Ply ply) const {
      const Variety& variety = wave_.policies_.variety;
      const Lanes opened = as<Lanes>(Lanes{} + ply >= variety.opening_plies);
      if (variety.epsilon == 0) return opened;
      return opened & as<Lanes>(roll(ply + Variety::kEpsilonRolls) > static_cast<uint32_t>(variety.epsilon - 1));
    }
    // The lanes in which `seat` picks this ply by `policy`, which is not the random one.
    template <class Ply>
    Lanes follows(Policy policy, Lanes seat, Ply ply) const {
      return -(splat(wave_.seats_of(policy)) >> (seat & 31) & 1) & deliberate(ply);
    }

    // Only if the wave `records`. The later of two calls holds.
    void record(int ply, Lanes actions) const { wave_.log_.line(ply).write(at_, actions); }
    void record(int ply, int lane, int action) const { wave_.log_.line(ply).write(at_, lane, action); }
    // Before the games end.
    void add_points(int seat, Lanes points) const { wave_.tally_.points[seat] += sum(points & alive()); }

   private:
    friend Wave;

    Wave& wave_;
    int at_;
  };

  template <class Position>
  explicit Wave(const KernelJob<Position>& job)
      : policies_(job.policies), tally_(job.tally), recording_(job.recording), control_(job.control) {
    for (int seat = 0; seat < kMaxPlayers; ++seat) seats_[static_cast<size_t>(policies_.of_seat[seat])] |= bit32(seat);
  }

  template <class Family, class... Arguments>
  void play(GameRange games, const Arguments&... arguments) {
    const DiceBox box(games.seed, Purpose::kMoves, games.first);
    for (uint64_t done = 0; done < games.count; done += Size) {
      begin(box, {games.seed, games.first + done, std::min<uint64_t>(Size, games.count - done)});
      Family family(*this, arguments...);
      for (int ply = 0; living_ > 0; ply += family.play(*this, ply)) {
        if (control_.stopped()) return;
        if (4 * living_ <= 3 * span_ && span_ > kLanes && (!records() || ply == log_.plies())) close_gaps();
        while (records() && log_.plies() < ply + Family::kLongestTurn) log_.add_page(words_[kGame].data(), span_);
      }
      if (!records()) continue;
      log_.set_endings(words_[kGame].data(), words_[kEnding].data(), span_);
      log_.append_to(*recording_);
    }
  }

  // Until the first game ends, they lie in the lanes in order.
  GameRange games() const { return games_; }
  int living() const { return living_; }
  bool records() const { return recording_ != nullptr; }
  Policy policy(int seat, int ply) const {
    return static_cast<uint32_t>(ply) < policies_.variety.opening_plies ? Policy::kRandom : policies_.of_seat[seat];
  }
  bool has_epsilon() const { return policies_.variety.epsilon > 0; }
  uint32_t seats_of(Policy policy) const { return seats_[static_cast<size_t>(policy)]; }

  // Gives every game these fields. The wide ones beyond `wides_in_use` last for one turn.
  void fill(const std::array<uint32_t, Words>& words, const std::array<uint64_t, Wides>& wides = {},
            int wides_in_use = Wides) {
    wides_in_use_ = wides_in_use;
    for (int at = 0; at < span_; at += kLanes) {
      const Group group(*this, at);
#pragma GCC unroll 16
      for (int field = 0; field < Words; ++field) group.set(field, splat(words[field]));
      for (int field = 0; field < wides_in_use; ++field) group.set(field, Wide::all(wides[field]));
    }
  }

  // Calls step(group) for each group.
  template <class Step>
  [[gnu::flatten]] void change(const Step step) {
    for (int at = 0, span = span_; at < span; at += kLanes) step(Group(*this, at));
  }

  // If the wave records, actions(group) says what was played at this ply.
  template <class Actions>
  void record(int ply, const Actions actions) {
    if (records()) change([=, line = log_.line(ply)](Group group) { line.write(group.at_, actions(group)); });
  }

  // Calls step(group) for each group, which returns for each result the lanes whose game has it after `plies` plies.
  // Where several hold, the first counts.
  template <size_t Count, class Step>
  [[gnu::flatten]] void end_where(const std::array<Result, Count>& results, int plies, const Step step) {
    Masks<Count> counts{};
    const bool kept = records();
    const auto write_ending = [&](Group group, Lanes lanes, Result result) {
      group.set(kEnding, choose(lanes, splat(WaveLog::ending(result, plies)), group.word(kEnding)));
    };
    // The first is written ahead for all, which keeps a branch out of the loop. A game that goes on overwrites it.
    if (kept) change([&](Group group) { write_ending(group, group.alive(), results[0]); });
    for (int at = 0, span = span_; at < span; at += kLanes) {
      const Group group(*this, at);
      const Masks<Count> over = step(group);
      Lanes alive = group.alive();
#pragma GCC unroll 4
      for (size_t i = 0; i < Count; ++i) {
        const Lanes ended = over.of[i] & alive;
        if (i > 0 && kept) write_ending(group, ended, results[i]);
        counts.of[i] -= ended;
        alive ^= ended;
      }
      group.set(kAlive, alive);
    }
    for (size_t i = 0; i < Count; ++i) count(results[i], plies, static_cast<int>(sum(counts.of[i])));
  }

  template <class Step>
  void end_where(Result result, int plies, const Step step) {
    end_where(std::array{result}, plies, [=](Group group) { return Masks<1>{step(group)}; });
  }

  void end_all(Result result, int plies) {
    end_where(result, plies, [](Group /*unused*/) { return ~Lanes{}; });
  }

  // Here winners(group) says who has won each game.
  template <class Winners>
  void end_all(Outcome outcome, int plies, const Winners winners) {
    change([&](Group group) {
      const Lanes won = winners(group);
      const Lanes alive = group.alive();
      for (const int lane : Bits(lanes_of(alive))) count({outcome, static_cast<uint8_t>(won[lane])}, plies, 1);
      group.set(kEnding, choose(alive, won | WaveLog::ending(Result::draw(outcome), plies), group.word(kEnding)));
      group.set(kAlive, Lanes{});
    });
  }

 private:
  enum Field : uint8_t { kDiceLow = Words, kDiceHigh, kGame, kEnding, kAlive, kHanded, kWordFields = kHanded + 8 };

  void begin(const DiceBox& box, GameRange games) {
    games_ = games;
    span_ = living_ = static_cast<int>(games.count);
    for (int at = 0; at < span_; at += kLanes) {
      const Group group(*this, at);
      const LaneDice dice = LaneDice::take(box, games.first + at);
      group.set(kDiceLow, dice.low);
      group.set(kDiceHigh, dice.high);
      if (records()) group.set(kGame, lane_numbers() + at);
    }
    mark_alive();
    if (records()) log_.begin(span_);
  }

  void count(Result result, int plies, int games) {
    tally_.add(result, plies, games);
    living_ -= games;
    assert(living_ >= 0);
  }

  void mark_alive() {
    for (int at = 0; at < span_; at += kLanes) store(&words_[kAlive][at], less(lane_numbers(), splat(span_ - at)));
  }

  void close_gaps() {
    constexpr int kHalf = kLanes / 2;
    const bool numbered = records();
    if (numbered) log_.set_endings(words_[kGame].data(), words_[kEnding].data(), span_);
    for (int at = 0, kept = 0, span = span_; at < span; at += kLanes) {
      const uint32_t alive = lanes_of(load(&words_[kAlive][at]));
      const uint32_t first_half = alive & low_bits(kHalf);
      const auto move_up = [&](int field) { store(&words_[field][kept], compress(load(&words_[field][at]), alive)); };
#pragma GCC unroll 16
      for (int field = 0; field < kGame; ++field) move_up(field);
      if (numbered) move_up(kGame);
      for (int field = 0; Wides > 0 && field < wides_in_use_; ++field) {
        const Wide values = Wide::load(&wides_[field][at]);
        store(&wides_[field][kept], compress(values.first, first_half));
        store(&wides_[field][kept + std::popcount(first_half)], compress(values.second, alive >> kHalf));
      }
      kept += std::popcount(alive);
    }
    span_ = living_;
    mark_alive();
  }

  // The padding keeps the fields of one game from competing for one cache set.
  alignas(64) std::array<std::array<uint32_t, Size + 16>, kWordFields> words_;
  alignas(64) std::array<std::array<uint64_t, Size + 16>, Wides> wides_;
  int wides_in_use_ = 0;
  int span_ = 0;  // the lanes in use, idle ones included
  int living_ = 0;
  GameRange games_;
  Policies policies_;
  std::array<uint32_t, 3> seats_{};  // of each policy
  Tally& tally_;
  Recording* recording_;
  const Control& control_;
  WaveLog log_;
};

template <class Family, class Position, class... Arguments>
void play_waves(const KernelJob<Position>& job, const Arguments&... arguments) {
  typename Family::Games(job).template play<Family>(job.games, arguments...);
}

}  // namespace playout::PLAYOUT_ISA
PLAYOUT_LANES_END
