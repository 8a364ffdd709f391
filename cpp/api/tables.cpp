#include "api/tables.hpp"

#include "api/solve.hpp"
#include "games/checkers/tables/build.hpp"
#include "games/checkers/tables/survey.hpp"

namespace playout::api {
namespace {

using checkers::kMaxTablePieces;
using checkers::Material;
using checkers::materials_up_to;
using checkers::Tables;

const checkers::Rules& checkers_rules(const Game& game) {
  if (const auto* strict = game.rules_as<checkers::Rules>()) return *strict;
  if (const auto* huffing = game.rules_as<checkers::HuffingRules>()) return huffing->strict();
  throw OptionError(cat("only checkers has endgame tables, not ", game.name()));
}

Material material_at(size_t place) { return materials_up_to(kMaxTablePieces).at(place); }

Tables files_of(const Game& game, const auto& is_needed) {
  Tables tables(checkers_rules(game).variant());
  for (const Material material : materials_up_to(kMaxTablePieces)) {
    if (!is_needed(material) || tables.add_file(material)) continue;
    throw Error(cat("the endgame table ", table_path(tables.variant(), material),
                    " is missing; to make it, run: playout tables build checkers:variant=", tables.variant().name,
                    " --pieces ", material.pieces()));
  }
  return tables;
}

// Huffing changes no value, since an offence can always be corrected. Only its answer is beyond the tables.
const checkers::Position* board_of(const State& state) {
  if (state.game().rules_as<checkers::Rules>() != nullptr) return &state.positions<checkers::Rules>().back();
  if (state.game().rules_as<checkers::HuffingRules>() == nullptr) return nullptr;
  const auto& position = state.positions<checkers::HuffingRules>().back();
  return position.pending() ? nullptr : &position.board;
}

}  // namespace

int most_table_pieces() { return kMaxTablePieces; }

std::vector<TableFile> table_files(const Game& game) {
  const checkers::Variant& variant = checkers_rules(game).variant();
  std::vector<TableFile> files;
  for (const Material material : materials_up_to(kMaxTablePieces)) {
    files.push_back({material.name(), table_path(variant, material), material.pieces(),
                     checkers::TableIndex(material).size(), checkers::Table::bytes_for(material)});
  }
  return files;
}

std::vector<std::pair<std::string, std::string>> build_table(const Game& game, size_t place, int threads,
                                                             Control& control) {
  const Material material = material_at(place);
  const auto is_new = [&](Material other) { return other == material || other == material.turned(); };
  Tables tables = files_of(game, [&](Material other) { return material.leads_to(other) && !is_new(other); });
  build_tables(tables, material, threads, control);
  std::vector<std::pair<std::string, std::string>> files;
  for (const Material other : materials_up_to(material.pieces())) {
    if (is_new(other)) files.emplace_back(table_path(tables.variant(), other), tables.find(other)->bytes());
  }
  return files;
}

TableSummary summarize_table(const Game& game, size_t place, Control& control) {
  const checkers::Rules& rules = checkers_rules(game);
  const Material material = material_at(place);
  const Tables tables = files_of(game, [&](Material other) { return other == material; });
  const checkers::TableCounts counts = count_table(*tables.find(material), rules.draw_after(), control);
  return {counts.won,       counts.drawn,       counts.lost,
          counts.long_wins, counts.longest_win, position_text(rules, counts.longest_from)};
}

void verify_table(const Game& game, size_t place, int threads, Control& control) {
  const Material material = material_at(place);
  checkers::verify_table(files_of(game, [&](Material other) { return material.leads_to(other); }), material, threads,
                         control);
}

std::optional<int> probe_tables(const State& state) {
  const checkers::Position* board = board_of(state);
  if (board == nullptr || board->own() == 0 || board->enemy() == 0) return std::nullopt;
  const checkers::Placement placement = checkers::Placement::of(*board);
  const Material material = placement.material();
  if (material.pieces() > kMaxTablePieces) return std::nullopt;
  const checkers::Variant& variant = checkers_rules(state.game()).variant();
  const auto table = checkers::Table::open(variant, material, table_path(variant, material));
  return table ? std::optional(table->at(placement).value) : std::nullopt;
}

}  // namespace playout::api
