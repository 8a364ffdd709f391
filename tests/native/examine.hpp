// What must hold of every state, however it was reached. The native check and the fuzzers share it.
#pragma once

#include <string_view>
#include <vector>

#include "api/runs/simulate.hpp"

namespace playout::checks {

// Prints the claim and the state, and aborts, unless `holds`.
void require(bool holds, std::string_view claim, const api::State& state);

// Every registered game, then option sets that reach each kernel and each kind of ending.
const std::vector<api::Game>& sample_games();
// Every state of one random game from `state`, the finished one last. None has a history.
std::vector<api::State> random_walk(api::State state, uint64_t seed);
// A few states of each sample game, from its start to its end.
const std::vector<api::State>& sample_states();

// Text round-trips, the mask agrees with the actions, and views and observations stay in bounds.
void examine(const api::State& state);

// Sets PLAYOUT_SIMD for all later work.
void cap_instruction_set(Isa isa);

// `work` gives one result with every instruction set, and runs its kernel if it should.
void compare_paths(std::string_view claim, const api::State& state, bool needs_kernel, const auto& work) {
  cap_instruction_set(Isa::kScalar);
  const auto portable = work();
  for (const Isa isa : kKernelSets) {
    cap_instruction_set(isa);
    last_kernel_isa = Isa::kScalar;
    require(work() == portable, cat(isa_name(isa), " ", claim), state);
    require(!needs_kernel || last_kernel_isa == active_isa(), cat("the kernel runs that ", claim), state);
  }
}

// Every instruction set plays the same games from `setup`.
void compare_kernels(const api::Setup& setup, GameRange games, const Policies& policies = {});

// An error's message must be one line that is safe to print.
void examine_message(const Error& error);

}  // namespace playout::checks
