"""Compiles and calls backprop.cpp."""

import ctypes
import os
import shlex
import subprocess
import tempfile
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

_SOURCE = Path(__file__).resolve().with_name("backprop.cpp")


class Shape(NamedTuple):
    inputs: int
    width: int
    hidden: int
    second_hidden: int
    heads: int


@cache
def _library() -> ctypes.CDLL:
    flags = ["-std=c++20", "-O3", "-march=native", "-DNDEBUG", "-Wno-psabi", "-shared", "-fPIC"]
    with tempfile.TemporaryDirectory() as folder:
        built = Path(folder) / "backprop.so"
        compiler = shlex.split(os.environ.get("CXX", "c++"))
        subprocess.run([*compiler, *flags, "-I", _SOURCE.parents[2] / "cpp", _SOURCE, "-o", built], check=True)
        return ctypes.CDLL(str(built))


def shape() -> Shape:
    """The one that the engine is compiled for."""
    return Shape(*(ctypes.c_int * len(Shape._fields)).in_dll(_library(), "kShape"))


def run(
    parameters: NDArray[np.float32],
    rows: NDArray[np.void],
    gradient: NDArray[np.float32] | None = None,
    sparsity: float = 0,
) -> NDArray[np.float32]:
    """The network's value for each row. Adds the gradient of their summed loss to `gradient`."""
    order = np.argsort(rows["head"].astype(np.uint8), kind="stable")
    by_head, values = rows.take(order), np.empty(len(rows), np.float32)
    into = None if gradient is None else gradient.ctypes
    _library().run_examples(parameters.ctypes, by_head.ctypes, len(rows), ctypes.c_float(sparsity), values.ctypes, into)
    values[order] = values.copy()
    return values
