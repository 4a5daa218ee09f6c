"""The file behind a download button, made when it is pressed."""

import mimetypes
from dataclasses import dataclass
from functools import partial
from urllib.parse import urljoin

from mlviz.engine.resolved import ResolvedLink
from mlviz.engine.result import Result
from mlviz.export import files
from mlviz.frames.building import error_text, failure, waiting
from mlviz.frames.encoding import EncodedFrame, encode
from mlviz.frames.jobs import computed
from mlviz.frames.menu import open_view
from mlviz.runtime import cost
from mlviz.runtime.executor import Executor
from mlviz.runtime.scheduler import Pending
from mlviz.views.panel import Grid

_ENDINGS = {"html": ".html", "script": ".py", "notebook": ".ipynb", "metrics": "_metrics.csv"}


@dataclass(frozen=True)
class Download:
    name: str
    content: bytes

    @property
    def mime(self) -> str:
        return mimetypes.guess_type(self.name)[0] or "application/json"


def _made(kind: str, site: str, resolved: ResolvedLink, executor: Executor) -> Download:
    cost.expect(1 if kind == "html" else 0)  # Plotly's own checks are slow, and its script is large
    result, link = Result(resolved, executor), urljoin(site, resolved.link)
    if kind in _ENDINGS:
        name = f"{resolved.task.page}_{resolved.algorithm.name}{_ENDINGS[kind]}"
        return Download(name, files.FILES[kind](result, link))
    if (view := resolved.views.get(open_view(resolved))) is None:
        return Download("rows.csv", files.FILES["rows"](result, link))
    sheet = result.panel(view).sheet or Grid([], [])
    return Download(f"{view.name}.csv", files.as_csv(sheet.columns, sheet.rows, link))


def download(
    kind: str, site: str, resolved: ResolvedLink, executor: Executor
) -> Download | EncodedFrame:
    """The file, or a frame that says why not yet or why not. `site` is where links point."""
    try:
        work = partial(_made, kind, site)
        return computed(resolved, executor, "download", work, kind, site, keep=False)
    except Pending as wait:
        return encode(waiting(wait, resolved))
    except Exception as error:
        return encode(failure(resolved, error_text(error, resolved.say)))
