"""Does it pay to start? Compare the rule variants of checkers under random play."""

import playout
from playout import Estimate

GAMES = 200_000


def percent(rate: Estimate) -> str:
    return f"{rate.value:6.1%} ±{(rate.high - rate.low) / 2:.1%}"


print(f"{'variant':10} {'starter wins':>12} {'other wins':>12} {'plies':>6}  verdict")
for variant in ("czech", "english", "russian", "brazilian"):
    run = playout.simulate(playout.load("checkers", variant=variant), GAMES, seed=1)
    starter, other = run.win_rates
    if starter.low > other.high:
        verdict = "better to start"
    elif other.low > starter.high:
        verdict = "better to move second"
    else:
        verdict = "too close to call"
    print(f"{variant:10} {percent(starter)} {percent(other)} {run.mean_length:6.1f}  {verdict}")
