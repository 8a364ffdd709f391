// The rules on which the four variants differ.
#pragma once

#include <array>
#include <string_view>

#include "games/checkers/board.hpp"

namespace playout::checkers {

enum class Priority : uint8_t { kFree, kKingFirst, kMostPieces };

struct Variant {
  std::string_view name;
  bool kings_fly = true;
  bool men_capture_backwards = false;
  bool crowned_in_passing = false;
  Priority priority = Priority::kFree;
  Colour starts = kWhite;
  bool numbered_squares = false;
  int draw_after = 30;
};

inline constexpr auto kVariants = std::to_array<Variant>({
    {.name = "czech", .priority = Priority::kKingFirst},
    {.name = "english", .kings_fly = false, .starts = kBlack, .numbered_squares = true, .draw_after = 80},
    {.name = "russian", .men_capture_backwards = true, .crowned_in_passing = true},
    {.name = "brazilian", .men_capture_backwards = true, .priority = Priority::kMostPieces},
});

}  // namespace playout::checkers
