"""How each bottom is cut."""

import numpy as np

from moor.data.demo.sketch import Path, Sketch, both, whole


def _legs(
    s: Sketch, knee: tuple[float, float], ankle: tuple[float, float], hem: float = 114
) -> None:
    """`knee` and `ankle` are the right leg's outer and inner x."""
    outside = [(0, 10), (16, 9), (20.5, 20, 20.5, 34), (knee[0], 68, ankle[0], hem)]
    inside = [(sum(ankle) / 2, hem + 1.2, ankle[1], hem), (knee[1], 68, 0.6, 40), (0, 39)]
    s.panel(whole([*outside, *inside]))
    s.seams([(0, 11), (0, 39)])
    s.folds(*both([(1, 38), (6, 36, 11, 32)], [(2, 42), (7, 42, 12, 39)]), depth=0.14, width=1)
    s.folds(
        *both([(knee[1] + 3, 52), (sum(knee) / 2 - 2, 78, ankle[1] + 4, hem - 5)]),
        depth=0.11,
        width=2,
    )


def _short_legs(s: Sketch, top: float, hem: float) -> None:
    outside = [(0, top + 4), (22, top + 3), (28, top + 18, 32, hem - 3)]
    s.panel(whole([*outside, (18, hem + 1, 3.5, hem + 1), (0, top + 40)]))
    s.seams([(0, top + 4), (0, top + 40)])
    s.folds(
        *both([(1, top + 39), (8, top + 37, 14, top + 31)], [(17, top + 26), (20, hem - 4)]),
        depth=0.14,
    )


def _waistband(s: Sketch, top: float = 6, half: float = 16, elastic: bool = False) -> None:
    s.panel(
        whole([(0, top - 1.4), (half - 0.6, top - 0.8), (half - 0.4, top + 2), (0, top + 3)]),
        tone=0.68,
    )
    band = [(0, top + 1.2), (half / 2, top + 1.2, half - 0.4, top - 0.6), (half + 0.3, top + 3.8)]
    s.panel(whole([*band, (half / 2, top + 5.4, 0, top + 5.4)]), tone=1.1, rib=elastic)


def _fly(s: Sketch, top: float = 6, half: float = 16) -> None:
    _waistband(s, top, half)
    x = half * 0.62
    s.panel(
        *both([(x, top + 0.3), (x + 1.3, top + 0.2), (x + 1.5, top + 6), (x + 0.2, top + 6.1)]),
        tone=1.15,
    )
    s.stitches(
        [(3.6, top + 6), (3.6, top + half * 1.2), (3.6, top + half * 1.45, 0.3, top + half * 1.5)]
    )
    s.buttons((0.8, top + 3.3), radius=1.05)


def _drawstring(s: Sketch, top: float = 6, half: float = 16) -> None:
    _waistband(s, top, half, elastic=True)
    s.cords(
        *both(
            [
                (0, top + 3.5),
                (8, top + 3, 5.5, top + 7),
                (2, top + 8, 0, top + 3.5),
                (3, top + 10, 2.4, top + 17),
            ]
        )
    )


def _slant_pockets(s: Sketch, top: float = 6, half: float = 16) -> None:
    s.seams(*both([(half - 3.5, top + 5), (half + 3.6, top + 19)]), depth=0.45)


def _jean_pockets(s: Sketch, top: float = 6, half: float = 16) -> None:
    def mouth(inset: float) -> Path:
        x, y = half * 0.55 - inset, top + 13 + inset
        return [(x, top + 5.3), (x + 1, y, half + 2.7, y)]

    s.seams(*both(mouth(0)), depth=0.5)
    s.stitches(*both(mouth(0.9), mouth(1.7)))
    s.buttons((half + 1.4, top + 14), (-half - 1.4, top + 14), radius=0.5)


def jeans(
    s: Sketch, knee: tuple[float, float] = (19.5, 4), ankle: tuple[float, float] = (19, 5.5)
) -> None:
    _legs(s, knee, ankle)
    s.folds(*both([(11, 30), (11.5, 68)]), depth=-0.2, width=5)  # the fade on the thighs
    s.stitches(
        *both(
            [(ankle[0] - 0.5, 112), (ankle[1] + 0.3, 112)],
            [(19.6, 26), (knee[0] - 0.9, 62, ankle[0] - 1, 112)],
        )
    )
    _jean_pockets(s)
    _fly(s)


def flares(s: Sketch) -> None:
    jeans(s, (12, 7.5), (25, 2))


def chinos(s: Sketch) -> None:
    _legs(s, (20, 4), (17.5, 6.5), 111)
    s.panel(*both([(6.1, 107.5), (18, 107.5), (17.8, 112), (6.3, 112)]), tone=1.16)
    _slant_pockets(s)
    _fly(s)


def tailored(
    s: Sketch, knee: tuple[float, float] = (21, 3), ankle: tuple[float, float] = (19.5, 5)
) -> None:
    _legs(s, knee, ankle)
    s.folds(*both([(8.5, 12), (10, 34), (sum(ankle) / 2, 114)]), depth=0.3, width=0.6)
    s.seams(*both([(8.5, 11), (9.2, 22)], [(5.5, 11), (6, 18)]))
    _slant_pockets(s)
    _fly(s)


def wide_legs(s: Sketch) -> None:
    tailored(s, (24, 1.5), (29, 2))
    s.folds(*both([(17, 44), (23, 112)]), depth=0.18, width=2)


def cargos(s: Sketch) -> None:
    _legs(s, (24, 2.5), (21, 5))
    s.panel(*both([(12.5, 46), (22.6, 46), (23.2, 62), (13, 62)]), tone=1.1)
    s.panel(*both([(12.1, 44), (22.8, 44), (23, 49), (12.3, 49)]), tone=1.16)
    s.buttons((17.5, 47), (-17.5, 47), radius=0.7)
    s.seams(*both([(18, 49), (18.2, 62)], [(3.4, 70), (22.3, 70)], [(4, 82), (22.2, 82)]))
    _slant_pockets(s)
    _fly(s)


def joggers(s: Sketch) -> None:
    s.panel(*both([(7.6, 105), (16.4, 105), (16, 114), (8, 114)]), rib=True)
    _legs(s, (23.5, 2), (17.5, 6.5), 107)
    s.folds(
        *both(
            [(10, 106), (9, 97)], [(14, 106), (15.5, 95)], [(6, 12), (7, 21)], [(11, 12), (12, 20)]
        ),
        width=1,
    )
    _slant_pockets(s)
    _drawstring(s)


def bermudas(s: Sketch) -> None:
    _short_legs(s, 22, 94)
    s.panel(
        *both([(3, 90.5), (18, 90.5, 31.8, 86.5), (32.5, 91.2), (18, 95.3, 3.4, 95.3)]), tone=1.14
    )
    s.seams(*both([(11, 27), (12.5, 41)]))
    _slant_pockets(s, 22, 22)
    _fly(s, 22, 22)


def denim_shorts(s: Sketch) -> None:
    _short_legs(s, 32, 84)
    s.panel(
        *both([(2.2, 80.5), (18, 80.5, 31.5, 76.5), (32.6, 81.2), (18, 85.3, 3.4, 85.3)]), tone=1.4
    )
    _jean_pockets(s, 32, 22)
    _fly(s, 32, 22)


def drawstring_shorts(s: Sketch) -> None:
    _short_legs(s, 30, 87)
    s.folds(*both(*([(x, 36), (x * 1.12, 46)] for x in (6, 11, 16))), width=1)
    s.stitches(*both([(3.2, 85.8), (18, 85.8, 31.3, 82)]))
    _slant_pockets(s, 30, 22)
    _drawstring(s, 30, 22)


def _skirt(s: Sketch, top: float, waist: float, hem: float, flare: float) -> None:
    side = [
        (0, top),
        (waist, top - 1),
        (waist + (flare - waist) * 0.6, top + (hem - top) * 0.3, flare, hem),
    ]
    s.panel(whole([*side, (flare / 2, hem + 4, 0, hem + 4)]))


def pleated_skirt(s: Sketch) -> None:
    _skirt(s, 16, 16, 104, 38)
    pleats: list[Path] = [
        [(16 * t, 16), (29 * t, 42, 38 * t, 108 - 4 * t * t)] for t in np.linspace(-0.92, 0.92, 17)
    ]
    s.folds(*pleats, depth=0.3, width=1)
    s.seams(*pleats, depth=0.16)
    _waistband(s, 12)


def button_skirt(s: Sketch) -> None:
    _skirt(s, 30, 19, 88, 32)
    s.folds(*both([(13, 60), (17, 89)]), width=2.4, depth=0.14)
    s.panel(*both([(10, 43), (21, 42), (23.5, 54), (18, 57), (11.5, 55.5)]), tone=1.08)
    s.panel([(-2.2, 30), (2.2, 30), (2.2, 92), (-2.2, 92)], tone=1.12)
    s.stitches(*both([(2.6, 89.8), (16, 89.8, 31.2, 86)], [(10.5, 45), (21.3, 44)]))
    _waistband(s, 26, 19)
    s.buttons(*((0, y) for y in np.linspace(29.4, 84, 6)), radius=1.25)


def pencil_skirt(s: Sketch) -> None:
    s.panel(
        whole([(0, 20), (16.5, 19), (24, 34, 23, 52), (22, 76, 19.5, 103), (10, 104.5, 0, 104.5)])
    )
    s.panel([(9.5, 82), (12.5, 104.2), (8, 104.4)], tone=0.62)
    s.seams(*both([(8, 21), (10, 38)]), [(10, 38), (9.5, 82)])
    s.folds([(-18, 48), (-8, 54, 2, 53)], [(-12, 62), (-11, 100)], depth=0.1, width=2.2)
    _waistband(s, 15.5, 16.5)


def tiered_skirt(s: Sketch) -> None:
    for top, waist, hem, flare in ((74, 30, 108, 39), (42, 22.5, 74, 31), (13, 15.5, 42, 24)):
        _skirt(s, top, waist, hem, flare)
        gathers = enumerate(np.linspace(-0.88, 0.88, int(waist / 2)))
        s.folds(
            *(
                [(waist * t, top + 2), ((waist + flare) / 2 * t, top + 14 + 11 * (n % 2))]
                for n, t in gathers
            ),
            width=1,
        )
    _waistband(s, 9, 15.5, elastic=True)
