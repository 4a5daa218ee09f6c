"""The file behind a download button, made when it is pressed."""

import mimetypes
from base64 import b64decode
from dataclasses import dataclass
from functools import partial
from hashlib import sha256
from urllib.parse import urljoin

from mlviz.base.errors import InputError
from mlviz.data.files.upload import Upload
from mlviz.engine.resolved import ResolvedLink
from mlviz.engine.result import Result
from mlviz.export import files
from mlviz.export.pages import figure_page
from mlviz.export.predictions import predictions
from mlviz.export.report import Kept, report
from mlviz.frames.building import error_text, failure, waiting
from mlviz.frames.encoding import EncodedFrame, encode
from mlviz.frames.jobs import computed
from mlviz.frames.menu import open_view
from mlviz.frames.project import MOST_ATTACHED
from mlviz.frames.visit import Visit
from mlviz.runtime import cost
from mlviz.runtime.executor import Executor
from mlviz.runtime.scheduler import Pending
from mlviz.views.panel import Grid

_ENDINGS = {"script": ".py", "notebook": ".ipynb", "metrics": "_metrics.csv"}


@dataclass(frozen=True)
class Download:
    name: str
    content: bytes
    news: str = ""

    @property
    def mime(self) -> str:
        return mimetypes.guess_type(self.name)[0] or "application/json"


def _made(kind: str, site: str, raw: bytes, resolved: ResolvedLink, executor: Executor) -> Download:
    cost.expect(kind in ("html", "report"))  # plotly.js is large
    result, link = Result(resolved, executor), urljoin(site, resolved.link)
    if kind == "report":
        return Download("report.html", report(result, Kept.read(raw), site).encode())
    if kind == "predictions":
        found = predictions(result, Upload("", raw, resolved.say.lang))
        content = files.table_csv(found.as_written(), link)
        return Download("predictions.csv", content, " ".join(found.notices))
    stem = f"{resolved.task.page}_{resolved.algorithm.name}"
    if kind == "html":
        hidden = raw.decode(errors="replace").splitlines()
        return Download(f"{stem}.html", figure_page(result, link, hidden).encode())
    if kind in _ENDINGS:
        return Download(stem + _ENDINGS[kind], files.FILES[kind](result, link))
    if (view := resolved.views.get(open_view(resolved))) is None:
        return Download("rows.csv", files.FILES["rows"](result, link))
    sheet = result.panel(view).sheet or Grid([], [])
    return Download(f"{view.name}.csv", files.as_csv(sheet.columns, sheet.rows, link))


def download(kind: str, resolved: ResolvedLink, visit: Visit) -> Download | EncodedFrame:
    """The file, or a frame that says why not yet or why not."""
    try:
        if len(raw := b64decode(visit.attachment or "")) > MOST_ATTACHED:
            raise InputError("file.too_large", most=MOST_ATTACHED // 2**20)
        work, details = (
            partial(_made, kind, visit.site, raw),
            (kind, visit.site, sha256(raw).digest()),
        )
        return computed(resolved, visit.executor, "download", work, *details, keep=False)
    except Pending as wait:
        return encode(waiting(wait, resolved))
    except Exception as error:
        return encode(failure(resolved, error_text(error, resolved.say)))
