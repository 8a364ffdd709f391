// A variant's endgame tables, and where their files are kept.
#pragma once

#include <memory>

#include "games/checkers/moves.hpp"
#include "games/checkers/tables/table.hpp"

namespace playout::checkers {

// `cache` is the folder under which all variants' files are. It need not exist, and without one there are no files.
std::string table_path(std::string_view cache, const Variant& variant, Material material);

// Any number of threads may probe at once. Copies share their tables.
class Tables {
 public:
  Tables(const Variant& variant, std::string cache) : variant_(variant), cache_(std::move(cache)) {}
  // Maps every file that the variant has. Throws if one is damaged.
  static Tables on_disk(const Variant& variant, std::string cache);

  void add(std::shared_ptr<const Table> table);
  // False if this material has no file.
  bool add_file(Material material);

  const Variant& variant() const { return variant_; }
  const std::string& cache() const { return cache_; }
  const std::shared_ptr<const Table>& find(Material material) const { return tables_[material.id()]; }
  // Of the largest table; 0 if there is none.
  int most_pieces() const { return most_pieces_; }

  // For the side to move, whatever the draw counter says. Nothing if no table covers the position. It allocates
  // nothing, and throws if the entry is damaged.
  std::optional<Verdict> probe(const Position& position) const {
    if (count_bits(~position.vacant()) > most_pieces_) return std::nullopt;
    if (position.own() == 0 || position.enemy() == 0) return one_sided(position);
    const Placement placement = Placement::of(position);
    const Table* table = find(placement.material()).get();
    return table == nullptr ? std::nullopt : std::optional(table->at(placement));
  }

  // What a move is worth to its player. The tables must cover where it leads.
  Verdict worth(Position position, Move move) const {
    make_move(position, move);
    if (position.own() == 0) return {1, 1};
    const Placement placement = Placement::of(position);
    return find(placement.material())->at(placement).before();
  }

 private:
  Verdict one_sided(const Position& position) const {
    return has_move(variant_, position) ? Verdict{1, 1} : Verdict{-1, 0};
  }

  Variant variant_;
  std::string cache_;
  std::array<std::shared_ptr<const Table>, Material::kIds> tables_;
  int most_pieces_ = 0;
};

}  // namespace playout::checkers
