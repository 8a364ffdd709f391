// A variant's endgame tables, of both kinds.
#pragma once

#include <memory>

#include "games/checkers/moves.hpp"
#include "games/checkers/tables/table.hpp"
#include "games/checkers/tables/wdl_table.hpp"

namespace playout::checkers {

// 1, 0 or -1 for the mover, by the best of these moves. `value_of` gives the same for the position after one.
int best_value(const Position& position, const MoveList& moves, const auto& value_of) {
  int best = -1;
  for (const Move move : moves) {
    Position next = position;
    make_move(next, move);
    best = std::max(best, next.own() == 0 ? 1 : -value_of(next));
    if (best > 0) break;
  }
  return best;
}

// Any number of threads may probe at once. Copies share their tables. A probe reads a page of a file if it is the
// first to need it, and throws if that is damaged or gone.
class Tables {
 public:
  // `cache` is the folder under which all variants' files are.
  Tables(const Variant& variant, std::string cache) : variant_(variant), cache_(std::move(cache)) {}
  // Every file that the variant has, sharing pages with all others that were made so. Throws if a header is damaged.
  static Tables on_disk(const Variant& variant, std::string cache);

  void add(std::shared_ptr<const Table> table);
  void add(std::shared_ptr<const LineFile> file);
  // False if there is no such file.
  bool add_file(TableKind kind, Material material, Pages pages = Pages::kOwn);

  const Variant& variant() const { return variant_; }
  const std::string& cache() const { return cache_; }
  const std::shared_ptr<const Table>& find(Material material) const { return tables_[material.id()]; }
  const std::shared_ptr<const WdlTable>& find_wdl(Material material) const { return wdl_tables_[material.id()]; }

  // For the side to move, whatever the draw counter says. Nothing if no table of distances covers the position.
  std::optional<Verdict> probe(const Position& position) const {
    if (count_bits(~position.vacant()) > most_with_distances_) return std::nullopt;
    if (position.own() == 0 || position.enemy() == 0) return one_sided(position);
    const Table* table = find(Material::of(position)).get();
    return table == nullptr ? std::nullopt : std::optional(table->at(Placement::of(position)));
  }

  // 1, 0 or -1 for the side to move, whatever the draw counter says. Nothing if it can capture, or if no
  // win-draw-loss table covers the position.
  std::optional<int> probe_wdl(const Position& position) const {
    if (count_bits(~position.vacant()) > most_with_wdl_) return std::nullopt;
    return look_up_wdl(position);
  }

  // What a move is worth to its player. The tables of distances must cover where it leads.
  Verdict worth(Position position, Move move) const {
    make_move(position, move);
    if (position.own() == 0) return {1, 1};
    return find(Material::of(position))->at(Placement::of(position)).before();
  }

  // As probe_wdl, but it plays captures out. The win-draw-loss tables must cover where they end.
  int wdl_value(const Position& position) const;
  // The same, where `after_capture` gives the value of what a capture leads to.
  int wdl_value(const Position& position, const auto& after_capture) const {
    MoveList captures;
    add_legal_captures(variant_, position, captures);
    if (!captures.empty()) return best_value(position, captures, after_capture);
    const WdlTable& table = *find_wdl(Material::of(position));
    return table.at(table.cell_of(position));
  }

 private:
  Verdict one_sided(const Position& position) const {
    return has_move(variant_, position) ? Verdict{1, 1} : Verdict{-1, 0};
  }
  std::optional<int> look_up_wdl(const Position& position) const;

  Variant variant_;
  std::string cache_;
  int most_with_distances_ = 0;
  int most_with_wdl_ = 0;
  std::array<std::shared_ptr<const Table>, Material::kIds> tables_;
  std::array<std::shared_ptr<const WdlTable>, Material::kIds> wdl_tables_;
};

}  // namespace playout::checkers
