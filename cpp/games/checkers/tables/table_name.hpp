// Which tables a variant can have, and where their files are kept.
#pragma once

#include "games/checkers/tables/material.hpp"
#include "games/checkers/variant.hpp"

namespace playout::checkers {

enum class TableKind : uint8_t { kDistances, kWdl };

struct TableName {
  std::string_view variant;
  TableKind kind;
  Material material;

  std::string_view suffix() const { return kind == TableKind::kWdl ? "wdl" : "table"; }

  // `cache` is the folder under which all variants' files are. It need not exist, and without one there are no files.
  std::string path(std::string_view cache) const {
    return cache.empty() ? "" : cat(cache, "/tables/", variant, '/', material.name(), '.', suffix());
  }

  std::string build_command() const {
    return cat("playout tables build checkers:variant=", variant, " --pieces ", material.pieces(),
               kind == TableKind::kWdl ? " --wdl" : "");
  }
};

// Each comes after those that it is built from.
inline std::vector<TableName> all_tables(const Variant& variant) {
  std::vector<TableName> names;
  for (const Material material : materials_up_to(kMaxTablePieces)) {
    names.push_back({variant.name, TableKind::kDistances, material});
  }
  for (const Material material : materials_up_to(kMaxWdlPieces)) {
    names.push_back({variant.name, TableKind::kWdl, material});
  }
  return names;
}

}  // namespace playout::checkers
