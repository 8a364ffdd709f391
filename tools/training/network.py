"""A network's parameters, as one array of floats, and the file of integers that the engine reads."""

import math
import zlib
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playout import PlayoutError
from training import gradient

Parameters = NDArray[np.float32]


class Layer(NamedTuple):
    """The scales are what stands for 1 in the file, as in cpp/base/nnue/network.hpp."""

    heads: int
    inputs: int
    units: int
    weight_type: str
    weight_scale: int
    bias_type: str
    bias_scale: int
    largest_weight: float
    """It keeps every sum within its integer."""

    @property
    def shape(self) -> tuple[int, int, int]:
        """The biases are the last row."""
        return self.heads, self.inputs + 1, self.units


def layers() -> list[Layer]:
    inputs, width, hidden, second_hidden, heads = gradient.shape()
    return [
        Layer(1, inputs, width, "<i2", 2**8, "<i2", 2**8, 4),
        Layer(heads, width // 2, hidden, "i1", 2**6, "<i4", 2**13, 127 / 64),
        Layer(heads, hidden, second_hidden, "<i2", 2**10, "<i4", 2**20, 8),
        Layer(heads, second_hidden, 1, "<i2", 2**10, "<i4", 2**20, 8),
    ]


def zeros() -> Parameters:
    """It begins on a cache line, which makes the gradient much faster."""
    size = sum(math.prod(layer.shape) for layer in layers())
    room = np.zeros(size + 16, np.float32)
    return room[-room.ctypes.data % 64 // 4 :][:size]


def split(parameters: Parameters) -> Iterator[tuple[Layer, Parameters]]:
    """Each layer with a view of its parameters."""
    start = 0
    for layer in layers():
        yield layer, parameters[start : (start := start + math.prod(layer.shape))].reshape(layer.shape)


def random(rng: np.random.Generator) -> Parameters:
    """The heads begin alike, so that they can learn from each other's positions."""
    parameters = zeros()
    for layer, values in split(parameters):
        values[:] = rng.normal(0, layer.inputs**-0.5, layer.shape[1:])
        values[:, -1] = 0.1 if layer.units > 1 else 0
    return parameters


def _header() -> bytes:
    return f"playout network 1 {' '.join(map(str, gradient.shape()))}\n".encode()


def _in_file_order(parameters: Parameters) -> Iterator[tuple[Parameters, str, int]]:
    """Views of the parameters, with their types and scales."""
    (first, rows), *later = split(parameters)
    for layer, values in [
        (first, rows[0]),
        *((layer, of[head]) for head in range(later[0][0].heads) for layer, of in later),
    ]:
        yield values[:-1], layer.weight_type, layer.weight_scale
        yield values[-1], layer.bias_type, layer.bias_scale


def to_file(parameters: Parameters) -> bytes:
    blocks = (np.rint(values * scale).astype(kind).tobytes() for values, kind, scale in _in_file_order(parameters))
    contents = _header() + b"".join(blocks)
    return contents + zlib.crc32(contents).to_bytes(4, "little")


def from_file(contents: bytes) -> Parameters:
    if not contents.startswith(_header()) or zlib.crc32(contents[:-4]) != int.from_bytes(contents[-4:], "little"):
        raise PlayoutError("the weights file is damaged, or of another format or shape")
    parameters, offset = zeros(), len(_header())
    for values, kind, scale in _in_file_order(parameters):
        numbers = np.frombuffer(contents, kind, values.size, offset)
        values[:] = numbers.reshape(values.shape) / scale
        offset += numbers.nbytes
    return parameters
