"""A garment's hue, from the name of its colour or from its photo."""

import re

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from moor.data.photos import decode_photo
from moor.data.settings import HarmonySettings

# The shade that a colour word means in clothes. Web colours differ: their khaki is yellow.
SHADES = {
    "#1e1e1e": "black",
    "#808080": "grey gray charcoal anthracite silver graphite",
    "#f5f3ec": "white offwhite ivory cream ecru",
    "#dcd2c0": "beige sand stone oatmeal taupe nude",
    "#7a5033": "brown chocolate coffee tobacco cognac",
    "#c19a6b": "camel tan caramel",
    "#c62828": "red scarlet cherry vermilion",
    "#72243a": "burgundy wine maroon",
    "#b5552f": "rust terracotta copper",
    "#f0806c": "coral salmon",
    "#ee8a2c": "orange peach apricot",
    "#d4a62a": "mustard ochre gold",
    "#f0d648": "yellow lemon",
    "#6e7240": "olive khaki moss",
    "#a8cc44": "lime",
    "#3c8a50": "green emerald forest sage mint",
    "#2a9a9e": "teal turquoise aqua petrol",
    "#4a7cc0": "blue denim cobalt sky",
    "#1f2d55": "navy indigo",
    "#7c52a8": "purple violet lilac lavender mauve",
    "#7a3868": "plum",
    "#ee9ab2": "pink rose blush",
    "#d02c88": "fuchsia magenta",
}
RGB = {
    word: list(bytes.fromhex(code[1:])) for code, words in SHADES.items() for word in words.split()
}
BACKGROUND_DISTANCE = 14  # per channel, of 255: above JPEG noise and a studio's gentle shading


def label_hue(label: str, settings: HarmonySettings) -> float | None:
    """The hue that a name such as "Dark Blue" means: NaN if achromatic, None if unknown."""
    # The first of several colours is the main one, and its last word the noun: "olive green".
    main = re.split(r"[/,&+]| and ", label.casefold())[0]
    known = [word for word in re.findall(r"[a-z]+", main) if word in RGB]
    return _main_hue(np.array([RGB[known[-1]]], np.uint8), settings) if known else None


def photo_hue(jpeg: bytes, settings: HarmonySettings) -> float:
    """The main hue of what stands out from the photo's border, in degrees; NaN if achromatic."""
    pixels = np.asarray(decode_photo(jpeg, 48))
    border = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    garment = np.abs(pixels - np.median(border, axis=0)).max(axis=2) > BACKGROUND_DISTANCE
    if garment.mean() < 0.1:  # white on white, or a close-up that fills the frame
        rows, columns = garment.shape
        garment[rows // 4 : rows - rows // 4, columns // 4 : columns - columns // 4] = True
    return _main_hue(pixels[garment], settings)


def _main_hue(pixels: NDArray[np.uint8], settings: HarmonySettings) -> float:
    coloured = pixels[np.ptp(pixels, axis=1) >= settings.min_chroma * 255]
    if 2 * len(coloured) < len(pixels):
        return float("nan")
    hues = np.asarray(Image.fromarray(coloured[None]).convert("HSV"))[0, :, 0] * (2 * np.pi / 255)
    # Average around the commonest hue only: red and blue stripes are not purple.
    peak = (np.histogram(hues, 12, (0, 2 * np.pi))[0].argmax() + 0.5) * np.pi / 6
    near = hues[np.cos(hues - peak) > np.cos(np.pi / 6)]
    return float(np.angle(np.exp(1j * near).mean(), deg=True).round(1) % 360)
