"""Entropy and Gini against the mix of two classes."""

import numpy as np

from mlviz.base.params import Float
from mlviz.figures.canvas import Window
from mlviz.figures.marks import dots, group, line
from mlviz.figures.palette import GREEN, INK, MUTED
from mlviz.tasks.foundations.record import Idea, IdeaContext, from_settings
from mlviz.textbook.table_trees import entropy, gini
from mlviz.views.panel import Handle, Panel

_SHOWN = 20


def measure(share: float) -> dict[str, object]:
    mix = np.array([share, 1 - share])
    bits = -sum(p * np.log2(p) for p in mix if p > 0)
    return {
        "entropy": float(abs(bits)),
        "gini": float(1 - (mix**2).sum()),
        "error": float(mix.min()),
    }


def draw(context: IdeaContext) -> Panel:
    say, found, p = context.say, context.fit, context.settings["share"]
    x = np.linspace(0, 1, 201)
    mixes, count = np.column_stack([x, 1 - x]), round(p * _SHOWN)
    row = np.column_stack([(np.arange(_SHOWN) + 0.5) / _SHOWN, np.full(_SHOWN, 1.1)])
    traces = [
        line(x, entropy(mixes), say("idea.entropy"), INK, 2.5),
        line(x, gini(mixes), say("idea.gini"), GREEN, 2.5, "dash"),
        line(x, mixes.min(axis=1), say("idea.error"), MUTED, 1.5, "dot"),
        dots(
            np.array([[p, found["gini"]], [p, found["error"]]]),
            "",
            {"color": [GREEN, MUTED], "size": 10},
            showlegend=False,
        ),
        group(row[:count], 0, "", 12, showlegend=False),
        group(row[count:], 1, "", 12, showlegend=False),
    ]
    shares = [f"{each:.6g}" for each in (p, 1 - p) if each > 0]
    lines = [
        f"H = −{' − '.join(f'{s} × log₂ {s}' for s in shares)} = {found['entropy']:.4f}",
        f"Gini = 1 − {' − '.join(f'{s}²' for s in shares)} = {found['gini']:.4f}",
    ]
    figure = Window((-0.02, 1.02), (-0.03, 1.18), equal=False).figure(
        traces, say("param.share.label"), say("impurity.axis")
    )
    return Panel(
        [figure],
        say("impurity.caption"),
        lines,
        handles=[Handle("share", None, p, found["entropy"])],
    )


ALGORITHM = Idea(
    rank=60,
    params=(Float("share", 0.25, 0, 1, 0.01, main=True),),
    build=from_settings(measure),
    headline=("entropy", "gini", "error"),
    draw=draw,
)
