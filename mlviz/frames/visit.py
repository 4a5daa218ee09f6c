"""What a frame depends on besides its link."""

from dataclasses import dataclass

from mlviz.data.files.upload import Upload
from mlviz.engine.keys import Query
from mlviz.engine.resolved import ResolvedLink
from mlviz.frames import jobs
from mlviz.runtime.executor import Executor


@dataclass(frozen=True)
class Visit:
    """It holds the visitor's file, so nothing may keep it past one request."""

    executor: Executor
    upload: Upload | None
    lang: str
    """For a link that names none."""
    site: str
    """The app's public address."""
    attachment: str | None = None
    """As in a `FrameRequest`."""

    def read(self, page: str, query: Query, most_rows: int | None = None) -> ResolvedLink:
        return jobs.read(page, query, self.lang, self.upload, self.executor, most_rows)
