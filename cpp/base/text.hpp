// Reading text as people type it, and quoting it back safely.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace playout {

using Strings = std::vector<std::string>;

// Lower case and trimmed, with typographic dashes, crosses and spaces made plain.
std::string fold(std::string_view text);
// Folded, with every space removed.
std::string compact(std::string_view text);
// A name without its case, spaces and punctuation: "Null & nichtig" and "null_und_nichtig" agree.
std::string squash(std::string_view name);

// The trimmed pieces between separators, empty ones included.
Strings split(std::string_view text, std::string_view separators);
// The pieces between spaces and commas.
Strings words(std::string_view text);
std::string join(const Strings& pieces, std::string_view separator);

// Decimal digits alone; nothing if there is anything else or the value does not fit.
std::optional<std::uint64_t> parse_unsigned(std::string_view text);

// "1 cube", "2 cubes".
std::string counted(std::int64_t count, std::string_view noun);
// In quotes, shortened, with control characters escaped: fit for a one-line message.
std::string quote(std::string_view text);
// "did you mean 'x'?" where a choice is near `name`, else the list of choices.
std::string suggest(std::string_view name, const Strings& choices);

// Joins text and numbers.
template <class... Parts>
std::string cat(const Parts&... parts) {
  std::string text;
  const auto append = [&]<class Part>(const Part& part) {
    if constexpr (std::is_integral_v<Part> && !std::is_same_v<Part, char>) {
      text += std::to_string(part);
    } else {
      text += part;
    }
  };
  (append(parts), ...);
  return text;
}

}  // namespace playout
