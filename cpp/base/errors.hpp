// The errors that callers can cause. The bindings turn each into the Python class of the same name.
#pragma once

#include <stdexcept>
#include <string>

namespace playout {

class Error : public std::runtime_error {
 public:
  explicit Error(const std::string& message, const char* kind = "PlayoutError")
      : std::runtime_error(message), kind_(kind) {}
  const char* kind() const { return kind_; }

 private:
  const char* kind_;
};

struct IllegalMoveError : Error {
  explicit IllegalMoveError(const std::string& message) : Error(message, "IllegalMoveError") {}
};

struct AmbiguousMoveError : Error {
  explicit AmbiguousMoveError(const std::string& message) : Error(message, "AmbiguousMoveError") {}
};

struct NotationError : Error {
  explicit NotationError(const std::string& message) : Error(message, "NotationError") {}
};

struct OptionError : Error {
  explicit OptionError(const std::string& message) : Error(message, "OptionError") {}
};

struct LimitError : Error {
  explicit LimitError(const std::string& message) : Error(message, "LimitError") {}
};

}  // namespace playout
