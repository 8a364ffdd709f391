#include "games/checkers/tables/tables.hpp"

namespace playout::checkers {

Tables Tables::on_disk(const Variant& variant, std::string cache) {
  Tables tables(variant, std::move(cache));
  for (const TableName& name : all_tables(variant)) tables.add_file(name.kind, name.material, Pages::kShared);
  return tables;
}

void Tables::add(std::shared_ptr<const Table> table) {
  const Material material = table->index().material();
  most_with_distances_ = std::max(most_with_distances_, material.pieces());
  tables_[material.id()] = std::move(table);
}

void Tables::add(std::shared_ptr<const LineFile> file) {
  if (file->name().kind == TableKind::kDistances) return add(std::make_shared<const Table>(std::move(file)));
  const Material material = file->name().material;
  wdl_tables_[material.id()] = std::make_shared<const WdlTable>(std::move(file));
  most_with_wdl_ = std::max(most_with_wdl_, material.pieces());
}

bool Tables::add_file(TableKind kind, Material material, Pages pages) {
  const TableName name{variant_.name, kind, material};
  std::shared_ptr<const LineFile> file = LineFile::open(name, name.path(cache_), pages);
  if (file == nullptr) return false;
  add(std::move(file));
  return true;
}

std::optional<int> Tables::look_up_wdl(const Position& position) const {
  if (position.own() == 0 || position.enemy() == 0) return one_sided(position).value;
  const WdlTable* table = find_wdl(Material::of(position)).get();
  if (table == nullptr || capturers(variant_, position) != 0) return std::nullopt;
  return table->at(table->cell_of(position));
}

int Tables::wdl_value(const Position& position) const {
  return wdl_value(position, [&](const Position& next) { return wdl_value(next); });
}

}  // namespace playout::checkers
