// Point games in vector lanes.
#include "game/wave.hpp"
#include "games/points/lane_rows.hpp"

PLAYOUT_LANES_BEGIN
namespace playout::PLAYOUT_ISA {
namespace {

using points::Figure;
using PointsWave = Wave<1024, 3>;  // each player's cubes, and the list of vacant points
constexpr int kVacantList = 2;
using Group = PointsWave::Group;

Lanes holds(Lanes set, int point) { return equal(set & bit32(point), splat(bit32(point))); }

// Cubes are placed only on the 3x3 grid. Its vacant points are listed four bits each, counted down from the last
// point, so that the zeros beyond the word stand for a ninth entry.
constexpr int kLastPoint = 8;

Lanes list_of(Lanes vacant) {
  Lanes list{};
  for (int point = kLastPoint; point >= 0; --point)
    list = choose(holds(vacant, point), list << 4 | (kLastPoint - point), list);
  return list;
}

// Takes entry `index` off the list, and returns it.
Lanes placement(Group group, Lanes index) {
  const Lanes list = group.word(kVacantList);
  const Lanes rest = shift_right(list, 4 * index);
  group.set(kVacantList, list ^ shift_left(rest ^ rest >> 4, 4 * index));
  return rest & 15;
}

// The points that would complete a row with these cubes, and some that are taken.
Lanes gaps_of(Lanes cubes) {
  const Lanes across = ((cubes >> 1 & 0333) | (cubes << 2 & 0444)) & ((cubes >> 2 & 0111) | (cubes << 1 & 0666));
  const Lanes twice = cubes | cubes << 9;
  const auto diagonal = [&](uint32_t row) { return row & ~is_zero(cubes & row & ((cubes & row) - 1)); };
  return across | (twice >> 3 & twice >> 6) | diagonal(0421) | diagonal(0124);
}

// Without slides, a policy has only rows to complete and to stop.
Lanes liked_points(Policy policy, Lanes own, Lanes other, Lanes vacant) {
  const Lanes wins = gaps_of(own) & vacant;
  const Lanes threats = policy == Policy::kCareful ? gaps_of(other) & vacant : Lanes{};
  const Lanes safe = choose(~is_zero(threats) & is_zero(threats & (threats - 1)), threats, vacant);
  return choose(is_zero(wins), safe, wins);
}

struct Slide {
  Lanes from;
  Lanes to;
};

Slide random_slide(const Figure& figure, int size, Lanes own, Lanes vacant, Lanes word) {
  Lanes counts[points::kMaxPoints];  // NOLINT(modernize-avoid-c-arrays): std::array drops vector alignment
  Lanes total{};
  for (int from = 0; from < size; ++from) {
    counts[from] = count_bits(vacant & figure.neighbours[from]) & holds(own, from);
    total += counts[from];
  }
  Lanes left = below(word, total);
  Lanes source{};
  Lanes targets{};
  Lanes index{};
  for (int from = 0; from < size; ++from) {
    const Lanes passed = less(left, Lanes{});
    source = choose(passed, source, splat(from));
    targets = choose(passed, targets, splat(figure.neighbours[from]));
    index = choose(passed, index, left);
    left -= counts[from];
  }
  return {source, nth_bit(targets & vacant, index)};
}

Lanes can_slide(const Figure& figure, int size, Lanes own, Lanes vacant) {
  Lanes reached{};
  for (int from = 0; from < size; ++from) reached |= holds(own, from) & figure.neighbours[from];
  return ~is_zero(reached & vacant);
}

class PointsInLanes {
 public:
  using Games = PointsWave;
  static constexpr int kLongestTurn = 1;

  PointsInLanes(Games& wave, const points::Rules& rules, const points::Position& first)
      : rules_(rules),
        on_board_{std::popcount(first.cubes[0]), std::popcount(first.cubes[1])},
        slides_(first.slides),
        mover_(first.mover) {
    wave.fill({first.cubes[0], first.cubes[1], list_of(splat(rules.vacant(first)))[0]});
  }

  int play(Games& wave, int ply) {
    const Figure& figure = rules_.figure();
    if (figure.slides && !places(mover_)) {
      wave.end_where(Result::win(Outcome::kNoMove, 1 - mover_), ply, [&, own = mover_, all = board()](Group group) {
        return ~can_slide(figure, rules_.size(), group.word(own), vacant(all, group));
      });
    }
    if (figure.slides && slides_ == figure.draw_after) wave.end_all(Result::draw(Outcome::kDrawAfter), ply);
    if (wave.living() == 0) return 0;
    places(mover_) ? place(wave, ply) : slide(wave, ply);
    if (!figure.slides && vacancies() == 0) wave.end_all(Result::draw(Outcome::kBoardFull), ply + 1);
    mover_ = 1 - mover_;
    return 1;
  }

 private:
  bool places(int player) const { return on_board_[player] < rules_.figure().cubes_to_place; }
  int vacancies() const { return rules_.size() - on_board_[0] - on_board_[1]; }
  uint32_t board() const { return static_cast<uint32_t>(low_bits(rules_.size())); }
  static Lanes vacant(uint32_t board, Group group) { return board & ~(group.word(0) | group.word(1)); }

  void place(Games& wave, int ply) {
    const int choices = vacancies();
    const Policy policy = wave.policy(mover_, ply);
    if (policy == Policy::kRandom || choices == 1) {
      wave.change([=](Group group) { group.hand_on(choices > 1 ? below(group.roll(ply), splat(choices)) : Lanes{}); });
    } else {
      wave.change([=, own = mover_, all = board()](Group group) {
        const Lanes liked = liked_points(policy, group.word(own), group.word(1 - own), vacant(all, group));
        group.hand_on(choose(group.deliberate(ply), liked, vacant(all, group)));
      });
      wave.change([=, all = board()](Group group) {
        const Lanes point = nth_bit<16>(group.handed(), below(group.roll(ply), count_bits(group.handed())));
        group.hand_on(count_bits(vacant(all, group) & ((splat(1) << point) - 1)));  // its place in the list
      });
    }
    ++on_board_[mover_];
    move(wave, ply, [](Group group) {
      const Lanes entry = placement(group, group.handed());
      group.hand_on(entry);
      return splat(bit32(kLastPoint)) >> entry;
    });
    wave.record(ply, [](Group group) { return kLastPoint - group.handed(); });
  }

  void slide(Games& wave, int ply) {
    const Figure& figure = rules_.figure();
    const int first_slide = rules_.action_of({}, points::Move::slide(0, 0));
    ++slides_;
    move(wave, ply, [=, &figure, size = rules_.size(), own = mover_, all = board()](Group group) {
      const auto [from, to] = random_slide(figure, size, group.word(own), vacant(all, group), group.roll(ply));
      group.hand_on(first_slide + multiply_small(from, splat(size)) + to);
      return splat(1) << from | splat(1) << to;
    });
    wave.record(ply, [](Group group) { return group.handed(); });
    // From a position that was set up, one player can be sliding while the other still places.
    if (places(1 - mover_))
      wave.change([all = board()](Group group) { group.set(kVacantList, list_of(vacant(all, group))); });
  }

  // ends(group) gives the points that the mover leaves and takes.
  template <class Ends>
  void move(Games& wave, int ply, const Ends ends) const {
    const bool row_possible = rules_.figure().rows_win && on_board_[mover_] >= 3;
    wave.end_where(Result::win(Outcome::kRow, mover_), ply + 1, [=, own = mover_](Group group) {
      const Lanes cubes = group.word(own) ^ ends(group);
      group.set(own, cubes);
      return row_possible ? has_row(cubes) : Lanes{};
    });
  }

  const points::Rules& rules_;
  std::array<int, 2> on_board_;
  int slides_;
  int mover_;
};

}  // namespace
}  // namespace playout::PLAYOUT_ISA
PLAYOUT_LANES_END

namespace playout::points {

template <>
bool Rules::play_kernel<PLAYOUT_ISA::kIsa>(const KernelJob<Position>& job) const {
  // Each lane would have to try every edge of the figure against every reply.
  if (figure_.slides && !job.policies.all_random()) return false;
  PLAYOUT_ISA::play_waves<PLAYOUT_ISA::PointsInLanes>(job, *this, job.origin.position.value_or(start({})));
  return true;
}

}  // namespace playout::points
