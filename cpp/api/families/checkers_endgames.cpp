#include "api/families/checkers_endgames.hpp"

#include "api/families/general_solver.hpp"
#include "games/checkers/huffing.hpp"
#include "games/checkers/tables/on_demand.hpp"
#include "games/checkers/tables/survey.hpp"
#include "games/checkers/tables/wdl_build.hpp"
#include "games/checkers/tables/wdl_survey.hpp"

namespace playout::api {
namespace {

using checkers::kMaxTablePieces;
using checkers::Material;
using checkers::materials_up_to;
using checkers::TableKind;
using checkers::TableName;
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
    for (const TableName& name : all_tables(rules_.variant())) {
      files.push_back({name.material.name(), name.path(cache_), name.material.pieces(),
                       checkers::TableIndex(name.material).size(), name.kind == TableKind::kWdl});
    }
    return files;
  }

  std::vector<std::pair<std::string, std::string>> build(size_t place, int threads, Control& control) const override {
    const TableName name = name_at(place);
    const Material material = name.material;
    const auto is_new = [&](Material other) { return other == material || other == material.turned(); };
    Tables tables = open(name.kind, [&](Material other) { return material.leads_to(other) && !is_new(other); });
    const bool wdl = name.kind == TableKind::kWdl;
    (wdl ? checkers::build_wdl_tables : checkers::build_tables)(tables, material, threads, control);
    std::vector<std::pair<std::string, std::string>> files;
    for (const Material other : materials_up_to(material.pieces())) {
      if (!is_new(other)) continue;
      const checkers::LineFile& file = wdl ? tables.find_wdl(other)->file() : tables.find(other)->file();
      files.emplace_back(file.name().path(cache_), file.bytes());
    }
    return files;
  }

  TableSummary summarize(size_t place, Control& control) const override {
    const TableName name = name_at(place);
    const Tables tables = open(name.kind, [&](Material other) { return other == name.material; });
    if (const auto& table = tables.find_wdl(name.material)) {
      table->file().read_all();
      const Census counts = table->census();
      control.advance(counts.won + counts.drawn + counts.lost);
      return {table->file().size(), counts.won, counts.drawn, counts.lost, 0, 0, ""};
    }
    const checkers::Table& table = *tables.find(name.material);
    const checkers::TableCounts counts = count_table(table, rules_.draw_after(), control);
    return {table.file().size(),
            counts.won,
            counts.drawn,
            counts.lost,
            counts.long_wins,
            counts.longest_win,
            position_text(rules_, counts.longest_from)};
  }

  void verify(size_t place, uint64_t sample, uint64_t seed, int threads, Control& control) const override {
    const TableName name = name_at(place);
    const Material material = name.material;
    Tables tables = open(name.kind, [&](Material other) { return material.leads_to(other); });
    if (name.kind == TableKind::kDistances) return verify_table(tables, material, threads, control);
    if (material.pieces() <= kMaxTablePieces) tables.add_file(TableKind::kDistances, material);
    verify_wdl_table(tables, material, sample, seed, threads, control);
  }

  std::optional<int> probe(const State& state) const override {
    const checkers::Position* board = board_of(state);
    if (board == nullptr || board->own() == 0 || board->enemy() == 0) return std::nullopt;
    const Material material = Material::of(*board);
    if (material.pieces() > checkers::kMaxWdlPieces) return std::nullopt;
    Tables tables(rules_.variant(), cache_);
    if (material.pieces() <= kMaxTablePieces && tables.add_file(TableKind::kDistances, material)) {
      return tables.probe(*board)->value;
    }
    if (!tables.add_file(TableKind::kWdl, material)) return std::nullopt;
    if (const std::optional<int> value = tables.probe_wdl(*board)) return value;

    // The file leaves captures out, so they are played out into the smaller tables.
    for (const Material later : materials_up_to(material.pieces() - 1)) {
      if (material.leads_to(later) && !tables.add_file(TableKind::kWdl, later)) return std::nullopt;
    }
    return tables.wdl_value(*board);
  }

 private:
  TableName name_at(size_t place) const { return all_tables(rules_.variant()).at(place); }

  // Huffing changes no value, since an offence can always be corrected. Only its answer is beyond the tables.
  static const checkers::Position* board_of(const State& state) {
    if (state.game().rules_as<checkers::Rules>() != nullptr) return &state.positions<checkers::Rules>().back();
    const auto& position = state.positions<checkers::HuffingRules>().back();
    return position.pending() ? nullptr : &position.board;
  }

  Tables open(TableKind kind, const std::function<bool(Material)>& is_needed) const {
    Tables tables(rules_.variant(), cache_);
    for (const TableName& name : all_tables(rules_.variant())) {
      if (name.kind != kind || !is_needed(name.material) || tables.add_file(kind, name.material)) continue;
      throw Error(cat("the endgame table ", name.path(cache_), " is missing; to make it, run: ", name.build_command()));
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
