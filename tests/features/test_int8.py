import pytest
import torch
from torch import nn
from torch.nn.functional import linear

from moor.features.int8 import Int8

pytestmark = pytest.mark.skipif(not torch.cpu._is_avx2_supported(), reason="needs an x86 CPU")


@pytest.fixture(autouse=True)
def seeded():
    torch.manual_seed(0)
    with torch.inference_mode():
        yield


def error(ours, exact):
    return ((ours - exact).norm(dim=-1) / exact.norm(dim=-1)).max()


@pytest.mark.parametrize("width", [7, 40, 768])
@pytest.mark.parametrize("bias", [True, False])
def test_a_layer_is_rounded_and_agrees_with_float32(width, bias):
    layer, tokens = nn.Linear(width, 48, bias), torch.randn(3, 20, width)
    with Int8(layer):
        ours = layer(tokens)
    assert 0 < error(ours, layer(tokens)) < 0.03


def test_a_huge_channel_leaves_steps_for_the_others():
    layer, tokens = nn.Linear(768, 64, bias=False), torch.randn(20, 768)
    tokens[:, 5], layer.weight[:, 5] = 60, 0  # unturned, the others would be off by 19%
    with Int8(layer):
        ours = layer(tokens)
    assert error(ours, layer(tokens)) < 0.09


def test_a_token_does_not_depend_on_its_neighbours_even_if_it_is_zero():
    layer, tokens = nn.Linear(64, 16), torch.randn(20, 64)
    tokens[0] = 0
    with Int8(layer):
        calm, wild = layer(tokens), layer(torch.cat([tokens[:2], 1000 * tokens[2:]]))
    assert torch.equal(calm[:2], wild[:2])
    assert torch.equal(calm[0], layer.bias)


def test_slices_of_a_weight_are_told_apart_and_other_weights_are_left_alone():
    layer, tokens, other = nn.Linear(64, 96), torch.randn(20, 64), torch.randn(8, 64)
    with Int8(layer):
        parts = [linear(tokens, part) for part in layer.weight.chunk(3)]
        untouched = linear(tokens, other)
    assert error(torch.hstack(parts), linear(tokens, layer.weight)) < 0.03
    assert torch.equal(untouched, linear(tokens, other))


def test_the_largest_values_do_not_overflow():
    layer, tokens = nn.Linear(64, 16, bias=False), torch.zeros(4, 64)
    layer.weight[:] = 0
    tokens[:, ::32], layer.weight[:, ::32] = 1, 1  # turned, every channel is at its extreme
    with Int8(layer):
        ours = layer(tokens)
    assert error(ours, layer(tokens)) < 1e-5


@pytest.mark.parametrize("stride", [(4, 3), 1])
def test_a_convolution_keeps_its_values(stride):
    layer, images = nn.Conv2d(3, 5, (4, 3), stride), torch.randn(2, 3, 13, 9)
    with Int8(layer):
        ours = layer(images)
    torch.testing.assert_close(ours, layer(images))
