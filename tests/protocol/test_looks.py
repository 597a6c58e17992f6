import math

import pytest

from emberwire.protocol.checks import BadInput
from emberwire.protocol.layers import Card, Light, Palette, Particles, Strip
from emberwire.protocol.looks import LAYER, MAX_LOOK_LAYERS, POOLS, adjust, pack_look
from emberwire.protocol.records import HORIZON

PALETTE = Palette("white", "red", "black")


@pytest.mark.parametrize(
    ("layers", "complaint"),
    [
        ([], "1 to"),
        ([Card("glow")] * (MAX_LOOK_LAYERS + 1), "1 to"),
        (["glow"], "made of layers"),
        ([Card("glow"), [Card("glow")]], r"layer 2: .* put \* before it"),
        ([Card("glow", colors="red")], "must be a Palette"),
        ([Card("glwo")], "did you mean 'glow'"),
        ([Card("glow", site="traget")], "did you mean 'target'"),
        ([Card("glow", size=math.nan)], "Card size must be a number from"),
        ([Card("glow", fade=2)], "Card fade must be a number from 0 to 1"),
        ([Card("glow", size=(1, 2, 3))], "takes 2 numbers"),
        ([Card("glow", count=0)], "Card count"),
        ([Card("glow", colors=Palette("white", "blurple", "black"))], "colour"),
        ([Particles("spark")], "either a count"),
        ([Particles("spark", count=1, rate=1)], "either a count"),
        ([Particles("spark", count=1, life=(1, HORIZON + 1))], "life must be"),
        ([Strip("ribbon", length=HORIZON + 1)], "ribbon"),
    ],
)
def test_a_bad_look_is_refused_with_the_cause(layers, complaint):
    with pytest.raises(BadInput, match=complaint):
        pack_look(layers, PALETTE)


def test_names_in_a_look_ignore_case():
    assert pack_look([Card("GLOW", site="Target")], PALETTE) == pack_look([Card("glow", site="target")], PALETTE)


def test_only_layers_without_colours_take_the_palette():
    packed = pack_look([Card("glow"), Card("glow", colors=Palette("white", "blue", "black"))], PALETTE)
    assert LAYER.read(packed.layers)["main"].tolist() == [[1, 0, 0], [0, 0, 1]]


def test_smoke_is_grey_unless_it_is_given_colours():
    (main,) = LAYER.read(pack_look([Particles("Smoke", count=1)], PALETTE).layers)["main"]
    assert main.max() - main.min() < 0.02


def test_a_look_knows_how_long_each_pool_shows():
    layers = [Particles("spark", count=1, delay=1, window=0.5, life=(1, 2)), Light(held=True, life=0.25)]
    packed = pack_look(layers, PALETTE)
    assert {pool: span for pool, span in zip(POOLS, packed.span, strict=True) if span >= 0} == {"particles": 3.5}
    assert {pool: tail for pool, tail in zip(POOLS, packed.tail, strict=True) if tail >= 0} == {"lights": 0.25}


def test_a_look_is_as_important_as_its_most_important_layer():
    garnish, essential = Card("glow", importance="garnish"), Card("glow", importance="essential")
    assert pack_look([garnish, essential], PALETTE).importance < pack_look([garnish], PALETTE).importance


def test_adjustments_compound():
    (layer,) = adjust([Card("glow", scale=2, delay=1)], scale=3, delay=0.5, site="target")
    assert (layer.scale, layer.delay, layer.site) == (6, 1.5, "target")
