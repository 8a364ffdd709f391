// Numbers the placements of one material from 0, without gaps. Those that share their men are a slice, and
// are numbered in one run.
#pragma once

#include "games/checkers/tables/material.hpp"

namespace playout::checkers {

// kChoose[k][n] is n choose k.
inline constexpr auto kChoose = [] {
  std::array<std::array<uint32_t, 33>, kMaxTablePieces + 1> table{};
  table[0].fill(1);
  for (int k = 1; k <= kMaxTablePieces; ++k) {
    for (int n = 1; n <= 32; ++n) table[k][n] = table[k][n - 1] + table[k - 1][n - 1];
  }
  return table;
}();

// How many subsets of `allowed` with as many members are smaller than `set`.
inline uint32_t subset_number(uint32_t set, uint32_t allowed) {
  uint32_t number = 0;
  for (int k = 1; set != 0; set &= set - 1, ++k) number += kChoose[k][count_bits(allowed & (set - 1) & ~set)];
  return number;
}

// Visits the subsets of `allowed` that have `count` members, in the order of their numbers.
void for_each_subset(uint32_t allowed, int count, const auto& visit, uint32_t chosen = 0) {
  if (count == 0) return visit(chosen);
  for (const int highest : Bits(allowed)) {
    for_each_subset(allowed & (bit32(highest) - 1), count - 1, visit, chosen | bit32(highest));
  }
}

class TableIndex {
 public:
  explicit TableIndex(Material material) : material_(material) {
    const int free = 32 - material.men - material.enemy_men;
    king_ways_ = kChoose[material.kings][free - material.enemy_kings];
    slice_size_ = king_ways_ * kChoose[material.enemy_kings][free];
    for (int home = 0; home <= material.men; ++home) {
      const int out = material.men - home;
      first_slice_[home] = slices_;
      slices_ += kChoose[home][4] * kChoose[out][24] * kChoose[material.enemy_men][28 - out];
    }
  }

  Material material() const { return material_; }
  uint32_t size() const { return slices_ * slice_size_; }
  uint32_t slice_size() const { return slice_size_; }

  uint32_t number(const Placement& at) const { return slice_start(at) + within_slice(at); }

  // Men on the home row take no square from the enemy's men, so their count sets how many the enemy has.
  uint32_t slice_start(const Placement& at) const {
    const int out = count_bits(at.men & kMiddle);
    const uint32_t own =
        subset_number(at.men & kHome, kHome) * kChoose[out][24] + subset_number(at.men & kMiddle, kMiddle);
    const uint32_t enemy = subset_number(at.enemy_men, ~(kHome | at.men));
    return (first_slice_[material_.men - out] + own * kChoose[material_.enemy_men][28 - out] + enemy) * slice_size_;
  }

  uint32_t within_slice(const Placement& at) const {
    const uint32_t free = ~(at.men | at.enemy_men);
    return subset_number(at.enemy_kings, free) * king_ways_ + subset_number(at.kings, free & ~at.enemy_kings);
  }

  // The men of each slice, in order.
  std::vector<Placement> slices() const {
    std::vector<Placement> all;
    for (int home = 0; home <= material_.men; ++home) {
      for_each_subset(kHome, home, [&](uint32_t at_home) {
        for_each_subset(kMiddle, material_.men - home, [&](uint32_t out) {
          for_each_subset(~(kHome | out), material_.enemy_men,
                          [&](uint32_t enemy) { all.push_back({.men = at_home | out, .enemy_men = enemy}); });
        });
      });
    }
    return all;
  }

  // Visits the placements of a slice in order.
  void for_each_in(const Placement& slice, const auto& visit) const {
    const uint32_t free = ~(slice.men | slice.enemy_men);
    for_each_subset(free, material_.enemy_kings, [&](uint32_t enemy_kings) {
      for_each_subset(free & ~enemy_kings, material_.kings,
                      [&](uint32_t kings) { visit(Placement{slice.men, kings, slice.enemy_men, enemy_kings}); });
    });
  }

 private:
  static constexpr uint32_t kHome = ranks(0, 0);
  static constexpr uint32_t kMiddle = ranks(1, 6);

  Material material_;
  uint32_t king_ways_;
  uint32_t slice_size_;
  uint32_t slices_ = 0;
  std::array<uint32_t, kMaxTablePieces + 1> first_slice_{};  // by the men at home
};

}  // namespace playout::checkers
