#include "games/checkers/tables/tables.hpp"

namespace playout::checkers {

std::string table_path(std::string_view cache, const Variant& variant, Material material) {
  return cache.empty() ? "" : cat(cache, "/tables/", variant.name, '/', material.name(), ".table");
}

Tables Tables::on_disk(const Variant& variant, std::string cache) {
  Tables tables(variant, std::move(cache));
  for (const Material material : materials_up_to(kMaxTablePieces)) tables.add_file(material);
  return tables;
}

void Tables::add(std::shared_ptr<const Table> table) {
  const Material material = table->index().material();
  most_pieces_ = std::max(most_pieces_, material.pieces());
  tables_[material.id()] = std::move(table);
}

bool Tables::add_file(Material material) {
  std::optional<Table> table = Table::open(variant_, material, table_path(cache_, variant_, material));
  if (table) add(std::make_shared<const Table>(std::move(*table)));
  return table.has_value();
}

}  // namespace playout::checkers
