"""The demo shop's colours and patterns, and the dyeing of a sketch."""

from typing import NamedTuple

import numpy as np
from PIL import Image, ImageColor

from moor.data.demo.sketch import PIXELS, Layer, Sketch, X, Y, blurred


class Colour(NamedTuple):
    code: str
    partners: str  # the colours that the shop's stylists like beside it


COLOURS = {
    "black": Colour("#2b2b30", "white, grey, camel, red, blush, light blue"),
    "white": Colour("#f7f6f2", "navy, blue, olive, sand, light blue"),
    "grey": Colour("#a3a5aa", "navy, burgundy, lilac, blush"),
    "charcoal": Colour("#505259", "sky, mustard, lilac, cream"),
    "cream": Colour("#f1e9d8", "rust, forest, chocolate, indigo, teal, olive"),
    "sand": Colour("#d9c7a8", "navy, sage, sky, forest, coral"),
    "camel": Colour("#c0935f", "navy, cream, burgundy"),
    "chocolate": Colour("#62422f", "sky, blush, sage"),
    "navy": Colour("#27365e", "mustard, coral, red"),
    "sky": Colour("#a9c8e6", "navy, white"),
    "teal": Colour("#27787d", "sand, camel"),
    "sage": Colour("#9db896", "white, cream"),
    "olive": Colour("#6f7645", "black, rust"),
    "forest": Colour("#2c5a45", "camel, blush"),
    "mustard": Colour("#dba938", "indigo, chocolate"),
    "rust": Colour("#b65a36", "indigo, blue"),
    "coral": Colour("#ee8672", "white, light blue"),
    "red": Colour("#c5363b", "blue, white"),
    "burgundy": Colour("#7a2a3f", "cream, indigo"),
    "blush": Colour("#eebfc0", "burgundy, light blue"),
    "lilac": Colour("#b9a5d6", "white, light blue"),
    "indigo": Colour("#2f4468", "white, grey"),
    "blue": Colour("#52779f", "cream, black"),
    "light blue": Colour("#93b1cf", "cream, navy"),
}
WASHES = ["indigo", "blue", "light blue"]  # for denim only
PATTERNS = ["plain", "striped", "pinstripe", "checked", "gingham", "dotted", "floral"]
IVORY, INK, GOLD = (
    np.array(rgb, np.float32) for rgb in ([248, 244, 234], [44, 54, 88], [222, 174, 96])
)


def dye(sketch: Sketch, colour: str, pattern: str) -> Image.Image:
    """The finished garment on white."""
    base = np.array(ImageColor.getrgb(COLOURS[colour].code), np.float32)
    pale = base.mean() > 215
    cloth = np.broadcast_to(base, (*X.shape, 3))
    for amount, ink in _printed(sketch, pattern, base, INK if pale else IVORY):
        cloth = _mixed(cloth, ink, amount * (1 - sketch.plain))
    # Pale cloth looks dirty under full shading, and dark cloth shows none without some sheen.
    relief = (sketch.shade[..., None] - 0.97) * (0.72 if pale else 1)
    cloth = cloth * (1 + relief) + relief * max(0, 110 - base.mean()) * 0.7
    thread = GOLD if colour in WASHES else base * 0.68 if base.mean() > 110 else base + 50
    cloth = _mixed(cloth, thread, 0.75 * sketch.thread)
    cloth = _mixed(
        cloth, GOLD if colour in WASHES else base * 0.7 if pale else IVORY * 0.93, sketch.notions
    )
    ground = 255 - 34 * np.roll(blurred(sketch.cover, 1.3), 4, axis=0)[..., None]
    return Image.fromarray(_mixed(ground, cloth, sketch.cover).clip(0, 255).astype(np.uint8))


def _mixed(under: Layer, over: Layer, amount: Layer) -> Layer:
    return under + (over - under) * amount[..., None]


def _printed(sketch: Sketch, pattern: str, base: Layer, ink: Layer) -> list[tuple[Layer, Layer]]:
    """The pattern's layers: how much of which ink."""
    if pattern == "plain":
        return []
    cos, sin = np.cos(sketch.grain), np.sin(sketch.grain)
    u = X * cos - Y * sin
    v = X * sin + Y * cos + 0.002 * X**2 + 2 * sketch.shade  # the print follows the drape
    match pattern:
        case "striped":
            return [(_bands(v, 5, 1.8), ink)]
        case "pinstripe":
            return [(0.6 * _bands(u, 2.6, 0.36), ink)]
        case "gingham":
            return [(0.42 * (_bands(u, 5, 2.5) + _bands(v, 5, 2.5)), ink)]
        case "checked":
            broad = 0.36 * (_bands(u, 13, 5.5) + _bands(v, 13, 5.5))
            return [
                (broad, base * 0.45),
                (0.35 * (_bands(u + 6.5, 13, 0.6) + _bands(v + 6.5, 13, 0.6)), ink),
            ]
        case "dotted":
            return [(_within(np.hypot(*_scattered(u, v, 6)), 0.85), ink)]
    x, y = _scattered(u + 1.3 * np.sin(v * 0.31), v + 1.3 * np.sin(u * 0.37), 12)
    radius, angle = np.hypot(x, y), np.arctan2(y, x) + 0.11 * (u - x) + 0.17 * (v - y)
    leaves = _within(radius, 4.8 * np.abs(np.cos(angle)) ** 9)
    petals = _within(radius, 1.3 + 1.5 * np.abs(np.cos(2.5 * angle)))
    return [
        (0.8 * leaves, np.array([96, 136, 100], np.float32)),
        (petals, ink),
        (_within(radius, 0.75), GOLD),
    ]


def _within(distance: Layer, reach: Layer | float) -> Layer:
    return np.clip((reach - distance) * PIXELS + 0.5, 0, 1)


def _centred(position: Layer, period: float) -> Layer:
    return position - period * np.round(position / period)


def _bands(position: Layer, period: float, width: float) -> Layer:
    return _within(np.abs(_centred(position, period)), width / 2)


def _scattered(u: Layer, v: Layer, period: float) -> tuple[Layer, Layer]:
    """Offsets from the nearest point of a grid whose rows alternate."""
    step = 0.85 * period
    return _centred(u + np.round(v / step) * period / 2, period), _centred(v, step)
