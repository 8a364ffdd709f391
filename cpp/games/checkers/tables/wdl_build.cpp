// A material is a matrix of bits, with a row for each of the mover's armies and a column for each of the enemy's.
// A quiet move takes a row to another row, so one word settles it against 64 enemy armies at once. The other side
// sees the transposed matrix. The two sweep in turn until nothing changes, and what is then undecided is drawn.
#include "games/checkers/tables/wdl_build.hpp"

#include <utility>

#include "base/abandon.hpp"
#include "base/bit_square.hpp"
#include "base/mapping.hpp"
#include "base/parallel.hpp"
#include "games/checkers/tables/wdl_encoder.hpp"

namespace playout::checkers {
namespace {

// The values of the positions beyond a material, which its captures and crownings lead to.
class Successors {
 public:
  Successors(const Tables& tables, Material material) : tables_(tables) {
    for (const Material later : materials_up_to(material.pieces() - 1)) {
      if (material.leads_to(later)) known_[later.id()] = map_zeroed<Known>(tables.find_wdl(later)->cells());
    }
  }

  // Dozens of captures lead to each smaller position, so its value is remembered.
  int value(const Position& position) const {
    const Material material = Material::of(position);
    if (known_[material.id()] == nullptr) return work_out(position);
    Known& known = known_[material.id()][tables_.find_wdl(material)->cell_of(position)];
    if (const int entry = known.load(std::memory_order_relaxed)) return entry - kOffset;
    const int found = work_out(position);
    known.store(static_cast<uint8_t>(found + kOffset), std::memory_order_relaxed);
    return found;
  }

  int best_of(const Position& position, const MoveList& moves) const {
    return best_value(position, moves, [&](const Position& next) { return value(next); });
  }

 private:
  using Known = std::atomic<uint8_t>;
  static constexpr int kOffset = 2;  // leaves 0 for a value that is not yet known

  int work_out(const Position& position) const {
    return tables_.wdl_value(position, [&](const Position& next) { return value(next); });
  }

  const Tables& tables_;
  std::array<Mapping<Known>, Material::kIds> known_;
};

// The quiet moves of each army on an otherwise empty board, except those that crown.
class ArmyMoves {
 public:
  static constexpr int kRoutes = 32 * 32;
  static constexpr uint32_t route_of(int from, int to) { return from * 32 + to; }

  struct Edge {
    uint32_t route : 10;
    uint32_t army : 22;  // the number of the army after the move
  };

  ArmyMoves(const Variant& variant, const ArmyIndex& index, const std::vector<Army>& armies, const Control& control) {
    constexpr size_t kMostOfAPiece = 13;
    edges_.reserve(armies.size() * count_bits(armies.front().squares()) * kMostOfAPiece);
    for (const Army army : armies) {
      abandon_if_stopped(control);
      const Position position = army.against({});
      MoveList moves;
      add_quiet_moves(variant, position, moves);
      for (const Move move : moves) {
        if (move.ends_as_king && has_bit(army.men, move.from)) continue;
        Army moved = army;
        (move.ends_as_king ? moved.kings : moved.men) ^= bit32(move.from) | bit32(move.to);
        edges_.push_back({route_of(move.from, move.to), index.number(moved)});
      }
      ends_.push_back(static_cast<uint32_t>(edges_.size()));
    }
  }

  std::span<const Edge> of(uint32_t army) const {
    return std::span(edges_).subspan(ends_[army], ends_[army + 1] - ends_[army]);
  }

 private:
  std::vector<Edge> edges_;
  std::vector<uint32_t> ends_{0};
};

// A material with one side to move. Its matrix is kept in strips of 64 columns, and a strip in tiles of 64 rows.
class WdlMatrix {
 public:
  WdlMatrix(const Variant& variant, Material material, int threads, Control& control)
      : variant_(variant),
        material_(material),
        threads_(threads),
        control_(control),
        own_(ArmyIndex(material.men, material.kings).all()),
        enemy_(ArmyIndex(material.enemy_men, material.enemy_kings).all()),
        moves_(variant, ArmyIndex(material.men, material.kings), own_, control),
        tiles_((own_.size() + 63) / 64),
        strips_((enemy_.size() + 63) / 64),
        rows_(map_zeroed<Row>(strips_.size() * tiles_ * 64)),
        replies_(map_zeroed<Values>(strips_.size() * tiles_ * 64)),
        changed_rows_(strips_.size() * tiles_, ~uint64_t{0}) {
    for (size_t column = 0; column < enemy_.size(); ++column) {
      enemy_[column] = enemy_[column].turned();
      Strip& strip = strips_[column / 64];
      for (const Square square : Squares(enemy_[column].squares())) strip.occupied[square] |= bit64(column % 64);
    }
  }

  // Judges the moves that leave the material.
  void start(const Successors& successors) {
    for_each_band([&](uint32_t strip, uint32_t first, uint32_t end) {
      uint64_t positions = 0;
      for (uint32_t row = first; row < end; ++row) {
        abandon_if_stopped(control_);
        const uint64_t columns = columns_beside(own_[row], strip);
        for (const int column : Bits(columns)) {
          judge(own_[row].against(enemy_[strip * 64 + column]), successors, bit64(column), rows_[at(strip, row)]);
        }
        positions += count_bits(columns);
      }
      control_.advance(positions);
    });
  }

  // Decides the positions that the replies now decide.
  void sweep() {
    for_each_band([&](uint32_t strip, uint32_t first, uint32_t end) {
      if (strips_[strip].changed_columns != 0) sweep(strip, first, end);
    });
    for (Strip& strip : strips_) strip.changed_columns = 0;
  }

  // Hands what has changed to the other side, as its replies. False if nothing has.
  bool tell(WdlMatrix& other) {
    for_each_band([&](uint32_t strip, uint32_t first, uint32_t end) {
      for (uint32_t row = first; row < end; row += 64) {
        if (changed_rows_[at(strip, row) / 64] == 0) continue;
        const BitSquare won = transposed(strip, row, &Row::won);
        const BitSquare lost = transposed(strip, row, &Row::lost);
        for (int i = 0; i < 64; ++i) other.replies_[other.at(row / 64, strip * 64 + i)] = {won[i], lost[i]};
      }
    });
    bool any = false;
    for (size_t tile = 0; tile < changed_rows_.size(); ++tile) {
      any |= changed_rows_[tile] != 0;
      other.strips_[tile % tiles_].changed_columns |= std::exchange(changed_rows_[tile], 0);
    }
    return any;
  }

  // The file goes column by column.
  std::shared_ptr<const LineFile> compress() const {
    WdlEncoder encoder;
    Census census;
    std::vector<std::array<BitSquare, 3>> tiles;
    tiles.reserve(tiles_);
    for (uint32_t strip = 0; strip < strips_.size(); ++strip) {
      tiles.clear();
      for (uint32_t row = 0; row < own_.size(); ++row) {
        census.won += count_bits(rows_[at(strip, row)].won);
        census.lost += count_bits(rows_[at(strip, row)].lost);
        if (row % 64 != 0) continue;
        abandon_if_stopped(control_);
        tiles.push_back({transposed(strip, row, &Row::quiet), transposed(strip, row, &Row::won),
                         transposed(strip, row, &Row::lost)});
      }
      for (int column = 0; column < width_of(strip, enemy_); ++column) {
        abandon_if_stopped(control_);
        for (uint32_t tile = 0; tile < tiles_; ++tile) {
          const auto& [quiet, won, lost] = tiles[tile];
          encoder.add(width_of(tile, own_), quiet[column], won[column], lost[column]);
        }
      }
    }
    census.drawn = TableIndex(material_).size() - census.won - census.lost;
    return std::make_shared<const LineFile>(TableName{variant_.name, TableKind::kWdl, material_},
                                            encoder.finish(census));
  }

 private:
  // All of these words have a bit for each column of a strip.
  struct Row {
    uint64_t quiet;  // the armies don't overlap, and the mover has no capture
    uint64_t won;
    uint64_t lost;
    uint64_t holds;  // a move that leaves the material draws
  };

  struct Values {
    uint64_t won;
    uint64_t lost;
  };

  struct Strip {
    std::array<uint64_t, 32> occupied{};  // by square
    uint64_t changed_columns = 0;         // those with replies that are new since the last sweep
  };

  size_t at(uint32_t strip, uint32_t row) const { return size_t{strip} * tiles_ * 64 + row; }

  // How many of the `group`th 64 armies exist.
  static int width_of(uint32_t group, const std::vector<Army>& armies) {
    return static_cast<int>(std::min<size_t>(64, armies.size() - group * 64));
  }

  // Calls work(strip, first row, end row) on all threads. Two calls never share a tile.
  void for_each_band(const auto& work) const {
    constexpr uint32_t kRows = 64 * 64;
    const auto rows = static_cast<uint32_t>(own_.size());
    const uint32_t bands = (rows + kRows - 1) / kRows;
    parallel_for(strips_.size() * bands, threads_, control_, [&](int /*worker*/, uint64_t task) {
      const auto first = static_cast<uint32_t>(task % bands * kRows);
      work(static_cast<uint32_t>(task / bands), first, std::min(first + kRows, rows));
    });
    abandon_if_stopped(control_);
  }

  uint64_t columns_beside(Army army, uint32_t strip) const {
    uint64_t columns = low_bits(width_of(strip, enemy_));
    for (const Square square : Squares(army.squares())) columns &= ~strips_[strip].occupied[square];
    return columns;
  }

  void judge(const Position& position, const Successors& successors, uint64_t column, Row& row) const {
    MoveList moves;
    add_legal_captures(variant_, position, moves);
    const bool quiet = moves.empty();
    if (quiet) add_crownings(position, moves);
    const int best = successors.best_of(position, moves);
    if (quiet) row.quiet |= column;
    if (best > 0) row.won |= column;
    if (best == 0) row.holds |= column;
    if (best < 0 && !quiet) row.lost |= column;
  }

  static void add_crownings(const Position& position, MoveList& moves) {
    for (const int direction : {kUpRight, kUpLeft}) {
      const uint32_t targets = step(position.own() & ~position.kings, direction) & position.vacant();
      for (const Square to : Squares(targets & kCrowningRow[kWhite])) {
        moves.push(quiet_move_to(position, direction, to));
      }
    }
  }

  void sweep(uint32_t strip, uint32_t first, uint32_t end) {
    const std::array<uint64_t, ArmyMoves::kRoutes> clear = clear_routes(strips_[strip]);
    const Values* const replies = &replies_[at(strip, 0)];
    for (uint32_t number = first; number < end; ++number) {
      Row& row = rows_[at(strip, number)];
      const uint64_t open = row.quiet & ~(row.won | row.lost) & strips_[strip].changed_columns;
      if (open == 0) continue;
      uint64_t wins = 0;
      uint64_t may_hold = row.holds;
      for (const ArmyMoves::Edge edge : moves_.of(number)) {
        wins |= clear[edge.route] & replies[edge.army].lost;
        may_hold |= clear[edge.route] & ~replies[edge.army].won;
      }
      row.won |= open & wins;
      row.lost |= open & ~may_hold;
      if ((open & (wins | ~may_hold)) != 0) changed_rows_[at(strip, number) / 64] |= bit64(number % 64);
    }
  }

  // For each route along a diagonal, the columns whose armies are not in its way.
  static std::array<uint64_t, ArmyMoves::kRoutes> clear_routes(const Strip& strip) {
    std::array<uint64_t, ArmyMoves::kRoutes> clear;
    for (int from = 0; from < 32; ++from) {
      for (int direction = 0; direction < kDirections; ++direction) {
        uint64_t columns = ~uint64_t{0};
        for (uint32_t to = step(bit32(from), direction); to != 0; to = step(to, direction)) {
          columns &= ~strip.occupied[first_bit(to)];
          clear[ArmyMoves::route_of(from, first_bit(to))] = columns;
        }
      }
    }
    return clear;
  }

  // One field of a tile, with a word for each column.
  BitSquare transposed(uint32_t strip, uint32_t first, uint64_t Row::* field) const {
    BitSquare square;
    for (int i = 0; i < 64; ++i) square[i] = rows_[at(strip, first + i)].*field;
    transpose(square);
    return square;
  }

  const Variant& variant_;
  Material material_;
  int threads_;
  Control& control_;
  std::vector<Army> own_;
  std::vector<Army> enemy_;  // as the mover sees them
  ArmyMoves moves_;
  size_t tiles_;  // in a strip
  std::vector<Strip> strips_;
  Mapping<Row> rows_;
  Mapping<Values> replies_;             // for the same boards with the enemy to move
  std::vector<uint64_t> changed_rows_;  // of each tile, since the other side was last told
};

}  // namespace

void build_wdl_tables(Tables& tables, Material material, int threads, Control& control) {
  std::vector<WdlMatrix> sides;
  sides.reserve(2);
  sides.emplace_back(tables.variant(), material, threads, control);
  if (material != material.turned()) sides.emplace_back(tables.variant(), material.turned(), threads, control);
  WdlMatrix& first = sides.front();
  WdlMatrix& second = sides.back();

  const Successors successors(tables, material);
  for (WdlMatrix& side : sides) side.start(successors);
  second.tell(first);
  for (bool changed = true; changed;) {
    first.sweep();
    changed = first.tell(second);
    second.sweep();
    changed |= second.tell(first);
  }
  for (const WdlMatrix& side : sides) tables.add(side.compress());
}

}  // namespace playout::checkers
