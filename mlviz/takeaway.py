"""A screen as files that work without mlviz. Each carries the link that made it."""

import html
import json
import re

from mlviz.runner import Result


def notebook(result: Result, link: str) -> str:
    """The exported script, a cell to a paragraph."""
    # A blank line followed by unindented code parts cells, unless it is inside a docstring.
    cells: list[str] = []
    for paragraph in re.split(r"\n\n+(?=\S)", result.code().strip()):
        if cells and cells[-1].count('"""') % 2:
            cells[-1] += "\n\n" + paragraph
        else:
            cells.append(paragraph)
    intro: dict[str, object] = {"cell_type": "markdown", "source": f"Made with mlviz: <{link}>"}
    code: list[dict[str, object]] = [
        {"cell_type": "code", "source": cell, "execution_count": None, "outputs": []}
        for cell in cells[1:]
    ]
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    document = {
        "cells": [
            {"id": f"cell-{i}", "metadata": {}, **cell} for i, cell in enumerate([intro, *code])
        ],
        "metadata": {"kernelspec": kernel},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    return json.dumps(document, indent=1, ensure_ascii=False)


def page(result: Result, link: str) -> str:
    """One HTML file with plotly.js inside it, so that it works offline."""
    config = {"displaylogo": False, "showSendToCloud": False}
    chart = result.figure.to_html(
        config, full_html=False, default_height="70vh", include_plotlyjs=True
    )
    numbers = " · ".join(f"{card.label} {card.value}" for card in result.cards())
    texts = [numbers, result.stage().caption, *result.notices()]
    return (
        f'<!doctype html><html lang="{result.scene.say.lang}"><meta charset="utf-8">'
        '<title>mlviz</title><meta name="viewport" content="width=device-width">'
        '<body style="max-width:60em;margin:auto;font-family:sans-serif;overflow-wrap:anywhere">'
        f"{chart}{''.join(f'<p>{html.escape(text)}</p>' for text in texts)}"
        f'<p><a href="{html.escape(link)}">{html.escape(link)}</a></p></body></html>'
    )
