import colorsys
import io

import numpy as np
import pytest
from PIL import Image
from pydantic import ValidationError

from moor.data.colour import label_hue, photo_hue
from moor.data.harmony import harmony
from moor.data.settings import HarmonySettings

SETTINGS = HarmonySettings()


@pytest.mark.parametrize(
    ("angle", "name"),
    [
        (15, "Monochromatic"),
        (16, "Similar"),
        (45, "Similar"),
        (46, "Analogous"),
        (90, "Analogous"),
        (91, "Contrasting"),
        (150, "Contrasting"),
        (151, "Complementary"),
        (np.nan, "Neutral"),
    ],
)
def test_harmony_follows_the_shorter_way_round_the_wheel(angle, name):
    hues = np.arange(0, 360, 10)
    assert set(harmony(hues, (hues + angle) % 360, SETTINGS)) == {name}
    assert set(harmony((hues + angle) % 360, hues, SETTINGS)) == {name}


def test_angles_must_rise():
    with pytest.raises(ValidationError, match="must rise"):
        HarmonySettings(similar=10)


def test_a_label_gives_its_main_colour():
    assert 200 < label_hue("Dark BLUE", SETTINGS) < 230
    assert label_hue("red/white", SETTINGS) == label_hue("red", SETTINGS)
    assert all(
        np.isnan(label_hue(name, SETTINGS)) for name in ("Off-white", "Greyish Beige", "black")
    )
    assert label_hue("Bleu nuit", SETTINGS) is None


def on_backdrop(rgb, backdrop):
    photo, out = Image.new("RGB", (120, 160), backdrop), io.BytesIO()
    photo.paste(rgb, (35, 40, 85, 120))
    photo.save(out, "JPEG")
    return out.getvalue()


@pytest.mark.parametrize("backdrop", ["white", "#e8d0a0"])
@pytest.mark.parametrize("rgb", [(200, 30, 40), (40, 140, 70), (30, 45, 100)])
def test_a_photos_hue_is_the_garments_and_not_the_backdrops(rgb, backdrop):
    expected = colorsys.rgb_to_hsv(*rgb)[0] * 360
    assert photo_hue(on_backdrop(rgb, backdrop), SETTINGS) == pytest.approx(expected, abs=5)


@pytest.mark.parametrize(
    ("rgb", "backdrop"), [((20, 20, 24), "#e8d0a0"), ((252, 252, 252), "white")]
)
def test_black_and_white_garments_are_achromatic(rgb, backdrop):
    assert np.isnan(photo_hue(on_backdrop(rgb, backdrop), SETTINGS))
