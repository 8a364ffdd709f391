#include "games/checkers/tables/table.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "base/errors.hpp"

namespace playout::checkers {
namespace {

constexpr std::string_view kTableMagic = "playout table ";
constexpr std::string_view kTableVersion = "1 ";

struct OpenFile {
  int descriptor;

  // Without O_NONBLOCK, a pipe in a table's place would hang the call.
  explicit OpenFile(const std::string& path) : descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {}
  OpenFile(const OpenFile&) = delete;
  OpenFile& operator=(const OpenFile&) = delete;
  ~OpenFile() {
    if (descriptor >= 0) close(descriptor);
  }
};

[[noreturn]] void refuse_unreadable(const std::string& path) {
  const std::string reason = std::generic_category().message(errno);
  throw Error(cat("can't read the endgame table ", path, ": ", reason));
}

}  // namespace

Table::Table(const Variant& variant, Material material) : variant_name_(variant.name), index_(material) {
  for (const uint8_t letter : header().entries) salt_ = mix(salt_ ^ letter) | 1;
}

Table::Table(const Variant& variant, Material material, std::span<const uint8_t> entries) : Table(variant, material) {
  const size_t count = bytes_for(material) / sizeof(Line);
  lines_ = map_zeroed<Line>(count);
  lines_[0] = header();
  for (uint32_t place = 1; place < count; ++place) {
    const auto rest = entries.subspan(size_t{place - 1} * kEntriesALine);
    std::copy_n(rest.begin(), std::min<size_t>(rest.size(), kEntriesALine), lines_[place].entries.begin());
    lines_[place].checksum = checksum(lines_[place], place);
  }
}

std::optional<Table> Table::open(const Variant& variant, Material material, const std::string& path) {
  const OpenFile file(path);
  if (file.descriptor < 0 && (errno == ENOENT || errno == ENOTDIR)) return std::nullopt;
  struct stat status{};
  if (file.descriptor < 0 || fstat(file.descriptor, &status) != 0) refuse_unreadable(path);
  Line first{};
  if (pread(file.descriptor, &first, sizeof first, 0) < 0) refuse_unreadable(path);

  Table table(variant, material);
  table.path_ = path;
  const Line wanted = table.header();
  if (first.entries != wanted.entries || first.checksum != wanted.checksum) {
    const std::string_view text(reinterpret_cast<const char*>(&first), sizeof first);
    const bool other_version =
        text.starts_with(kTableMagic) && !text.substr(kTableMagic.size()).starts_with(kTableVersion);
    table.refuse(other_version ? "has a format that this version of playout can't read"
                               : "is damaged: its header is wrong");
  }
  const size_t bytes = bytes_for(material);
  if (static_cast<size_t>(status.st_size) != bytes) {
    table.refuse(cat("is damaged: it has ", status.st_size, " bytes, not ", bytes));
  }
  void* start = mmap(nullptr, bytes, PROT_READ, MAP_SHARED, file.descriptor, 0);
  if (start == MAP_FAILED) refuse_unreadable(path);
  table.lines_ = Mapping<Line>(static_cast<Line*>(start), Unmap{bytes});
  return table;
}

size_t Table::bytes_for(Material material) {
  return (1 + (TableIndex(material).size() + kEntriesALine - 1) / kEntriesALine) * sizeof(Line);
}

void Table::refuse(std::string_view fault) const {
  throw Error(cat("the endgame table ", path_.empty() ? index_.material().name() : path_, ' ', fault,
                  "; to replace it, run: playout tables build checkers:variant=", variant_name_, " --pieces ",
                  index_.material().pieces()));
}

Table::Line Table::header() const {
  Line line{};
  std::ranges::copy(cat(kTableMagic, kTableVersion, variant_name_, ' ', index_.material().name(), '\n'),
                    line.entries.begin());
  line.checksum = index_.size();
  return line;
}

}  // namespace playout::checkers
