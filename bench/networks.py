"""What playout adds to a network's own time: `./dev python bench/networks.py`. It needs PyTorch, and uses one core."""

import statistics
import time

import numpy as np
import torch
from numpy.typing import NDArray
from torch import nn

import playout

GAME = playout.load("connect_four")
GAMES, NODES, ROUNDS = 1024, 32, 5


class Network:
    """A small untrained network, which counts its rows and its time."""

    def __init__(self, seed: int) -> None:
        torch.manual_seed(seed)
        self.rows, self.seconds = 0, 0.0
        self._layers = nn.Sequential(
            *(nn.Conv2d(GAME.observation_shape[0], 32, 3, padding=1), nn.ReLU()),
            *(nn.Conv2d(32, 32, 3, padding=1), nn.ReLU(), nn.Flatten(), nn.Linear(32 * 42, 8)),
        )

    @torch.inference_mode()
    def __call__(self, observations: NDArray, masks: NDArray) -> tuple[NDArray, NDArray]:
        started = time.perf_counter()
        outputs = self._layers(torch.from_numpy(observations).float())
        priors, values = outputs[:, :7].softmax(1), outputs[:, 7:].tanh()
        answer = priors.numpy(), torch.cat([values, -values], 1).numpy()
        self.rows += len(masks)
        self.seconds += time.perf_counter() - started
        return answer


def tournament_over_networks(nodes: int, games: int) -> float:
    networks = {"first": Network(1), "second": Network(2)}
    bots = {name: playout.NetworkBot(network, nodes=nodes, noise=1) for name, network in networks.items()}
    started = time.perf_counter()
    playout.tournament(GAME, bots, games, seed=1, threads=1)
    return (time.perf_counter() - started) / sum(network.seconds for network in networks.values())


def rows_sent_over_plain_loop() -> float:
    """The games of `self_play` are searched again, move by move, by `search_many`."""
    ours, plain = Network(1), Network(1)
    samples = playout.self_play(GAME, ours, GAMES, NODES, seed=1, method="puct")
    games = np.split(samples.actions, np.flatnonzero(np.diff(samples.game_numbers)) + 1)
    states = [GAME.new_state() for _ in games]
    for ply in range(max(map(len, games))):
        playing = [(state, actions[ply]) for state, actions in zip(states, games, strict=True) if ply < len(actions)]
        playout.search_many([state for state, _ in playing], plain, nodes=NODES, noise=0.25, seed=ply)
        for state, action in playing:
            state.apply(action)
    return ours.rows / plain.rows


def main() -> None:
    torch.set_num_threads(1)
    for nodes, games in ((0, 20 * GAMES), (NODES, GAMES)):
        ratios = sorted(tournament_over_networks(nodes, games) for _ in range(ROUNDS))
        spread = f"{ratios[0]:.2f} to {ratios[-1]:.2f}"
        print(f"a tournament at {nodes} nodes: {statistics.median(ratios):.2f} times the networks' time ({spread})")
    print(f"self-play at {NODES} nodes: {rows_sent_over_plain_loop():.0%} of the rows of a search_many loop")


if __name__ == "__main__":
    main()
