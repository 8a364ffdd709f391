// The grammar that names games and bots: `name:key=value,key=value`.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "base/text.hpp"

namespace playout {

using Settings = std::vector<std::pair<std::string, std::string>>;

struct Spec {
  std::string name;
  Settings settings;

  // `overrides` replace settings of the same key.
  static Spec parse(std::string_view text, const Settings& overrides = {});
  // The entry of `names` that this spec names. `kind` is "game" or "bot".
  std::size_t find_name(const Strings& names, std::string_view kind) const;
};

using OptionValue = std::variant<bool, std::int64_t, double, std::string>;

struct Option {
  std::string name;
  OptionValue value;
  OptionValue fallback;
  std::string range;
  std::string help;
};

using Options = std::vector<Option>;

// Leaves out the options that are at their default, unless `full`.
std::string spec_text(std::string_view name, const Options& options, bool full);

// Reads checked values from a spec. What it was asked for is the list of options, so the code that uses an
// option is also its one description. Every method throws OptionError.
class OptionReader {
 public:
  OptionReader(std::string owner, Settings settings) : owner_(std::move(owner)), unread_(std::move(settings)) {}

  const std::string& owner() const { return owner_; }
  bool given(std::string_view name) const;

  std::int64_t large_integer(std::string_view name, std::int64_t fallback, std::int64_t least, std::int64_t most,
                             std::string_view help);
  int integer(std::string_view name, int fallback, int least, int most, std::string_view help) {
    return static_cast<int>(large_integer(name, fallback, least, most, help));
  }
  double real(std::string_view name, double fallback, double least, double most, std::string_view help);
  bool flag(std::string_view name, bool fallback, std::string_view help);
  // The index of the chosen entry.
  int choice(std::string_view name, int fallback, const Strings& choices, std::string_view help);

  // Free text. `tidy` checks it and returns its one canonical spelling.
  template <class Tidy>
  std::string text(std::string_view name, std::string_view fallback, std::string_view help, const Tidy& tidy) {
    const std::string value = tidy(take(name).value_or(std::string(fallback)));
    read_.push_back({std::string(name), value, std::string(fallback), "text", std::string(help)});
    return value;
  }

  int draw_after(int fallback, std::string_view counted) {
    return integer("draw_after", fallback, 1, 10'000, cat("a draw after this many ", counted));
  }

  [[noreturn]] void refuse(std::string_view reason) const;
  // Refuses settings that nobody asked for.
  Options finish() const;

 private:
  std::optional<std::string> take(std::string_view name);

  std::string owner_;
  Settings unread_;
  Options read_;
};

}  // namespace playout
