"""A network's values and gradient. Those with hidden layers come from backprop.cpp, which this compiles."""

import ctypes
import os
import shlex
import subprocess
import tempfile
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from training.network import LinearShape, Network, Shape

_SOURCE = Path(__file__).resolve().with_name("backprop.cpp")


@cache
def _library(shape: Shape) -> ctypes.CDLL:
    flags = ["-std=c++20", "-O3", "-march=native", "-DNDEBUG", "-Wno-psabi", "-shared", "-fPIC"]
    flags += [f"-DINPUTS={shape.inputs}", f"-DWIDTH={shape.width}"]
    with tempfile.TemporaryDirectory() as folder:
        built = Path(folder) / "backprop.so"
        compiler = shlex.split(os.environ.get("CXX", "c++"))
        subprocess.run([*compiler, *flags, "-I", _SOURCE.parents[2] / "cpp", _SOURCE, "-o", built], check=True)
        return ctypes.CDLL(str(built))


def run(
    network: Network, rows: NDArray[np.void], gradient: Network | None = None, sparsity: float = 0
) -> NDArray[np.float32]:
    """The network's value for each row. Adds the gradient of their summed loss to `gradient`."""
    if isinstance(network.shape, LinearShape):
        return _run_linear(network, rows, gradient)
    order = np.argsort(rows["head"].astype(np.uint8), kind="stable")
    by_head, values = rows.take(order), np.empty(len(rows), np.float32)
    into = None if gradient is None else gradient.parameters.ctypes
    _library(network.shape).run_examples(
        network.parameters.ctypes, by_head.ctypes, len(rows), ctypes.c_float(sparsity), values.ctypes, into
    )
    values[order] = values.copy()
    return values


def _run_linear(network: Network, rows: NDArray[np.void], gradient: Network | None) -> NDArray[np.float32]:
    """The biases stay 0."""
    inputs, heads, weights = rows["inputs"].astype(np.float32), rows["head"], network.layers[0][1][:, :-1, 0]
    values: NDArray[np.float32] = np.tanh((inputs * weights[heads]).sum(1))
    if gradient is not None:
        errors = values - rows["target"]
        for slopes, column in zip(gradient.layers[0][1][:, :-1, 0].T, inputs.T, strict=True):
            slopes += np.bincount(heads, column * errors, len(slopes))
    return values
