// Men never move back, so slices are solved from the most advanced down. Within a slice only kings move, and a
// king's move is its own inverse: nothing is ever uncaptured or uncrowned, and the work stays in the cache.
#include "games/checkers/tables/build.hpp"

#include <bitset>
#include <map>

#include "base/abandon.hpp"
#include "base/parallel.hpp"

namespace playout::checkers {
namespace {

struct Draft {
  TableIndex index;
  std::vector<uint8_t> entries;

  explicit Draft(Material material) : index(material), entries(index.size()) {}
};

// Solves one slice with either side to move. One serves one thread.
class alignas(64) SliceSolver {
 public:
  SliceSolver(const Tables& tables, Control& control) : tables_(tables), control_(control) {}

  void solve(Draft& draft, Draft& turned, const Placement& men) {
    sides_[0].aim(draft, men);
    sides_[1].aim(turned, men.turned());
    const int last = sides_[0].entries == sides_[1].entries ? 0 : 1;  // a slice can be its own turned one
    in_use_.reset();
    for (int side = 0; side <= last; ++side) start(sides_[side], *sides_[last - side].draft);
    for (int entry = 1; (in_use_ >> entry).any(); ++entry) {
      for (int side = 0; side <= last && in_use_[entry]; ++side) spread(sides_[side], sides_[last - side], entry);
    }
    control_.advance(sides_[0].size() + last * sides_[1].size());
  }

 private:
  struct Open {
    uint8_t moves;       // not yet known to lose; 0 once no king's move can change the entry
    uint8_t least_loss;  // the plies that a man's move holds out for
  };

  struct Side {
    Draft* draft = nullptr;
    Placement men;
    uint8_t* entries = nullptr;
    std::vector<Open> open;
    std::vector<std::array<uint32_t, 2>> kings;

    void aim(Draft& table, const Placement& slice) {
      draft = &table;
      men = slice;
      entries = &table.entries[table.index.slice_start(slice)];
      open.resize(size());
      kings.resize(size());
    }
    uint32_t size() const { return draft->index.slice_size(); }
  };

  void enter(uint8_t& entry, Verdict verdict) {
    if (verdict.plies > kLongestTableWin) throw LimitError("a win is too long for the tables' format");
    entry = entry_of(verdict);
    in_use_[entry] = true;
  }

  // Judges the moves that leave the slice, and counts those that stay.
  void start(Side& side, const Draft& turned) {
    uint32_t number = 0;
    side.draft->index.for_each_in(side.men, [&](const Placement& placement) {
      abandon_if_stopped(control_);
      const Position position = placement.position();
      MoveList moves;
      add_legal_captures(tables_.variant(), position, moves);
      if (moves.empty()) add_quiet_moves(tables_.variant(), position, moves);

      Verdict best{-1, 0};
      int staying = 0;
      for (const Move move : moves) {
        if (move.captured == 0 && has_bit(placement.kings, move.from)) {
          ++staying;
          continue;
        }
        const bool same_material = move.captured == 0 && !move.ends_as_king;
        const Verdict worth = same_material ? worth_in(turned, placement, move) : tables_.worth(position, move);
        if (worth.better_than(best)) best = worth;
      }
      // A win by a man's move stands unless a king wins sooner.
      if (staying == 0 || best.value > 0) enter(side.entries[number], best);
      const int open = staying > 0 && best.value >= 0 ? staying + 1 : staying;
      side.open[number] = {static_cast<uint8_t>(open), static_cast<uint8_t>(best.plies)};
      side.kings[number++] = {placement.kings, placement.enemy_kings};
    });
  }

  static Verdict worth_in(const Draft& turned, Placement placement, Move move) {
    placement.men ^= bit32(move.from) | bit32(move.to);
    return verdict_of(turned.entries[turned.index.number(placement.turned())]).before();
  }

  // Tells the parents of every position that has this entry.
  void spread(const Side& side, Side& parents, int entry) {
    const Verdict worth = verdict_of(static_cast<uint8_t>(entry)).before();
    const uint8_t* const end = side.entries + side.size();
    for (const uint8_t* at = side.entries; (at = find(at, end, entry)) != nullptr; ++at) {
      abandon_if_stopped(control_);
      const auto [kings, enemy_kings] = side.kings[at - side.entries];
      const Placement moved{parents.men.men, turn(enemy_kings), parents.men.enemy_men, turn(kings)};
      if (moved.kings == 0) return;
      MoveList moves;
      add_quiet_moves(tables_.variant(), moved.position(), moves);
      for (const Move move : moves) {
        if (!has_bit(moved.kings, move.from)) continue;
        Placement parent = moved;
        parent.kings ^= bit32(move.from) | bit32(move.to);
        tell(parents, parents.draft->index.within_slice(parent), worth);
      }
    }
  }

  static const uint8_t* find(const uint8_t* from, const uint8_t* end, int entry) {
    return static_cast<const uint8_t*>(std::memchr(from, entry, end - from));
  }

  void tell(Side& side, uint32_t number, Verdict worth) {
    Open& open = side.open[number];
    if (open.moves == 0) return;
    uint8_t& entry = side.entries[number];
    if (worth.value > 0) {
      open.moves = 0;
      if (worth.better_than(verdict_of(entry))) enter(entry, worth);
    } else if (--open.moves == 0) {
      enter(entry, {-1, std::max<int>(worth.plies, open.least_loss)});
    }
  }

  const Tables& tables_;
  Control& control_;
  std::array<Side, 2> sides_;
  std::bitset<256> in_use_;
};

int ranks_advanced(const Placement& placement) {
  int total = 0;
  for (const Square square : Squares(placement.men)) total += rank_of(square);
  for (const Square square : Squares(placement.enemy_men)) total += 7 - rank_of(square);
  return total;
}

}  // namespace

void build_tables(Tables& tables, Material material, int threads, Control& control) {
  const bool symmetric = material == material.turned();
  std::vector<Draft> drafts;
  drafts.emplace_back(material);
  if (!symmetric) drafts.emplace_back(material.turned());

  // Slices that have advanced equally far can't lead to each other.
  std::map<int, std::vector<Placement>, std::greater<>> waves;
  for (const Placement& men : drafts.front().index.slices()) {
    if (!symmetric || men.men <= men.turned().men) waves[ranks_advanced(men)].push_back(men);
  }
  std::vector<SliceSolver> solvers(threads, SliceSolver(tables, control));
  for (const auto& wave : waves) {
    const std::vector<Placement>& slices = wave.second;
    parallel_for(slices.size(), threads, control, [&](int worker, uint64_t slice) {
      solvers[worker].solve(drafts.front(), drafts.back(), slices[slice]);
    });
    abandon_if_stopped(control);
  }
  for (const Draft& draft : drafts) {
    const TableName name{tables.variant().name, TableKind::kDistances, draft.index.material()};
    tables.add(std::make_shared<const LineFile>(name, draft.entries));
  }
}

}  // namespace playout::checkers
