// A file that is open for reading at any offset. Whatever the system refuses throws std::system_error.
#pragma once

#include <cstddef>
#include <span>
#include <string>

namespace playout {

class InputFile {
 public:
  // A path that leads nowhere is no error.
  explicit InputFile(const std::string& path);
  InputFile(const InputFile&) = delete;
  InputFile& operator=(const InputFile&) = delete;
  ~InputFile();

  bool exists() const { return descriptor_ >= 0; }
  std::size_t size() const;
  // Returns the bytes read, which fall short only at the end of the file.
  std::size_t read(std::size_t offset, std::span<std::byte> into) const;

 private:
  int descriptor_;
};

}  // namespace playout
