"""Data sets made from a seed."""

from collections.abc import Callable

import pandas as pd

from mlviz.calls import Call, Script
from mlviz.data import shapes
from mlviz.data.sources import Source, Table
from mlviz.experiment import Settings
from mlviz.params import Float, Int, Param, Seed

SEED = Seed("seed")
SIZE = Int("n", 300, 10, 2000, 10)


def noise(default: float) -> Float:
    return Float("noise", default, 0, 1, 0.01, main=True)


def spread(default: float) -> Float:
    return Float("spread", default, 0.05, 5, 0.05, main=True)


def generated(name: str, arrays: Callable[[Settings], Call], *params: Param) -> Source:
    """A source whose call returns X and y, to be named x1, x2, ... and y."""

    def load(settings: Settings) -> Table:
        X, y = arrays(settings).run()
        columns = [f"x{i + 1}" for i in range(X.shape[1])]
        frame = pd.DataFrame({**dict(zip(columns, X.T, strict=True)), "y": y})
        return Table(frame, "y", tuple(columns[:2]), same_units=True)

    def write(script: Script, settings: Settings) -> None:
        script.assign("X, y", arrays(settings))
        script.add(
            "table = pd.DataFrame(X).rename(columns=lambda i: f'x{i + 1}').assign(y=y)",
        )

    return Source(name, load, write, (*params, SEED), generated=True, arrays=arrays)


def shape(name: str, make: Callable[..., object], *params: Param, size: Int = SIZE) -> Source:
    """A source from one of our functions, whose arguments are named after the link keys."""
    keys = [param.key for param in (size, *params, SEED)]
    return generated(name, lambda s: Call(make, **s.pick(*keys)), *params, size)


MOONS = generated(
    "moons",
    lambda s: Call("sklearn.datasets.make_moons", s["n"], noise=s["noise"], random_state=s["seed"]),
    noise(0.25),
    SIZE,
)
CIRCLES = generated(
    "circles",
    lambda s: Call(
        "sklearn.datasets.make_circles",
        s["n"],
        noise=s["noise"],
        factor=0.5,
        random_state=s["seed"],
    ),
    noise(0.1),
    SIZE,
)
BLOBS = generated(
    "blobs",
    lambda s: Call(
        "sklearn.datasets.make_blobs",
        s["n"],
        centers=s["centers"],
        cluster_std=s["spread"],
        random_state=s["seed"],
    ),
    spread(1.0),
    Int("centers", 3, 1, 10),
    SIZE,
)
LINEAR = shape("linear", shapes.make_linear, noise(0.15))
XOR = shape("xor", shapes.make_xor, noise(0.1))
SPIRALS = shape("spirals", shapes.make_spirals, noise(0.06))
STRETCHED = shape("stretched", shapes.make_stretched, spread(1.0))
MIXED_DENSITY = shape("mixed_density", shapes.make_mixed_density)
UNIFORM = shape("uniform", shapes.make_uniform)

CLOUDS = (MOONS, CIRCLES, BLOBS, XOR, LINEAR, SPIRALS, STRETCHED, MIXED_DENSITY, UNIFORM)
