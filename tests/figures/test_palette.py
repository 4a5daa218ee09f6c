"""Colour is never the only cue, but it should still help a reader who is colour-blind."""

from itertools import combinations

import numpy as np
import pytest
from colorspacious import cspace_convert

from mlviz.figures.palette import COLOURS, DARK, PAPER, colour, symbol


def as_seen(colours, deficiency):
    """In CAM02-UCS, where a distance of about 1 can just be noticed."""
    rgb = np.array([list(bytes.fromhex(each[1:])) for each in colours]) / 255
    if deficiency:
        eye = {"name": "sRGB1+CVD", "cvd_type": deficiency, "severity": 100}
        rgb = cspace_convert(rgb, eye, "sRGB1").clip(0, 1)
    return cspace_convert(rgb, "sRGB1", "CAM02-UCS")


@pytest.mark.parametrize("swaps", [{}, DARK], ids=["light", "dark"])
@pytest.mark.parametrize("deficiency", [None, "protanomaly", "deuteranomaly", "tritanomaly"])
def test_every_colour_stands_apart_from_the_others_and_the_page(swaps, deficiency):
    page, *seen = as_seen([swaps.get(each, each) for each in (PAPER, *COLOURS)], deficiency)
    assert np.linalg.norm(seen[0] - seen[1]) > 40
    assert min(np.linalg.norm(a - b) for a, b in combinations(seen, 2)) > 9
    assert min(np.linalg.norm(each - page) for each in seen) > 25


def test_forty_groups_all_look_different():
    assert len({(colour(i), symbol(i)) for i in range(40)}) == 40
