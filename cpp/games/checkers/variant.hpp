// The variants of checkers. Each is one entry of kVariants, from which the kernels, the options, the tables, PDN and
// the tools all take what they need.
#pragma once

#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "games/checkers/board.hpp"

namespace playout::checkers {

inline constexpr ByColour<std::string_view> kColourNames = {"white", "black"};
inline constexpr ByColour<std::string_view> kSeatNames = {"White", "Black"};

// Which captures a player may choose from.
enum class Priority : uint8_t { kFree, kKingFirst, kMostPieces };

struct PdnStyle {
  int game_type = 0;
  char capture_separator = 'x';
  // Tried on files without a GameType, in the order of kVariants. One more would change how such files are read.
  bool guessed = false;
};

struct Variant {
  std::string_view name;
  bool kings_fly = true;
  bool men_capture_backwards = false;
  bool crowned_in_passing = false;
  Priority priority = Priority::kFree;
  Colour starts = kWhite;
  bool numbered_squares = false;
  int draw_after = 30;
  std::string_view weights;  // the name of its network
  PdnStyle pdn;

  std::string spec() const { return "checkers:variant=" + std::string(name); }
};

// The first is the default.
inline constexpr auto kVariants = std::to_array<Variant>({
    {.name = "czech", .priority = Priority::kKingFirst, .weights = "czech", .pdn = {.game_type = 29, .guessed = true}},
    {.name = "english",
     .kings_fly = false,
     .starts = kBlack,
     .numbered_squares = true,
     .draw_after = 80,
     .weights = "english",
     .pdn = {.game_type = 21, .guessed = true}},
    {.name = "russian",
     .men_capture_backwards = true,
     .crowned_in_passing = true,
     .weights = "russian",
     .pdn = {.game_type = 25, .capture_separator = ':', .guessed = true}},
    {.name = "brazilian",
     .men_capture_backwards = true,
     .priority = Priority::kMostPieces,
     .weights = "brazilian",
     .pdn = {.game_type = 26, .guessed = true}},
    {.name = "pool",
     .men_capture_backwards = true,
     .starts = kBlack,
     .numbered_squares = true,
     .weights = "russian",
     .pdn = {.game_type = 23}},
});

constexpr bool is_well_formed(const Variant& variant) {
  constexpr size_t kLongestName = 20;  // it is part of a table's header
  const auto clashes = [&](const Variant& other) {
    return other.name == variant.name || other.pdn.game_type == variant.pdn.game_type;
  };
  return variant.name.size() <= kLongestName && variant.pdn.game_type > 0 &&
         std::ranges::count_if(kVariants, clashes) == 1;
}

static_assert(std::ranges::all_of(kVariants, &is_well_formed),
              "a variant needs a short name and a GameType of its own");

}  // namespace playout::checkers
