#include "base/input_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace playout {
namespace {

[[noreturn]] void throw_errno() { throw std::system_error(errno, std::generic_category()); }

}  // namespace

// Without O_NONBLOCK, a pipe in the file's place would hang the call.
InputFile::InputFile(const std::string& path) : descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)) {
  if (!exists() && errno != ENOENT && errno != ENOTDIR) throw_errno();
}

InputFile::~InputFile() {
  if (exists()) close(descriptor_);
}

std::size_t InputFile::size() const {
  struct stat status{};
  if (fstat(descriptor_, &status) != 0) throw_errno();
  return static_cast<std::size_t>(status.st_size);
}

std::size_t InputFile::read(std::size_t offset, std::span<std::byte> into) const {
  std::size_t done = 0;
  while (done < into.size()) {
    const ssize_t got = pread(descriptor_, &into[done], into.size() - done, static_cast<off_t>(offset + done));
    if (got == 0) break;
    if (got < 0 && errno != EINTR) throw_errno();
    if (got > 0) done += static_cast<std::size_t>(got);
  }
  return done;
}

}  // namespace playout
