#include "game/options.hpp"

#include <algorithm>
#include <cmath>
#include <iomanip>
#include <locale>
#include <sstream>

#include "base/errors.hpp"

namespace playout {
namespace {

auto find_setting(auto& settings, std::string_view name) {
  const std::string key = squash(name);
  return std::ranges::find_if(settings, [&](const auto& setting) { return squash(setting.first) == key; });
}

constexpr std::size_t kLongestSpec = 8192;  // the densest point board needs 3,000

// As in 10,000. A decimal comma, as in 0,125 or 2,5, does not pass.
bool has_thousands_commas(std::string_view text) {
  const Strings groups = split(text, ",");
  const auto full = [](const std::string& group) { return group.size() == 3 && parse_unsigned(group); };
  return groups[0].size() <= 3 && parse_unsigned(groups[0]).value_or(0) > 0 &&
         std::all_of(groups.begin() + 1, groups.end(), full);
}

// Takes 1000, 1_000 and 1e3, whatever the process's locale.
std::optional<double> parse_real(std::string text) {
  std::erase(text, '_');
  std::istringstream stream(text);
  stream.imbue(std::locale::classic());
  double value = 0;
  if (!(stream >> value) || !stream.eof()) return std::nullopt;
  return value;
}

// With no more digits than it takes to read the same number back.
std::string real_text(double value) {
  for (int digits = 15;; ++digits) {
    std::ostringstream stream;
    stream.imbue(std::locale::classic());
    stream << std::setprecision(digits) << value;
    if (digits == 17 || parse_real(stream.str()) == value) return stream.str();
  }
}

std::string value_text(const OptionValue& value) {
  if (const auto* flag = std::get_if<bool>(&value)) return *flag ? "true" : "false";
  if (const auto* integer = std::get_if<std::int64_t>(&value)) return cat(*integer);
  if (const auto* real = std::get_if<double>(&value)) return real_text(*real);
  return std::get<std::string>(value);
}

}  // namespace

Spec Spec::parse(std::string_view text, const Settings& overrides) {
  std::size_t size = text.size();
  for (const auto& [key, value] : overrides) size += key.size() + value.size();
  if (size > kLongestSpec) throw OptionError(cat("a spec has at most ", kLongestSpec, " characters"));
  const std::string folded = fold(text);
  const std::size_t colon = folded.find(':');
  Spec spec{fold(folded.substr(0, colon)), {}};
  for (const std::string& piece : colon == std::string::npos ? Strings() : split(folded.substr(colon + 1), ",")) {
    if (piece.empty()) continue;
    const Strings sides = split(piece, "=");
    // People write commas within a value too: between edges, and in large numbers.
    if (sides.size() == 1 && !spec.settings.empty() && piece.find_first_of("0123456789") != std::string::npos) {
      spec.settings.back().second += "," + piece;
    } else if (sides.size() != 2 || sides[0].empty()) {
      throw OptionError(cat("expected key=value, not ", quote(piece), ", in ", quote(text)));
    } else if (find_setting(spec.settings, sides[0]) != spec.settings.end()) {
      throw OptionError(cat("the option ", quote(sides[0]), " is given twice in ", quote(text)));
    } else {
      spec.settings.emplace_back(sides[0], sides[1]);
    }
  }
  for (const auto& [key, value] : overrides) {
    const auto old = find_setting(spec.settings, key);
    if (old != spec.settings.end()) spec.settings.erase(old);
    spec.settings.emplace_back(fold(key), fold(value));
  }
  return spec;
}

std::size_t Spec::find_name(const Strings& names, std::string_view kind) const {
  const auto found = std::ranges::find(names, squash(name), squash);
  if (found == names.end()) throw OptionError(cat("unknown ", kind, ' ', quote(name), "; ", suggest(name, names)));
  return found - names.begin();
}

std::string spec_text(std::string_view name, const Options& options, bool full) {
  Strings settings;
  for (const Option& option : options) {
    if (full || option.value != option.fallback) settings.push_back(cat(option.name, '=', value_text(option.value)));
  }
  return settings.empty() ? std::string(name) : cat(name, ':', join(settings, ","));
}

bool OptionReader::given(std::string_view name) const { return find_setting(unread_, name) != unread_.end(); }

std::optional<std::string> OptionReader::take(std::string_view name) {
  const auto found = find_setting(unread_, name);
  if (found == unread_.end()) return std::nullopt;
  std::string value = found->second;
  unread_.erase(found);
  return value;
}

std::int64_t OptionReader::large_integer(std::string_view name, std::int64_t fallback, std::int64_t least,
                                         std::int64_t most, std::string_view help) {
  const std::string range = cat(least, " to ", most);
  std::int64_t value = fallback;
  if (const auto text = take(name)) {
    const auto number = parse_real(has_thousands_commas(*text) ? join(split(*text, ","), "") : *text);
    if (!number || *number != std::floor(*number) || *number < static_cast<double>(least) ||
        *number > static_cast<double>(most)) {
      refuse(cat(name, " must be a whole number from ", range, ", not ", quote(*text)));
    }
    value = static_cast<std::int64_t>(*number);
  }
  read_.push_back({std::string(name), value, fallback, range, std::string(help)});
  return value;
}

double OptionReader::real(std::string_view name, double fallback, double least, double most, std::string_view help) {
  const std::string range = cat(real_text(least), " to ", real_text(most));
  double value = fallback;
  if (const auto text = take(name)) {
    const auto number = parse_real(*text);
    if (!number || *number < least || *number > most) {
      refuse(cat(name, " must be a number from ", range, ", not ", quote(*text)));
    }
    value = *number;
  }
  read_.push_back({std::string(name), value, fallback, range, std::string(help)});
  return value;
}

bool OptionReader::flag(std::string_view name, bool fallback, std::string_view help) {
  bool value = fallback;
  if (const auto text = take(name)) {
    value = *text == "true" || *text == "yes" || *text == "on" || *text == "1";
    if (!value && *text != "false" && *text != "no" && *text != "off" && *text != "0") {
      refuse(cat(name, " must be true or false, not ", quote(*text)));
    }
  }
  read_.push_back({std::string(name), value, fallback, "true, false", std::string(help)});
  return value;
}

int OptionReader::choice(std::string_view name, int fallback, const Strings& choices, std::string_view help) {
  int index = fallback;
  if (const auto text = take(name)) {
    const auto found = std::ranges::find(choices, squash(*text), squash);
    if (found == choices.end()) refuse(cat("unknown ", name, ' ', quote(*text), "; ", suggest(*text, choices)));
    index = static_cast<int>(found - choices.begin());
  }
  read_.push_back({std::string(name), choices[index], choices[fallback], join(choices, ", "), std::string(help)});
  return index;
}

void OptionReader::refuse(std::string_view reason) const { throw OptionError(cat(owner_, ": ", reason)); }

Options OptionReader::finish() const {
  if (unread_.empty()) return read_;
  Strings names;
  for (const Option& option : read_) names.push_back(option.name);
  const std::string& key = unread_.front().first;
  refuse(cat("unknown option ", quote(key), "; ", suggest(key, names)));
}

}  // namespace playout
