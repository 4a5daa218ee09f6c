"""The file behind a download button, made when it is pressed."""

import mimetypes
import zlib
from base64 import b64decode, b64encode
from functools import partial
from hashlib import sha256
from urllib.parse import urljoin

from mlviz.base import cost
from mlviz.base.executor import Executor
from mlviz.data.upload import Upload
from mlviz.engine.keys import Query
from mlviz.engine.resolved import ResolvedLink
from mlviz.engine.result import Result
from mlviz.export import files
from mlviz.export.pages import figure_page
from mlviz.export.predictions import predictions
from mlviz.export.report import Kept, report
from mlviz.protocol.encoding import EncodedFrame, encode
from mlviz.protocol.frames import DownloadFrame
from mlviz.screens.building import standing
from mlviz.screens.jobs import Done, Failed
from mlviz.screens.parts.project import MOST_ATTACHED
from mlviz.screens.views import open_view
from mlviz.screens.visit import Visit
from mlviz.text.words import Message
from mlviz.views.panel import Grid

_ENDINGS = {"script": ".py", "notebook": ".ipynb", "metrics": "_metrics.csv"}


def file_frame(name: str, content: bytes, news: str = "") -> EncodedFrame:
    mime = mimetypes.guess_type(name)[0] or "application/json"
    packed = b64encode(zlib.compress(content, 3)).decode()
    frame: DownloadFrame = {
        "download": {"name": name, "mime": mime, "content": packed},
        "message": news,
    }
    return encode(frame)


def _made(
    kind: str, site: str, raw: bytes, resolved: ResolvedLink, executor: Executor
) -> EncodedFrame:
    cost.expect(kind in ("html", "report"))  # plotly.js is large
    result, link = Result(resolved, executor), urljoin(site, resolved.link)
    if kind == "report":
        return file_frame("report.html", report(result, Kept.read(raw), site).encode())
    if kind == "predictions":
        found = predictions(result, Upload("", raw, resolved.say.lang))
        content = files.table_csv(found.as_written(), link)
        return file_frame("predictions.csv", content, " ".join(found.notices))
    stem = f"{resolved.task.page}_{resolved.algorithm.name}"
    if kind == "html":
        hidden = raw.decode(errors="replace").splitlines()
        return file_frame(f"{stem}.html", figure_page(result, link, hidden).encode())
    if kind in _ENDINGS:
        return file_frame(stem + _ENDINGS[kind], files.FILES[kind](result, link))
    if (view := resolved.views.get(open_view(resolved))) is None:
        return file_frame("rows.csv", files.FILES["rows"](result, link))
    sheet = result.panel(view).sheet or Grid([], [])
    return file_frame(f"{view.name}.csv", files.as_csv(sheet.columns, sheet.rows, link))


def download(page: str, query: Query, visit: Visit) -> EncodedFrame:
    """The file, or why not yet or why not."""
    resolved = visit.read(page, [pair for pair in query if pair[0] != "download"])
    kind, raw = dict(query).get("download", "").partition(".")[0], b64decode(visit.attachment or "")
    if len(raw) > MOST_ATTACHED:
        why = Message("file.too_large", most=MOST_ATTACHED // 2**20)
        return encode(standing(Failed(why), resolved))
    work, details = partial(_made, kind, visit.site, raw), (kind, visit.site, sha256(raw).digest())
    outcome = visit.runner.compute(resolved, "download", work, *details, keep=False)
    return outcome.value if isinstance(outcome, Done) else encode(standing(outcome, resolved))
