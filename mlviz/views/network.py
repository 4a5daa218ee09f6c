"""A network as the browser draws it: layers of small pictures, joined by weighted edges."""

from base64 import b64encode
from typing import NotRequired

import numpy as np
from typing_extensions import TypedDict  # pydantic checks only these before Python 3.12

from mlviz.base.arrays import Array


class Pictures(TypedDict):
    """Square pictures, one after another, each row by row from the top."""

    side: int
    levels: str
    """Bytes in Base64, from 0 for -1 to 254 for 1."""


class UnitSpec(TypedDict):
    name: str
    label: str
    """To write under it: the name of an input or a class."""
    number: str
    """To write on it, from the pass that is followed."""
    query: str
    """What a click on it sets."""
    chosen: bool
    silenced: bool


class LayerSpec(TypedDict):
    title: str
    units: list[UnitSpec]
    more: str
    """Says how many units are not drawn."""
    fewer_query: str
    more_query: str
    """What its two buttons set; empty where there is none."""


class Snapshot(TypedDict):
    epoch: int
    units: Pictures
    edges: list[list[float]]
    """For each layer but the first, row by row of (units before, its units), from -1 to 1."""
    losses: list[float]
    scores: NotRequired[Pictures]
    """For each class across the plane, its log-probability less the highest."""
    answers: NotRequired[list[int]]
    """Where no plane can be shaded: the class that each point is given."""
    large: NotRequired[Pictures]


class NetworkSpec(TypedDict):
    layers: list[LayerSpec]
    snapshots: list[Snapshot]
    """The last is the model that is scored. It is alone until the link asks for the others."""
    points: list[tuple[float, float, int, bool]]
    """Across and down from 0 to 1, the class, and whether the row is held out."""
    window: list[float]
    """Left, right, bottom and top, to place a click."""
    star: NotRequired[tuple[float, float]]
    colours: list[str]
    curves: list[str]
    """The names of the losses."""
    outputTitle: str
    largeTitle: str
    backwards: bool
    """The labels appear from the last layer to the first."""


def pictures(values: Array, steps: int = 127) -> Pictures:
    """`values` is (pictures, side, side), from -1 to 1. Fewer steps compress better."""
    levels = np.rint(np.rint(np.nan_to_num(values).clip(-1, 1) * steps) * (127 / steps) + 127)
    return {
        "side": values.shape[-1],
        "levels": b64encode(levels.astype(np.uint8).tobytes()).decode(),
    }
