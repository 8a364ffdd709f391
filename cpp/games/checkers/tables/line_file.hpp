// What the files of both kinds of table are made of: a header, then lines of 64 bytes with a checksum each.
//
// A file is not mapped, since a mapped file that shrinks kills the process. A page is copied when it is first needed,
// and checked once. So whatever then happens to the file, a read gives the true bytes or throws.
#pragma once

#include <atomic>
#include <memory>
#include <span>
#include <string>

#include "games/checkers/tables/table_name.hpp"

namespace playout::checkers {

// Whether to use the pages that the process has already read. A check of the file itself must not.
enum class Pages : uint8_t { kOwn, kShared };

// Any number of threads may read at once.
class LineFile {
 public:
  static constexpr uint32_t kLineBytes = 60;
  using Content = std::array<uint8_t, kLineBytes>;

  // One that is held in memory alone.
  LineFile(const TableName& name, std::span<const uint8_t> content);
  // Reads the header. Null if there is no file; throws if it can't be read, or is not this table.
  static std::shared_ptr<const LineFile> open(const TableName& name, const std::string& path, Pages pages);
  LineFile(const LineFile&) = delete;
  LineFile& operator=(const LineFile&) = delete;
  ~LineFile();

  const TableName& name() const { return name_; }
  size_t size() const { return bytes_for(header_.number); }
  uint32_t lines() const { return size() / sizeof(Line) - 1; }
  // Of the whole file. Both throw if a page is damaged.
  std::string bytes() const;
  void read_all() const;

  // Counted from the one after the header. Throws if its page is damaged.
  const Content& line(uint32_t number) const {
    assert(number < lines());
    const uint32_t place = number + 1;
    return page(place / kPageLines)[place % kPageLines].content;
  }

  // Throws, naming the file and the remedy.
  [[noreturn]] void refuse(std::string_view fault) const;

 private:
  struct alignas(64) Line {
    Content content;
    uint32_t number;  // in the header, the bytes of content that follow; in any other line, the checksum

    bool operator==(const Line&) const = default;
  };
  static_assert(sizeof(Line) == 64 && std::endian::native == std::endian::little);

  static constexpr uint32_t kPageLines = 64;
  using Page = std::array<Line, kPageLines>;

  LineFile(const TableName& name, std::string path, const Line& header);
  static size_t bytes_for(size_t content) { return (1 + (content + kLineBytes - 1) / kLineBytes) * sizeof(Line); }
  static Line header_for(const TableName& name, std::span<const uint8_t> content);
  static void check_header(const TableName& name, const std::string& path, const Line& header, size_t size);
  static std::shared_ptr<const LineFile> shared(const TableName& name, const std::string& path, const Line& header);

  uint32_t checksum(const Content& content, uint32_t place) const;
  const Page& page(uint32_t number) const {
    const Page* loaded = pages_[number].load(std::memory_order_acquire);
    return loaded != nullptr ? *loaded : load(number);
  }
  const Page& load(uint32_t number) const;

  TableName name_;
  std::string path_;
  Line header_;
  uint64_t salt_ = 0;
  mutable std::vector<std::atomic<const Page*>> pages_;  // owned; null until they are read
};

}  // namespace playout::checkers
