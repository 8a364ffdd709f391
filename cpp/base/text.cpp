#include "base/text.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <numeric>

namespace playout {
namespace {

constexpr std::string_view kSpaces = " \t\r\n\v\f";

struct Lookalike {
  std::string_view typed;
  std::string_view plain;
};

constexpr auto kLookalikes = std::to_array<Lookalike>({
    {"\u00a0", " "},  // no-break space
    {"\u202f", " "},  // narrow no-break space
    {"\ufeff", ""},   // byte order mark
    {"\u2010", "-"},  // hyphen
    {"\u2011", "-"},  // no-break hyphen
    {"\u2013", "-"},  // en dash
    {"\u2014", "-"},  // em dash
    {"\u2212", "-"},  // minus
    {"\u00d7", "x"},  // multiplication sign
    {"\u2019", "'"},  // curly apostrophe
});

std::string trim(std::string_view text) {
  const size_t first = text.find_first_not_of(kSpaces);
  if (first == std::string_view::npos) return {};
  return std::string(text.substr(first, text.find_last_not_of(kSpaces) - first + 1));
}

size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : a) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= b.size(); ++j) {
      const size_t replaced = diagonal + (letter == b[j - 1] ? 0 : 1);
      diagonal = row[j];
      row[j] = std::min({replaced, row[j] + 1, row[j - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string fold(std::string_view text) {
  std::string folded;
  while (!text.empty()) {
    const char letter = text.front();
    const auto* lookalike = kLookalikes.end();
    if (static_cast<unsigned char>(letter) >= 0x80) {
      lookalike = std::ranges::find_if(kLookalikes, [&](const auto& one) { return text.starts_with(one.typed); });
    }
    if (lookalike != kLookalikes.end()) {
      folded += lookalike->plain;
      text.remove_prefix(lookalike->typed.size());
      continue;
    }
    if (kSpaces.find(letter) != std::string_view::npos) {
      folded += ' ';
    } else {
      folded += letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
    }
    text.remove_prefix(1);
  }
  return trim(folded);
}

std::string compact(std::string_view text) {
  std::string folded = fold(text);
  std::erase(folded, ' ');
  return folded;
}

std::string squash(std::string_view name) {
  std::string squashed;
  for (const char letter : compact(name)) {
    if (letter == '&') {
      squashed += "und";
    } else if (letter != '_' && letter != '-' && letter != '\'') {
      squashed += letter;
    }
  }
  return squashed;
}

Strings split(std::string_view text, std::string_view separators) {
  Strings pieces;
  while (true) {
    const size_t end = text.find_first_of(separators);
    pieces.push_back(trim(text.substr(0, end)));
    if (end == std::string_view::npos) return pieces;
    text.remove_prefix(end + 1);
  }
}

Strings words(std::string_view text) {
  Strings pieces = split(text, " ,");
  std::erase(pieces, "");
  return pieces;
}

std::string join(const Strings& pieces, std::string_view separator) {
  std::string text;
  for (const std::string& piece : pieces) {
    if (&piece != pieces.data()) text += separator;
    text += piece;
  }
  return text;
}

std::optional<std::uint64_t> parse_unsigned(std::string_view text) {
  std::uint64_t value = 0;
  const char* end = std::to_address(text.end());
  const auto [stop, error] = std::from_chars(std::to_address(text.begin()), end, value);
  if (error != std::errc() || stop != end) return std::nullopt;
  return value;
}

std::string counted(std::int64_t count, std::string_view noun) { return cat(count, ' ', noun, count == 1 ? "" : "s"); }

std::string quote(std::string_view text) {
  constexpr size_t kLongest = 120;
  constexpr std::string_view kHex = "0123456789abcdef";
  std::string quoted = "'";
  for (const char letter : text) {
    const auto byte = static_cast<unsigned char>(letter);
    // A character that has begun may finish, which takes at most three more bytes.
    const bool continues = (byte & 0xc0) == 0x80;
    if (quoted.size() > kLongest + (continues ? 3 : 0)) return quoted + "...'";
    // In UTF-8 the controls U+0080 to U+009F are 0xc2 and then their own number.
    const bool high_control = byte >= 0x80 && byte < 0xa0 && quoted.back() == '\xc2';
    if (high_control) quoted.pop_back();
    if (byte < 0x20 || byte == 0x7f || high_control) {
      quoted += cat("\\x", kHex[byte >> 4], kHex[byte & 15]);
    } else {
      quoted += letter;
    }
  }
  return quoted + "'";
}

std::string suggest(std::string_view name, const Strings& choices) {
  if (choices.empty()) return "there are none";
  const std::string typed = squash(name.substr(0, 64));
  const auto distance = [&](const std::string& choice) {
    // The right letters in another order, as in "3D tic-tac-toe", are nearest of all.
    const std::string letters = squash(choice);
    return std::ranges::is_permutation(typed, letters) ? 0 : edit_distance(typed, letters);
  };
  const std::string& nearest = *std::ranges::min_element(choices, {}, distance);
  if (2 * distance(nearest) <= nearest.size()) return cat("did you mean '", nearest, "'?");
  return "the choices are " + join(choices, ", ");
}

}  // namespace playout
