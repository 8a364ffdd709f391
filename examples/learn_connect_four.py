"""Learn Connect Four from nothing, with PyTorch: `python learn_connect_four.py [MINUTES [TEST_SET]]`.

A test set has a position on each line: the columns that were played, and the mover's score, as in Pascal Pons's sets.
"""

import sys
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import torch
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from torch import nn

import playout

GAME = playout.load("connect_four")
SECONDS = 60 * float(sys.argv[1]) if len(sys.argv) > 1 else 600
NODES, OPENING_PLIES, GAMES_A_CHUNK, CHUNKS_KEPT = 32, 6, 512, 60
BATCH, STEPS_A_CHUNK, LEARNING_RATE = 512, 100, 0.003
torch.manual_seed(1)
torch.set_num_threads(1)  # one core plays while another learns

# The first layer has a vector for each of the 81 ways to fill each of the 69 rows of four.
cells = np.arange(42).reshape(6, 7)
squares = sliding_window_view(cells, (4, 4)).reshape(-1, 4, 4)
straight = [sliding_window_view(cells, 4, axis).reshape(-1, 4) for axis in (0, 1)]
lines = np.concatenate([*straight, squares.diagonal(0, 1, 2), squares[:, ::-1].diagonal(0, 1, 2)])
digits = (np.eye(42)[lines] * 3 ** np.arange(4)[:, None]).sum(1).T
DIGITS, OFFSETS = torch.tensor(np.concatenate([digits, 2 * digits])).float(), 81 * torch.arange(len(lines))
patterns = nn.EmbeddingBag.from_pretrained(0.03 * torch.randn(81 * len(lines), 128), freeze=False, mode="sum")
network = nn.Sequential(patterns, nn.ReLU(), nn.Linear(128, 64), nn.ReLU(), nn.Linear(64, 8))
optimizer = torch.optim.AdamW(network.parameters(), LEARNING_RATE, weight_decay=0.02, fused=True)


def forward(observations: torch.Tensor, masks: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
    """A logit for each column, and the mover's value."""
    outputs = network((observations[:, :2].flatten(1).float() @ DIGITS).long() + OFFSETS)
    return outputs[:, :7].masked_fill(~masks, -1e9), outputs[:, 7].tanh()


@torch.inference_mode()
def evaluate(observations: NDArray, masks: NDArray) -> tuple[torch.Tensor, torch.Tensor]:
    logits, values = forward(torch.from_numpy(observations), torch.from_numpy(masks))
    return logits.softmax(1), torch.stack([values, -values], 1)


def rows_of(samples: playout.Samples) -> list[NDArray]:
    """Each position and its mirror image. How a game ended says little about its random opening."""
    in_opening = samples.observations[:, :2].sum((1, 2, 3)) < OPENING_PLIES
    values = np.where(in_opening, samples.values[:, 0], (samples.values[:, 0] + samples.returns[:, 0]) / 2)
    images = [
        (turn.observations(samples.observations), turn.policies(samples.masks), turn.policies(samples.policies), values)
        for turn in GAME.symmetries
    ]
    return [np.concatenate(column) for column in zip(*images, strict=True)]


def train(chunks: list[list[NDArray]], learning_rate: float) -> None:
    columns = [torch.from_numpy(np.concatenate(column)) for column in zip(*chunks, strict=True)]
    optimizer.param_groups[0]["lr"] = learning_rate
    for batch in torch.randint(len(columns[0]), (STEPS_A_CHUNK, BATCH)):
        observations, masks, policies, targets = (column[batch] for column in columns)
        logits, values = forward(observations, masks)
        loss = nn.functional.cross_entropy(logits, policies) + 2 * nn.functional.mse_loss(values, targets)
        optimizer.zero_grad()
        loss.backward()
        optimizer.step()


def mistakes(bot: playout.BotLike, test_set: Path) -> float:
    """The share of the positions in which its move gives away a win or a draw."""
    states, values = [], []
    for columns, score in map(str.split, test_set.read_text().splitlines()):
        states.append(GAME.new_state())
        values.append(np.sign(int(score)))
        for column in columns:
            states[-1].play(column)
    for state, found in zip(states, playout.search_all(states, bot, seed=1), strict=True):
        state.apply(found.action)
    return np.mean([-proof.value < value for proof, value in zip(playout.solve_all(states), values, strict=True)])


started, kept = time.monotonic(), deque(maxlen=CHUNKS_KEPT)
games = playout.self_play(GAME, evaluate, 10**9, NODES, seed=1, chunk=GAMES_A_CHUNK, opening_plies=OPENING_PLIES)
with ThreadPoolExecutor(1) as learner:
    lesson = None
    for number, samples in enumerate(games, 1):
        kept.append(rows_of(samples))
        if lesson:
            lesson.result()
        if (elapsed := time.monotonic() - started) > SECONDS:
            break
        lesson = learner.submit(train, list(kept), LEARNING_RATE * (1 - elapsed / SECONDS))
        if number % 20 == 0:
            print(f"{elapsed:.0f} s: {number * GAMES_A_CHUNK:,} games", flush=True)

torch.save(network.state_dict(), "connect_four.pt")
bots = {"network": playout.NetworkBot(evaluate, nodes=600, method="puct"), "mcts": "mcts:nodes=600"}
print(playout.tournament(GAME, bots, 100, seed=1))
for name, bot in bots.items() if sys.argv[2:] else ():
    print(f"{name} gives away the value in {mistakes(bot, Path(sys.argv[2])):.1%} of the positions")
