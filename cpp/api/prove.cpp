#include "api/prove.hpp"

#include "api/families/methods.hpp"

namespace playout::api {
namespace {

// `root` is not over.
Proof solve_as_proof(Solver& solver, const State& root, const Limits& limits) {
  const Solution solution = solver.solve(root, false, false, limits);
  return {solution.verdict.value, solution.line.front().action};
}

template <GameRules R>
bool verify_by_solver(const R& rules, const State& root, const Proof& proof, Solver& solver, const Limits& limits) {
  using Position = PositionOf<R>;
  const Limits half{limits.bytes / 2, limits.threads, limits.control};
  const auto strategy = [&](const Position& position, int /*note*/) {
    return Advice{solve_as_proof(solver, State(root.game(), rules, position), half).action};
  };
  const auto verifier = [&](int player) {
    return Verifier<R>(rules, player, strategy, [&](const Position& position) { return rules.key(position); }, limits);
  };
  const Position& position = root.positions<R>().back();
  const int mover = root.mover();
  const std::optional<Position> next = verifier(mover).play(position, proof.action);
  if (!next) return false;
  if (proof.value == 0) return verifier(mover).holds(*next) && verifier(1 - mover).holds(position);
  return proof.value > 0 ? verifier(mover).wins(*next) : verifier(1 - mover).wins(position);
}

}  // namespace

Proof prove(Solver& solver, const State& state, const Limits& limits) {
  const State root = solver.root_of(state);
  if (root.result().over()) return {Verdict::at_end(root.result(), root.mover()).value};
  const auto own = methods_of(state.game()).prove;
  const std::optional<Proof> found = own ? own(root, limits) : std::nullopt;
  Proof proof = found ? *found : solve_as_proof(solver, root, limits);
  proof.move = root.move_text(proof.action);
  return proof;
}

bool verify(Solver& solver, const State& state, const Proof& proof, const Limits& limits) {
  const State root = solver.root_of(state);
  if (root.result().over()) return proof.value == Verdict::at_end(root.result(), root.mover()).value;
  if (proof.strategy && proof.value != 0) {
    return proof.strategy->verify(root, proof.value > 0 ? root.mover() : 1 - root.mover(), proof.action, limits);
  }
  return root.visit([&]<class R>(const R& rules, const auto& /*position*/) {
    if constexpr (HidesInformation<R>) {
      return false;  // the solver has refused it
    } else {
      return verify_by_solver(rules, root, proof, solver, limits);
    }
  });
}

}  // namespace playout::api
