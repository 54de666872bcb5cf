"""The cuts that the demo shop sells."""

from collections.abc import Callable
from typing import NamedTuple

from moor.data.demo import bottoms, tops
from moor.data.demo.sketch import Sketch


class Style(NamedTuple):
    name: str
    category: str
    draw: Callable[[Sketch], None]
    fabric: str
    price: int
    formality: float  # from sport (0) to office (3)
    warmth: float  # from summer (0) to winter (2)
    patterns: str = ""  # besides plain
    for_men: bool = True


TOPS = [
    Style("crew-neck T-shirt", "T-shirt", tops.t_shirt, "jersey", 19, 0.8, 0.4, "striped"),
    Style("V-neck T-shirt", "T-shirt", tops.v_neck, "jersey", 19, 1, 0.4, "striped", False),
    Style("boat-neck top", "Top", tops.long_sleeve, "jersey", 29, 1.5, 1, "striped", False),
    Style("tank top", "Top", tops.tank, "jersey", 15, 0.3, 0, "striped"),
    Style("camisole", "Top", tops.camisole, "satin", 29, 2, 0, "dotted floral", False),
    Style("polo shirt", "Polo", tops.polo, "piqué", 35, 1.8, 0.5, "striped"),
    Style("Oxford shirt", "Shirt", tops.shirt, "cotton", 49, 2.7, 1, "pinstripe gingham"),
    Style("overshirt", "Shirt", tops.overshirt, "flannel", 59, 1, 1.7, "checked"),
    Style("camp shirt", "Shirt", tops.camp_shirt, "linen", 39, 1.4, 0, "floral pinstripe"),
    Style("bow blouse", "Blouse", tops.blouse, "silk", 69, 3, 1, "dotted floral", False),
    Style("wrap top", "Blouse", tops.wrap_top, "crepe", 45, 2.2, 0.4, "floral gingham", False),
    Style("sweater", "Sweater", tops.sweater, "merino", 59, 2, 1.7, "striped"),
    Style("cable knit", "Sweater", tops.cable_knit, "wool", 79, 1.6, 2),
    Style("roll-neck", "Sweater", tops.roll_neck, "cashmere", 89, 2.7, 2),
    Style("cardigan", "Cardigan", tops.cardigan, "wool", 65, 2, 1.5, "striped"),
    Style("sweatshirt", "Sweatshirt", tops.sweatshirt, "fleece", 39, 0.4, 1.4),
    Style("hoodie", "Sweatshirt", tops.hoodie, "fleece", 49, 0, 1.6),
]
BOTTOMS = [
    Style("straight jeans", "Jeans", bottoms.jeans, "denim", 59, 1.2, 1.3),
    Style("flared jeans", "Jeans", bottoms.flares, "denim", 65, 1.5, 1.2, "", False),
    Style("chinos", "Trousers", bottoms.chinos, "twill", 49, 1.9, 1),
    Style(
        "tailored trousers", "Trousers", bottoms.tailored, "wool", 79, 3, 1.6, "pinstripe checked"
    ),
    Style(
        "wide-leg trousers",
        "Trousers",
        bottoms.wide_legs,
        "linen",
        65,
        2.3,
        0.6,
        "pinstripe",
        False,
    ),
    Style("cargo trousers", "Trousers", bottoms.cargos, "canvas", 55, 0.7, 1.4),
    Style("joggers", "Joggers", bottoms.joggers, "fleece", 35, 0, 1.4),
    Style("Bermuda shorts", "Shorts", bottoms.bermudas, "linen", 35, 1.6, 0, "pinstripe"),
    Style("denim shorts", "Shorts", bottoms.denim_shorts, "denim", 35, 0.9, 0, "", False),
    Style("drawstring shorts", "Shorts", bottoms.drawstring_shorts, "cotton", 25, 0.2, 0, "floral"),
    Style(
        "pleated skirt", "Skirt", bottoms.pleated_skirt, "chiffon", 59, 2.4, 1.2, "dotted", False
    ),
    Style(
        "button-front skirt", "Skirt", bottoms.button_skirt, "twill", 39, 1.5, 0.9, "checked", False
    ),
    Style(
        "pencil skirt",
        "Skirt",
        bottoms.pencil_skirt,
        "wool",
        55,
        3,
        1.4,
        "pinstripe checked",
        False,
    ),
    Style(
        "tiered skirt",
        "Skirt",
        bottoms.tiered_skirt,
        "cotton",
        49,
        1.4,
        0.2,
        "floral gingham dotted",
        False,
    ),
]
STYLES = TOPS + BOTTOMS
