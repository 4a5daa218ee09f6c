"""A 2 x 2 matrix bending the plane."""

import numpy as np

from mlviz.base.arrays import Array, total_of, without_noise
from mlviz.base.calls import Call
from mlviz.base.errors import InputError
from mlviz.base.params import Choice, Float
from mlviz.data.sources import Table
from mlviz.figures.canvas import Window
from mlviz.figures.marks import arrows, line, segments
from mlviz.figures.palette import BLUE, GREEN, MUTED, ORANGE, tint
from mlviz.tasks.foundations.record import Idea, IdeaContext, from_settings, short
from mlviz.views.context import FitInput
from mlviz.views.numbers import significant
from mlviz.views.panel import Handle, Panel

_FLAG = np.array(
    [
        [0, 0],
        [0.3, 0],
        [0.3, 0.4],
        [0.7, 0.4],
        [0.7, 0.6],
        [0.3, 0.6],
        [0.3, 0.8],
        [1, 0.8],
        [1, 1],
        [0, 1],
        [0, 0],
    ]
)
"""A letter F, which shows a mirror image at a glance."""


def bend(
    a11: float, a12: float, a21: float, a22: float, apply: str, turn: float = 0
) -> dict[str, object]:
    A, angle = np.array([[a11, a12], [a21, a22]]), np.radians(turn)
    cosine, sine = without_noise(np.array([np.cos(angle), np.sin(angle)]), 1)
    R = np.array([[cosine, -sine], [sine, cosine]])
    if apply == "inverse":
        M = np.linalg.inv(A)
    else:
        M = {"itself": A, "transpose": A.T, "then_turn": R @ A, "turn_first": A @ R}[apply]
    M = without_noise(M, np.abs(M).max())
    (a, b), (c, d) = M
    trace, determinant = total_of([a, d]), total_of([a * d, -b * c])
    discriminant = total_of([(a - d) ** 2, 4 * b * c])
    roots = [total_of([trace, sign * np.sqrt(abs(discriminant))]) / 2 for sign in (1, -1)]
    larger, smaller = roots if discriminant >= 0 else (None, None)
    values, vectors = np.linalg.eig(M)
    return {
        "determinant": determinant,
        "eigenvalue_1": larger,
        "eigenvalue_2": smaller,
        "trace": trace,
        "matrix": M,
        "factors": (R, A) if apply == "then_turn" else (A, R),
        "eigenvectors": vectors.real.T[np.argsort(-values.real)][: 2 if discriminant >= 0 else 0],
    }


def _written(M: Array) -> str:
    return "[" + " ; ".join("  ".join(map(significant, row)) for row in M) + "]"


def draw(context: IdeaContext) -> Panel:
    say, found, apply = context.say, context.fit, context.settings["apply"]
    M, ticks = found["matrix"], np.arange(-8.0, 9)
    starts = np.vstack(
        [np.column_stack([ticks, np.full(17, -8)]), np.column_stack([np.full(17, -8), ticks])]
    )
    ends = np.where(
        np.arange(34)[:, None] < 17, starts + np.array([0, 16]), starts + np.array([16, 0])
    )
    square, flag = np.array([[0, 0], [1, 0], [1, 1], [0, 1], [0, 0]]) @ M.T, _FLAG @ M.T
    traces = [
        segments(starts, ends, ink=tint(MUTED, 0.25)),
        segments(starts @ M.T, ends @ M.T, ink=tint(BLUE, 0.3)),
        line(
            square[:, 0],
            square[:, 1],
            say("matrix.square"),
            BLUE,
            1,
            fill="toself",
            fillcolor=tint(BLUE, 0.15),
        ),
        line(flag[:, 0], flag[:, 1], ink=BLUE, width=0, fill="toself", fillcolor=tint(BLUE, 0.45)),
        segments(
            -9 * found["eigenvectors"], 9 * found["eigenvectors"], say("matrix.eigen"), GREEN, 2
        ),
        *arrows(M.T, ["(1, 0)", "(0, 1)"], say("matrix.columns"), ORANGE),
    ]
    a, b, c, d = M.ravel().tolist()
    left, right = found["factors"]
    formula = {
        "itself": "A",
        "transpose": "Aᵀ",
        "inverse": "A⁻¹",
        "then_turn": f"R A = {_written(left)} {_written(right)}",
        "turn_first": f"A R = {_written(left)} {_written(right)}",
    }
    equation = f"λ² − {short(found['trace'])}λ + {short(found['determinant'])} = 0"
    lines = [
        f"{formula[apply]} = {_written(M)}",
        f"det = {short(a)} × {short(d)} − {short(b)} × {short(c)} = {found['determinant']:z.4g}",
        say("matrix.real" if len(found["eigenvectors"]) else "matrix.complex", equation=equation),
    ]
    handles = [Handle("a11", "a21", a, c), Handle("a12", "a22", b, d)] if apply == "itself" else []
    window = Window((-3.6, 3.6), (-4.7, 4.7), True, core=(-3, 3))
    return Panel([window.figure(traces, "x", "y")], say("matrix.caption"), lines, handles=handles)


def build(fit_input: FitInput[Table]) -> Call:
    s = fit_input.settings
    if s["apply"] == "inverse" and abs(s["a11"] * s["a22"] - s["a12"] * s["a21"]) < 1e-9:
        raise InputError("matrix.singular")
    return from_settings(bend)(fit_input)


ALGORITHM = Idea(
    rank=10,
    default=True,
    params=(
        *(
            Float(key, value, -3, 3, 0.05, main=True)
            for key, value in {"a11": 1.5, "a12": 0.5, "a21": 0.5, "a22": 1.5}.items()
        ),
        Choice(
            "apply",
            "itself",
            ("itself", "transpose", "inverse", "then_turn", "turn_first"),
            main=True,
        ),
        Float(
            "turn", 45.0, -180, 180, 5, main=True, when=lambda settings: "turn" in settings["apply"]
        ),
    ),
    build=build,
    headline=("determinant", "eigenvalue_1", "eigenvalue_2"),
    draw=draw,
)
