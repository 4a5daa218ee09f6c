"""Panels as HTML, and pages of them that work offline. Every text is escaped here."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from html import escape

from mlviz.engine.result import Result
from mlviz.figures.canvas import Figure, Trace
from mlviz.studies import pin
from mlviz.views.numbers import significant
from mlviz.views.panel import Cell, Grid, Panel

_MOST_ROWS = 60
_STYLE = (
    "body{max-width:56em;margin:auto;padding:1em;font-family:sans-serif;line-height:1.4;"
    "color:#1f2937;background:#fff;overflow-wrap:anywhere}p{white-space:pre-wrap}"
    "table{display:block;overflow-x:auto;border-collapse:collapse;overflow-wrap:normal}"
    "th,td{padding:.3em .6em;border-bottom:1px solid #e4e7ec;text-align:left}"
    "pre{padding:1em;background:#f4f5f7;overflow-x:auto}h2{margin-top:2em}"
)


def tagged(tag: str, *texts: str) -> str:
    return "".join(
        f"<{tag}>{escape(text)}</{tag}>" for text in texts if text or tag in ("th", "td")
    )


def chart(figure: Figure, plotly: bool | str = False) -> str:
    """`plotly` is how plotly.js is included, as Plotly's `to_html` takes it."""
    from plotly.io import to_html

    meta = figure["layout"].get("meta") or {}
    layout = {**figure["layout"], "meta": None}
    height = f"{max(meta.get('min_height', 0), 300 if meta.get('tile') else 440)}px"
    config = {"displaylogo": False, "showSendToCloud": False}
    return str(
        to_html(
            {**figure, "layout": layout},
            config,
            include_plotlyjs=plotly,
            full_html=False,
            default_height=height,
            validate=False,
        )
    )


def _cell(cell: Cell) -> str:
    return "" if cell is None else significant(cell, 6) if isinstance(cell, float) else str(cell)


def table(grid: Grid) -> str:
    rows = (tagged("td", *map(_cell, row)) for row in grid.rows[:_MOST_ROWS])
    more = ["<td>…</td>"] * (len(grid.rows) > _MOST_ROWS)
    body = "".join(f"<tr>{row}</tr>" for row in (tagged("th", *grid.columns), *rows, *more))
    return f"<table>{body}</table>"


def panel_html(panel: Panel, plotly: bool | str = False) -> str:
    charts = [chart(figure, i == 0 and plotly) for i, figure in enumerate(panel.figures)]
    grid = panel.table or panel.sheet
    return "".join([*charts, table(grid) if grid else "", tagged("p", *panel.lines, panel.caption)])


def headline(result: Result) -> Sequence[str]:
    return [f"{card.label} {card.value}" for card in result.cards() if not card.locked]


def _places(trace: Trace) -> list[tuple[float, float]]:
    return list(zip(trace["x"], trace["y"], strict=True))


def _without(figure: Figure, hidden: Sequence[str]) -> Figure:
    """With these entries of its legend switched off."""
    off = [t for t in figure["data"] if t.get("showlegend", True) and t.get("name") in hidden]
    groups = {trace.get("legendgroup") for trace in off} - {None}
    off += [trace for trace in figure["data"] if trace.get("legendgroup") in groups]
    gone = {
        place
        for t in off
        if t.get("legendgroup") and t["mode"] == "markers"
        for place in _places(t)
    }

    def shown(trace: Trace) -> Trace:
        if any(trace is each for each in off):
            return {**trace, "visible": "legendonly"}
        if trace.get("marker", {}).get("symbol") != "circle-open":
            return trace
        kept = [
            place for place in _places(trace) if place not in gone
        ]  # a ring goes with its point
        return {**trace, "x": [x for x, _ in kept], "y": [y for _, y in kept]}

    traces = list(map(shown, figure["data"])) if off else figure["data"]
    return {**figure, "data": traces}


def stage_html(result: Result, plotly: bool | str = False, hidden: Sequence[str] = ()) -> str:
    numbers, panel = tagged("p", " · ".join(headline(result))), pin.stage(result)
    caption = panel.caption.replace(result.context.say("explain.click"), "")  # nothing would answer
    panel = replace(
        panel, figures=[_without(each, hidden) for each in panel.figures], caption=caption
    )
    return numbers + panel_html(panel, plotly) + tagged("p", *result.notices())


def anchor(link: str) -> str:
    return f'<p><a href="{escape(link)}">{escape(link)}</a></p>'


def document(title: str, lang: str, parts: Iterable[str]) -> str:
    """With plotly.js inside it."""
    from plotly.offline import get_plotlyjs

    return (
        f'<!doctype html><html lang="{lang}"><meta charset="utf-8">{tagged("title", title)}'
        f'<meta name="viewport" content="width=device-width"><style>{_STYLE}</style>'
        f"<script>{get_plotlyjs()}</script><body>{''.join(parts)}</body></html>"
    )


def figure_page(result: Result, link: str, hidden: Sequence[str]) -> str:
    return document(
        "mlviz", result.context.say.lang, [stage_html(result, hidden=hidden), anchor(link)]
    )
