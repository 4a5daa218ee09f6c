"""What a frame depends on besides its link."""

from collections.abc import Callable
from dataclasses import dataclass

from mlviz.data.upload import Upload
from mlviz.engine.keys import Query
from mlviz.engine.resolved import ResolvedLink
from mlviz.protocol.encoding import EncodedFrame
from mlviz.screens.jobs import HERE, Runner
from mlviz.text.words import Words


@dataclass(frozen=True)
class Visit:
    """It holds the visitor's file, so nothing may keep it past one request."""

    runner: Runner = HERE
    upload: Upload | None = None
    lang: str = "en"
    """For a link that names none."""
    site: str = ""
    """The app's public address."""
    attachment: str | None = None
    """As in a `Request`."""

    @property
    def say(self) -> Words:
        return Words(self.lang)

    def read(self, page: str, query: Query, most_rows: int | None = None) -> ResolvedLink:
        return self.runner.read(page, query, self.lang, self.upload, most_rows)


FrameBuilder = Callable[[Query, Visit], EncodedFrame]
