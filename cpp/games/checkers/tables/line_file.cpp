#include "games/checkers/tables/line_file.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <system_error>

#include "base/errors.hpp"
#include "base/input_file.hpp"
#include "base/parallel.hpp"
#include "base/random.hpp"
#include "games/checkers/tables/index.hpp"

namespace playout::checkers {
namespace {

constexpr std::string_view kFormatVersion = "1 ";
constexpr size_t kDigestAt = LineFile::kLineBytes - sizeof(uint64_t);

std::string magic_of(const TableName& name) { return cat("playout ", name.suffix(), ' '); }

std::string title_of(const TableName& name) {
  return cat(magic_of(name), kFormatVersion, name.variant, ' ', name.material.name(), '\n');
}

[[noreturn]] void refuse_file(const TableName& name, const std::string& path, std::string_view fault) {
  throw Error(cat("the endgame table ", path.empty() ? name.material.name() : path, ' ', fault,
                  "; to replace it, run: ", name.build_command()));
}

[[noreturn]] void refuse_unreadable(const std::string& path, const std::system_error& error) {
  throw Error(cat("can't read the endgame table ", path, ": ", error.code().message()));
}

}  // namespace

LineFile::LineFile(const TableName& name, std::string path, const Line& header)
    : name_(name), path_(std::move(path)), header_(header), pages_(lines() / kPageLines + 1) {
  for (const uint8_t letter : header.content) salt_ = mix(salt_ ^ letter) | 1;
}

LineFile::LineFile(const TableName& name, std::span<const uint8_t> content)
    : LineFile(name, "", header_for(name, content)) {
  Page* last = nullptr;
  const auto append = [&](uint32_t place, const Line& line) {
    if (place % kPageLines == 0) pages_[place / kPageLines] = last = new Page{};
    (*last)[place % kPageLines] = line;
  };
  append(0, header_);
  for (uint32_t place = 1; place <= lines(); ++place) {
    const auto rest = content.subspan(size_t{place - 1} * kLineBytes);
    Content part{};
    std::copy_n(rest.begin(), std::min<size_t>(rest.size(), kLineBytes), part.begin());
    append(place, {part, checksum(part, place)});
  }
}

LineFile::~LineFile() {
  for (const auto& loaded : pages_) delete loaded.load();
}

std::shared_ptr<const LineFile> LineFile::open(const TableName& name, const std::string& path, Pages pages) {
  try {
    const InputFile file(path);
    if (!file.exists()) return nullptr;
    Line header{};
    file.read(0, std::as_writable_bytes(std::span(&header, 1)));
    check_header(name, path, header, file.size());
    const std::string whole = std::filesystem::absolute(path);  // the program may change its directory
    if (pages == Pages::kShared) return shared(name, whole, header);
    return std::shared_ptr<const LineFile>(new LineFile(name, whole, header));
  } catch (const std::system_error& error) {
    refuse_unreadable(path, error);
  }
}

std::shared_ptr<const LineFile> LineFile::shared(const TableName& name, const std::string& path, const Line& header) {
  const std::scoped_lock lock(process_mutex());
  // Never destroyed, since a thread may still search at exit.
  static auto* const by_path = new std::map<std::string, std::weak_ptr<const LineFile>>;
  std::weak_ptr<const LineFile>& known = (*by_path)[path];
  std::shared_ptr<const LineFile> file = known.lock();
  if (file == nullptr || file->header_ != header) file.reset(new LineFile(name, path, header));
  known = file;
  return file;
}

// The same values can be compressed in many ways. With a digest in the salt, the lines of two such files can't mix.
LineFile::Line LineFile::header_for(const TableName& name, std::span<const uint8_t> content) {
  Line header{{}, static_cast<uint32_t>(content.size())};
  std::ranges::copy(title_of(name), header.content.begin());
  if (name.kind == TableKind::kWdl) {
    uint64_t digest = 0;
    for (size_t at = 0; at < content.size(); at += sizeof digest) {
      uint64_t word = 0;
      std::memcpy(&word, &content[at], std::min(sizeof word, content.size() - at));
      digest = mix(digest ^ word);
    }
    std::memcpy(&header.content[kDigestAt], &digest, sizeof digest);
  }
  return header;
}

void LineFile::check_header(const TableName& name, const std::string& path, const Line& header, size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(header.content.data()), kLineBytes);
  const std::string magic = magic_of(name);
  if (text.starts_with(magic) && !text.substr(magic.size()).starts_with(kFormatVersion)) {
    refuse_file(name, path, "has a format that this version of playout can't read");
  }
  const bool is_wdl = name.kind == TableKind::kWdl;
  std::string title = title_of(name);
  title.resize(is_wdl ? kDigestAt : kLineBytes);
  if (!text.starts_with(title) || (!is_wdl && header.number != TableIndex(name.material).size())) {
    refuse_file(name, path, "is damaged: its header is wrong");
  }
  if (size != bytes_for(header.number)) {
    refuse_file(name, path, cat("is damaged: it has ", size, " bytes, not ", bytes_for(header.number)));
  }
}

std::string LineFile::bytes() const {
  std::string all;
  all.reserve(pages_.size() * sizeof(Page));
  for (uint32_t number = 0; number < pages_.size(); ++number) {
    all.append(reinterpret_cast<const char*>(&page(number)), sizeof(Page));
  }
  all.resize(size());
  return all;
}

void LineFile::read_all() const {
  for (uint32_t number = 0; number < pages_.size(); ++number) page(number);
}

void LineFile::refuse(std::string_view fault) const { refuse_file(name_, path_, fault); }

// The salt and the place make a line wrong anywhere but where it was written.
uint32_t LineFile::checksum(const Content& content, uint32_t place) const {
  const auto words = std::bit_cast<std::array<uint64_t, 8>>(Line{content, 0});
  uint64_t sum = 0;
#pragma GCC unroll 8
  for (uint64_t i = 0; i < words.size(); ++i) sum += mix(words[i] + (uint64_t{place} * 8 + i + 1) * salt_);
  return static_cast<uint32_t>(sum >> 32);
}

// The file is opened anew, which finds a repaired one, and spares a process hundreds of descriptors.
const LineFile::Page& LineFile::load(uint32_t number) const {
  auto fresh = std::make_unique<Page>();
  const uint32_t first = number * kPageLines;
  const std::span<Line> wanted(fresh->data(), std::min(kPageLines, lines() + 1 - first));
  try {
    const InputFile file(path_);
    if (!file.exists()) refuse("was removed while in use");
    if (file.read(first * sizeof(Line), std::as_writable_bytes(wanted)) < wanted.size_bytes()) {
      refuse("was shortened while in use");
    }
  } catch (const std::system_error& error) {
    refuse_unreadable(path_, error);
  }
  for (uint32_t place = std::max(first, 1U); place < first + wanted.size(); ++place) {
    const Line& line = wanted[place - first];
    if (line.number != checksum(line.content, place)) refuse("is damaged: a checksum is wrong");
  }
  const Page* earlier = nullptr;  // from another thread
  return pages_[number].compare_exchange_strong(earlier, fresh.get()) ? *fresh.release() : *earlier;
}

}  // namespace playout::checkers
