#include "games/checkers/tables/tables.hpp"

#include <pwd.h>
#include <unistd.h>

#include <cstdlib>

namespace playout::checkers {
namespace {

std::string environment(const char* name) {
  const char* value = std::getenv(name);  // NOLINT(concurrency-mt-unsafe)
  return value == nullptr ? "" : value;
}

std::string home_folder() {
  if (std::string home = environment("HOME"); !home.empty()) return home;
  std::array<char, 4096> room{};
  passwd entry{};
  passwd* found = nullptr;
  getpwuid_r(getuid(), &entry, room.data(), room.size(), &found);
  if (found == nullptr) throw Error("there is no home directory to keep endgame tables in; set PLAYOUT_CACHE");
  return found->pw_dir;
}

std::string cache_folder() {
  const std::string chosen = environment("PLAYOUT_CACHE");
  if (chosen == "~" || chosen.starts_with("~/")) return home_folder() + chosen.substr(1);
  if (!chosen.empty()) return chosen;
#ifdef __APPLE__
  return home_folder() + "/Library/Caches/playout";
#else
  const std::string shared = environment("XDG_CACHE_HOME");
  return (shared.starts_with('/') ? shared : home_folder() + "/.cache") + "/playout";
#endif
}

}  // namespace

std::string table_folder(const Variant& variant) { return cat(cache_folder(), "/tables/", variant.name); }

std::string table_path(const Variant& variant, Material material) {
  return cat(table_folder(variant), '/', material.name(), ".table");
}

Tables Tables::on_disk(const Variant& variant) {
  Tables tables(variant);
  for (const Material material : materials_up_to(kMaxTablePieces)) tables.add_file(material);
  return tables;
}

void Tables::add(std::shared_ptr<const Table> table) {
  const Material material = table->index().material();
  most_pieces_ = std::max(most_pieces_, material.pieces());
  tables_[material.id()] = std::move(table);
}

bool Tables::add_file(Material material) {
  std::optional<Table> table = Table::open(variant_, material, table_path(variant_, material));
  if (table) add(std::make_shared<const Table>(std::move(*table)));
  return table.has_value();
}

}  // namespace playout::checkers
