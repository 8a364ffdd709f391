"""The core's dependencies run one way."""

import re

import pytest

from support import ROOT

BENEATH = {
    "base": set(),
    "game": {"base"},
    "games": {"base", "game"},
    "algo": {"base", "game"},
    "api": {"base", "game", "games", "algo"},
    "bindings": {"base", "game", "games", "algo", "api"},
}


@pytest.mark.parametrize("layer", sorted(path.name for path in (ROOT / "cpp").iterdir() if path.is_dir()))
def test_a_layer_includes_only_those_beneath_it(layer):
    for source in (ROOT / "cpp" / layer).rglob("*.?pp"):
        text = source.read_text()
        assert set(re.findall(r'#include "(\w+)/', text)) <= {layer, *BENEATH[layer]}, source
        assert layer == "bindings" or "<pybind11/" not in text, source
        if layer == "games":
            family = source.relative_to(ROOT / "cpp" / layer).parts[0]
            assert set(re.findall(r'#include "games/(\w+)/', text)) <= {family}, source
