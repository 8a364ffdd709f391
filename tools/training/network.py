"""A network's parameters, as one array of floats, and the file of integers that the engine reads."""

from __future__ import annotations

import math
import zlib
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from playout import PlayoutError

Floats = NDArray[np.float32]

_HIDDEN, _SECOND_HIDDEN, _HEADS = 16, 32, 8  # these and the scales are those of cpp/base/nnue/network.hpp


class Layer(NamedTuple):
    """A scale is what stands for 1 in the file."""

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


class Shape(NamedTuple):
    inputs: int
    width: int

    @property
    def row(self) -> np.dtype[np.void]:
        """Of training data. Input `n` is bit `n % 8` of byte `n // 8`."""
        return np.dtype([("inputs", np.uint8, self.inputs // 8), ("target", np.float32), ("head", np.int32)])

    @property
    def layers(self) -> list[Layer]:
        return [
            Layer(1, self.inputs, self.width, "<i2", 2**8, "<i2", 2**8, 4),
            Layer(_HEADS, self.width // 2, _HIDDEN, "i1", 2**6, "<i4", 2**13, 127 / 64),
            Layer(_HEADS, _HIDDEN, _SECOND_HIDDEN, "<i2", 2**10, "<i4", 2**20, 8),
            Layer(_HEADS, _SECOND_HIDDEN, 1, "<i2", 2**10, "<i4", 2**20, 8),
        ]

    @property
    def header(self) -> bytes:
        return f"playout network 1 {self.inputs} {self.width} {_HIDDEN} {_SECOND_HIDDEN} {_HEADS}\n".encode()


class LinearShape(NamedTuple):
    """One layer on inputs that are numbers."""

    inputs: int
    heads: int

    @property
    def row(self) -> np.dtype[np.void]:
        return np.dtype([("inputs", np.float16, self.inputs), ("target", np.float32), ("head", np.int32)])

    @property
    def layers(self) -> list[Layer]:
        return [Layer(self.heads, self.inputs, 1, "<i2", 2**13, "<i2", 2**13, 3.99)]

    @property
    def header(self) -> bytes:
        return f"playout network 1 {self.inputs} {self.heads}\n".encode()


AnyShape = Shape | LinearShape


class Network:
    def __init__(self, shape: AnyShape) -> None:
        """All zeros. They begin on a cache line, which makes the gradient much faster."""
        sizes = [math.prod(layer.shape) for layer in shape.layers]
        room = np.zeros(sum(sizes) + 16, np.float32)
        self.shape, self.parameters = shape, room[-room.ctypes.data % 64 // 4 :][: sum(sizes)]
        parts = np.split(self.parameters, np.cumsum(sizes)[:-1])
        self.layers = [(layer, part.reshape(layer.shape)) for layer, part in zip(shape.layers, parts, strict=True)]
        """Each with a view of its parameters."""

    @classmethod
    def untrained(cls, shape: AnyShape, rng: np.random.Generator) -> Network:
        """Its output is 0. The heads begin alike, so that they can learn from each other's positions."""
        network = cls(shape)
        for layer, values in network.layers[:-1]:
            values[:] = rng.normal(0, layer.inputs**-0.5, layer.shape[1:])
            values[:, -1] = 0.1
        return network

    @property
    def is_trained(self) -> bool:
        return bool(self.layers[-1][1].any())

    @classmethod
    def from_file(cls, shape: AnyShape, contents: bytes) -> Network:
        if not contents.startswith(shape.header) or zlib.crc32(contents[:-4]) != int.from_bytes(
            contents[-4:], "little"
        ):
            raise PlayoutError("the weights file is damaged, or of another format or shape")
        network, offset = cls(shape), len(shape.header)
        for values, kind, scale in network._in_file_order():
            numbers = np.frombuffer(contents, kind, values.size, offset)
            values[:] = numbers.reshape(values.shape) / scale
            offset += numbers.nbytes
        return network

    def to_file(self) -> bytes:
        blocks = (np.rint(values * scale).astype(kind).tobytes() for values, kind, scale in self._in_file_order())
        contents = self.shape.header + b"".join(blocks)
        return contents + zlib.crc32(contents).to_bytes(4, "little")

    def _in_file_order(self) -> Iterator[tuple[Floats, str, int]]:
        """Views of the parameters, with their types and scales."""
        for head in range(self.shape.layers[-1].heads):
            for layer, values in self.layers:
                if head < layer.heads:
                    yield values[head, :-1], layer.weight_type, layer.weight_scale
                    yield values[head, -1], layer.bias_type, layer.bias_scale
