"""The dot product and the norms of two vectors."""

import numpy as np

from mlviz.base.arrays import total_of
from mlviz.base.params import Float
from mlviz.figures.canvas import Window
from mlviz.figures.marks import arrows, line, segments
from mlviz.figures.palette import BLUE, GREEN, MUTED, ORANGE, tint
from mlviz.tasks.foundations.record import Idea, IdeaContext, from_settings, short
from mlviz.views.panel import Handle, Panel


def compare(u1: float, u2: float, v1: float, v2: float) -> dict[str, object]:
    u, v = np.array([u1, u2]), np.array([v1, v2])
    dot, cross = total_of(u * v), total_of(u * v[::-1] * [1, -1])
    lengths = np.linalg.norm(u) * np.linalg.norm(v)
    return {
        "dot_product": dot,
        # The arccosine would lose half its digits near 0° and 180°.
        "angle": float(np.degrees(np.arctan2(abs(cross), dot))) if lengths else None,
        "cosine": float(np.clip(dot / lengths, -1, 1) if cross else np.sign(dot))
        if lengths
        else None,
        "shadow": u * dot / (u @ u) if u.any() else u,
    }


def draw(context: IdeaContext) -> Panel:
    say, found = context.say, context.fit
    u, v = (np.array([context.settings[f"{name}1"], context.settings[f"{name}2"]]) for name in "uv")
    shadow, cross = found["shadow"], np.array([[-9.0, 0], [0, -9]])
    traces = [
        segments(cross, -cross, ink=tint(MUTED, 0.3)),
        line([0, shadow[0]], [0, shadow[1]], say("vectors.shadow"), tint(GREEN, 0.55), 9),
        line([v[0], shadow[0]], [v[1], shadow[1]], ink=MUTED, width=1.2, dash="dot"),
        *arrows(u[None], ["u"], "u", BLUE),
        *arrows(v[None], ["v"], "v", ORANGE),
    ]
    products = " + ".join(f"{short(a)} × {short(b)}" for a, b in zip(u, v, strict=True))
    lines = [f"u · v = {products} = {found['dot_product']:z.4g}"]
    for name, (x, y) in (("u", u), ("v", v)):
        lines.append(
            f"‖{name}‖₂ = √({short(x)}² + {short(y)}²) = {np.hypot(x, y):.4g};  "
            f"‖{name}‖₁ = {abs(x):g} + {abs(y):g} = {abs(x) + abs(y):.4g};  "
            f"‖{name}‖∞ = {max(abs(x), abs(y)):g}"
        )
    if found["cosine"] is not None:
        lengths = f"({short(np.hypot(*u))} × {short(np.hypot(*v))})"
        lines.append(f"cos θ = {short(found['dot_product'])} / {lengths} = {found['cosine']:z.4g}")
    figure = Window((-5.2, 5.2), (-6.8, 6.8), True, core=(-4, 4)).figure(traces, "x", "y")
    handles = [Handle("u1", "u2", u[0], u[1]), Handle("v1", "v2", v[0], v[1])]
    return Panel([figure], say("vectors.caption"), lines, handles=handles)


ALGORITHM = Idea(
    rank=20,
    params=tuple(
        Float(key, value, -4, 4, 0.1, main=True)
        for key, value in {"u1": 3.0, "u2": 1.0, "v1": 1.0, "v2": 2.0}.items()
    ),
    build=from_settings(compare),
    headline=("dot_product", "angle", "cosine"),
    draw=draw,
)
