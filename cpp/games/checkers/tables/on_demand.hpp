// Endgame verdicts from the files that exist, and for few pieces from tables that are worked out in memory.
#pragma once

#include <bitset>

#include "game/limits.hpp"
#include "games/checkers/tables/build.hpp"

namespace playout::checkers {

inline constexpr int kMaxPiecesInMemory = 4;

// Serves one call: files are read as they are needed, and let go with it. What it works out goes into `kept`.
class TablesOnDemand {
 public:
  TablesOnDemand(Tables& kept, const Limits& limits)
      : kept_(kept), tables_(kept.variant(), kept.cache()), limits_(limits) {}

  std::optional<Verdict> probe(const Position& position) {
    if (count_bits(~position.vacant()) > kMaxTablePieces) return std::nullopt;
    if (position.own() != 0 && position.enemy() != 0) fetch(Material::of(position));
    return tables_.probe(position);
  }

 private:
  void fetch(Material material) {
    if (tried_[material.id()]) return;
    tried_[material.id()] = true;
    if (kept_.find(material)) return tables_.add(kept_.find(material));
    if (tables_.add_file(TableKind::kDistances, material) || material.pieces() > kMaxPiecesInMemory) return;

    for (const Material later : materials_up_to(material.pieces())) {
      if (material.leads_to(later) && later != material.turned()) fetch(later);
    }
    build_tables(tables_, material, limits_.threads, limits_.control);
    kept_.add(tables_.find(material));
    kept_.add(tables_.find(material.turned()));
  }

  Tables& kept_;
  Tables tables_;
  const Limits& limits_;
  std::bitset<Material::kIds> tried_;
};

}  // namespace playout::checkers
