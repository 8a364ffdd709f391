#include "api/families/checkers_endgames.hpp"

#include "api/families/general_solver.hpp"
#include "games/checkers/huffing.hpp"
#include "games/checkers/tables/on_demand.hpp"
#include "games/checkers/tables/survey.hpp"

namespace playout::api {
namespace {

using checkers::kMaxTablePieces;
using checkers::Material;
using checkers::materials_up_to;
using checkers::Tables;

class EndgameMethod final : public GeneralMethod<checkers::Rules> {
 public:
  EndgameMethod(const checkers::Rules& rules, const std::string& cache)
      : GeneralMethod(rules), kept_(rules.variant(), cache) {}

  Step solve(const State& state, bool with_action, const Limits& limits) override {
    checkers::TablesOnDemand tables(kept_, limits);
    const Oracle in_tables = [&](const checkers::Position& position) { return tables.probe(position); };
    if (const auto step = read(state, in_tables)) return *step;

    // The root is followed even if it has a table, since then one of its successors' is missing.
    const checkers::Position& root = state.positions<checkers::Rules>().back();
    const Oracle below_root = [&](const auto& position) {
      return position == root ? std::nullopt : in_tables(position);
    };
    if (const auto step = attempt(state, with_action, below_root, limits)) return *step;
    const bool has_tables = count_bits(~root.vacant()) <= kMaxTablePieces;
    refuse_size(limits, has_tables ? cat(", or run: playout tables build checkers:variant=", kept_.variant().name,
                                         " --pieces ", kMaxTablePieces)
                                   : cat(", or solve an ending of at most ", kMaxTablePieces, " pieces"));
  }

 private:
  Tables kept_;
};

class CheckersTables final : public EndgameTables {
 public:
  CheckersTables(const checkers::Rules& rules, std::string cache) : rules_(rules), cache_(std::move(cache)) {}

  std::vector<TableFile> files() const override {
    std::vector<TableFile> files;
    for (const Material material : materials_up_to(kMaxTablePieces)) {
      files.push_back({material.name(), path_of(material), material.pieces(), checkers::TableIndex(material).size(),
                       checkers::Table::bytes_for(material)});
    }
    return files;
  }

  std::vector<std::pair<std::string, std::string>> build(size_t place, int threads, Control& control) const override {
    const Material material = material_at(place);
    const auto is_new = [&](Material other) { return other == material || other == material.turned(); };
    Tables tables = open([&](Material other) { return material.leads_to(other) && !is_new(other); });
    build_tables(tables, material, threads, control);
    std::vector<std::pair<std::string, std::string>> files;
    for (const Material other : materials_up_to(material.pieces())) {
      if (is_new(other)) files.emplace_back(path_of(other), tables.find(other)->bytes());
    }
    return files;
  }

  TableSummary summarize(size_t place, Control& control) const override {
    const Material material = material_at(place);
    const Tables tables = open([&](Material other) { return other == material; });
    const checkers::TableCounts counts = count_table(*tables.find(material), rules_.draw_after(), control);
    return {counts.won,       counts.drawn,       counts.lost,
            counts.long_wins, counts.longest_win, position_text(rules_, counts.longest_from)};
  }

  void verify(size_t place, int threads, Control& control) const override {
    const Material material = material_at(place);
    verify_table(open([&](Material other) { return material.leads_to(other); }), material, threads, control);
  }

  std::optional<int> probe(const State& state) const override {
    const checkers::Position* board = board_of(state);
    if (board == nullptr || board->own() == 0 || board->enemy() == 0) return std::nullopt;
    const checkers::Placement placement = checkers::Placement::of(*board);
    const Material material = placement.material();
    if (material.pieces() > kMaxTablePieces) return std::nullopt;
    const auto table = checkers::Table::open(rules_.variant(), material, path_of(material));
    return table ? std::optional(table->at(placement).value) : std::nullopt;
  }

 private:
  static Material material_at(size_t place) { return materials_up_to(kMaxTablePieces).at(place); }

  // Huffing changes no value, since an offence can always be corrected. Only its answer is beyond the tables.
  static const checkers::Position* board_of(const State& state) {
    if (state.game().rules_as<checkers::Rules>() != nullptr) return &state.positions<checkers::Rules>().back();
    const auto& position = state.positions<checkers::HuffingRules>().back();
    return position.pending() ? nullptr : &position.board;
  }

  std::string path_of(Material material) const { return table_path(cache_, rules_.variant(), material); }

  Tables open(const std::function<bool(Material)>& is_needed) const {
    Tables tables(rules_.variant(), cache_);
    for (const Material material : materials_up_to(kMaxTablePieces)) {
      if (!is_needed(material) || tables.add_file(material)) continue;
      throw Error(cat("the endgame table ", path_of(material),
                      " is missing; to make it, run: playout tables build checkers:variant=", tables.variant().name,
                      " --pieces ", material.pieces()));
    }
    return tables;
  }

  const checkers::Rules& rules_;
  std::string cache_;
};

}  // namespace

std::unique_ptr<SolvingMethod> checkers_solver(const checkers::Rules& rules, const std::string& cache) {
  return std::make_unique<EndgameMethod>(rules, cache);
}

std::unique_ptr<EndgameTables> checkers_tables(const checkers::Rules& rules, const std::string& cache) {
  return std::make_unique<CheckersTables>(rules, cache);
}

}  // namespace playout::api
