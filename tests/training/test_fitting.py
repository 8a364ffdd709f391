"""The trainer's arithmetic, against plain NumPy and against the engine."""

import math

import numpy as np
import pytest

import playout
from playout._base.weights import PACKAGED_WEIGHTS
from support import after, random_walk
from training import cards, checkers, gradient
from training.fit import fit, squared_error
from training.network import Network
from training.targets import DISCOUNT, SURE, lambda_returns

ENGLISH = "checkers:variant=english"
SHAPE = checkers.SHAPE
PACKAGED = (PACKAGED_WEIGHTS / "english.nnue").read_bytes()


def random_rows(games):
    return checkers.rows_of(playout.simulate(ENGLISH, games, seed=1, record=True).samples().observations)


def plain_loss(parameters, rows, sparsity):
    shapes = [layer.shape for layer in SHAPE.layers]
    parts = np.split(parameters, np.cumsum([math.prod(shape) for shape in shapes])[:-1])
    (wide,), first, second, output = map(np.reshape, parts, shapes)
    total = 0
    for row in rows:
        inputs = np.unpackbits(row["inputs"], bitorder="little")
        left, right = (inputs @ wide[:-1] + wide[-1]).clip(0, 1).reshape(2, -1)
        values = products = left * right
        for layer in first[row["head"]], second[row["head"]]:
            values = (values @ layer[:-1] + layer[-1]).clip(0, 1)
        (logit,) = values @ output[row["head"], :-1] + output[row["head"], -1]
        total += math.log(math.cosh(logit)) - float(row["target"]) * logit + sparsity * products.sum()
    return total


def test_the_gradient_is_the_slope_of_the_loss():
    rng, rows = np.random.default_rng(1), random_rows(4)
    rows["target"] = rng.uniform(-1, 1, len(rows))
    assert len(set(rows["head"])) >= 6
    network, slopes = Network.from_file(SHAPE, PACKAGED), Network(SHAPE)
    network.parameters += rng.normal(0, 0.001, len(network.parameters))  # off the kinks
    gradient.run(network, rows, slopes, sparsity=0.01)
    for number in range(len(SHAPE.layers)):
        for part in slice(None, -1), -1:  # weights, and biases
            along = Network(SHAPE)
            chosen = along.layers[number][1][:, part]
            chosen[:] = rng.normal(size=chosen.shape)
            direction = along.parameters.astype(float)
            higher, lower = (plain_loss(network.parameters + step * direction, rows, 0.01) for step in (1e-9, -1e-9))
            assert slopes.parameters @ direction == pytest.approx((higher - lower) / 2e-9, rel=0.01)


def test_a_linear_network_learns_the_weights_that_made_its_targets():
    rng, shape = np.random.default_rng(1), cards.SHAPE._replace(inputs=4, heads=3)
    weights, rows = rng.normal(0, 0.3, (3, 4)), np.zeros(3000, shape.row)
    rows["inputs"], rows["head"] = rng.normal(size=(3000, 4)), rng.integers(3, size=3000)
    rows["target"] = np.tanh((rows["inputs"] * weights[rows["head"]]).sum(1))
    network = Network.untrained(shape, rng)
    fit(network, rows, 2_000_000, 0.05, rng)
    stored = np.frombuffer(network.to_file()[len(shape.header) : -4], "<i2").reshape(3, 5) / 2**13
    assert stored == pytest.approx(np.pad(weights, [(0, 0), (0, 1)]), abs=0.02)


def test_the_engine_plays_by_what_was_trained():
    network = Network.from_file(SHAPE, PACKAGED)
    assert network.to_file() == PACKAGED
    found, observations = [], []
    for state in [state for seed in range(5) for state in list(random_walk(ENGLISH, seed))[:-2]]:
        best = playout.search(state, "alphabeta:depth=1,quiescence=false")
        if (moved := after(state, best.move)).view().draw_counter == 0 and not moved.is_over:
            found.append(-best.value)
            observations.append(moved.observation(moved.player))
    errors = gradient.run(network, checkers.rows_of(np.array(observations))).clip(-0.99, 0.99) - found
    assert len(errors) > 150
    assert np.sqrt(np.mean(errors**2)) < 0.02


def test_a_damaged_start_is_refused():
    with pytest.raises(playout.PlayoutError, match="damaged"):
        Network.from_file(SHAPE, PACKAGED[:-9] + bytes(9))


def test_fitting_learns_what_holds_in_other_games():
    rng, rows = np.random.default_rng(1), random_rows(600)
    planes = np.unpackbits(rows["inputs"], axis=1).reshape(-1, 4, 32).sum(2)
    rows["target"] = np.tanh(planes @ [0.3, 0.5, -0.3, -0.5])
    fitted = Network.untrained(SHAPE, rng)
    fit(fitted, rows[3000:], 600_000, 0.01, rng)
    assert squared_error(fitted, rows[:3000]) < rows["target"].var() / 30


def test_targets_blend_later_values_until_a_random_move():
    values = np.array([0.1, np.nan, 0.2, -0.5, 0.3, 0.4, -0.4])
    targets = lambda_returns(values, np.array([0, 5, 5, 7]), np.array([0, 1, np.nan]), decay=0.65)
    own = values * DISCOUNT**6

    def blend(ply, later):
        return 0.35 * own[ply] - 0.65 * DISCOUNT * later

    drawn = [blend(2, blend(3, blend(4, 0))), blend(3, blend(4, 0)), blend(4, 0)]
    np.testing.assert_allclose(targets, [own[0], np.nan, *drawn, blend(5, own[6]), own[6]])


def test_a_sure_win_is_worth_its_distance_and_has_no_target_without_one():
    values, offsets = np.array([0.5, -0.99, 1, -1, 1]), np.array([0, 5])
    played_out, cut_short = (lambda_returns(values, offsets, np.array([result]), decay=0.65) for result in (1, np.nan))
    np.testing.assert_allclose(played_out[1:], SURE * (-DISCOUNT) ** np.arange(3, -1, -1))
    assert np.isnan(cut_short).tolist() == [False, True, True, True, True]
    assert 0.5 < cut_short[0] < played_out[0]
