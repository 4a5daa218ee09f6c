"""Data sets made from a seed."""

from collections.abc import Callable
from dataclasses import replace

import pandas as pd

from mlviz.base.arrays import Array
from mlviz.base.calls import Call
from mlviz.base.experiment import Settings
from mlviz.base.params import Float, Int, Param, Seed
from mlviz.base.script import Script
from mlviz.data.builtin import curves, shapes
from mlviz.data.sources import Source, Table

SEED = Seed("seed")
SIZE = Int("n", 300, 10, 2000, 10)


def noise(default: float) -> Float:
    return Float("noise", default, 0, 1, 0.01, main=True)


def spread(default: float) -> Float:
    return Float("spread", default, 0.05, 5, 0.05, main=True)


def generated(
    name: str,
    arrays: Callable[[Settings], Call],
    *params: Param,
    truth: Callable[[Array], Array] | None = None,
    plotted: tuple[str, ...] = ("x1", "x2"),
) -> Source:
    """A source whose call returns X and y, to be named x1, x2, ... and y."""

    def load(settings: Settings) -> Table:
        X, y = arrays(settings).run()
        columns = [f"x{i + 1}" for i in range(X.shape[1])]
        df = pd.DataFrame(X, columns=columns).assign(y=y)
        return Table(df, "y", plotted[: len(columns)], same_units=True, truth=truth)

    def write(script: Script, settings: Settings) -> None:
        script.assign("X, y", arrays(settings))
        script.add(
            "table = pd.DataFrame(X).rename(columns=lambda i: f'x{i + 1}').assign(y=y)",
        )

    return Source(name, load, write, (*params, SEED), generated=True, arrays=arrays)


def shape(
    name: str,
    make: Callable[..., object],
    *params: Param,
    size: Int = SIZE,
    truth: Callable[[Array], Array] | None = None,
) -> Source:
    """A source from one of our functions, whose arguments are named after the link keys."""
    keys = [param.key for param in (size, *params, SEED)]
    return generated(name, lambda s: Call(make, **s.pick(*keys)), *params, size, truth=truth)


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

_WIDTH = (
    Int("n_features", 10, 3, 50, main=True),
    Int("n_informative", 3, 1, 50, adapt=lambda _, s: {"high": s["n_features"]}),
)
WIDE = shape("wide", shapes.make_wide_classes, *_WIDTH)
WIDE_NUMBERS = shape("wide", shapes.make_wide_numbers, *_WIDTH, noise(0.5))
FLIPPED = shape("flipped", shapes.make_flipped, Float("flips", 0.25, 0, 0.5, 0.01, main=True))
WIDE_NOISE = generated(
    "wide_noise",
    lambda s: Call(shapes.make_wide_noise, **s.pick("n", "n_features", "seed")),
    Int("n_features", 2000, 10, 2000, 10, main=True),
    replace(SIZE, default=100, high=300),
    plotted=(),
)

_FEW = Int("n", 100, 10, 2000, 10)
CURVES = (
    shape("sine", curves.make_sine, noise(0.25), size=_FEW, truth=curves.sine),
    shape("line", curves.make_line, noise(0.25), size=_FEW, truth=curves.line),
    shape("step", curves.make_step, noise(0.15), size=_FEW, truth=curves.step),
    shape("outliers", curves.make_outliers, noise(0.15), size=_FEW, truth=curves.line),
    shape("uneven", curves.make_uneven, noise(0.4), size=_FEW, truth=curves.line),
    shape("hills", curves.make_hills, noise(0.15)),
)

BRIDGED = shape(
    "bridged",
    shapes.make_bridged,
    Int("bridge", 10, 0, 40, main=True),
    size=replace(SIZE, default=200),
)


def _sheet(name: str) -> Source:
    def arrays(s: Settings) -> Call:
        return Call(
            f"sklearn.datasets.make_{name}", s["n"], noise=s["noise"], random_state=s["seed"]
        )

    return generated(name, arrays, noise(0.05), replace(SIZE, default=600))


SWISS_ROLL, S_CURVE = _sheet("swiss_roll"), _sheet("s_curve")
SPHERES = shape("spheres", shapes.make_spheres, noise(0.03))
UNEQUAL_BLOBS = shape("unequal_blobs", shapes.make_unequal_blobs)

CLOUDS = (MOONS, CIRCLES, BLOBS, XOR, LINEAR, SPIRALS, STRETCHED, MIXED_DENSITY, UNIFORM)
