"""Runs the work behind a frame, and says how it went: done, waiting or failed."""

import logging
import traceback
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import partial
from typing import Generic, TypeAlias, TypeVar

from mlviz.base.cache import Compartment
from mlviz.base.errors import InputError, Interrupted, Stopped
from mlviz.base.executor import Executor, Pending
from mlviz.base.quiet import quiet
from mlviz.data.upload import Upload
from mlviz.engine import links
from mlviz.engine.keys import Query
from mlviz.engine.resolved import ResolvedLink
from mlviz.protocol.encoding import EncodedFrame
from mlviz.text.words import Message

T = TypeVar("T")

Work = Callable[[ResolvedLink, Executor], T]
"""It may be pickled for a worker, so it must not hold a resolved link."""

_log = logging.getLogger("mlviz")


@dataclass(frozen=True)
class Done(Generic[T]):
    value: T


@dataclass(frozen=True)
class Waiting:
    progress: Pending


@dataclass(frozen=True)
class Failed:
    why: Message
    retry: bool = False
    """The cause was of the moment, so asking again may work."""


Outcome: TypeAlias = Done[T] | Waiting | Failed


def attempt(work: Callable[[], T]) -> Done[T] | Failed:
    """Only an interruption is raised. Anything but bad input is our fault, and is logged."""
    try:
        return Done(work())
    except Interrupted:
        raise
    except InputError as error:
        return Failed(error.message)
    except Exception as error:
        # The exception's own text may quote a visitor's data, so only its type and place are kept.
        place = "".join(traceback.format_tb(error.__traceback__))
        _log.error("%s\n%s", type(error).__name__, place)
        return Failed(Message("ui.our_fault"))


def outcome_of(work: Callable[[], T]) -> Outcome[T]:
    try:
        return attempt(work)
    except Pending as progress:
        return Waiting(progress.with_traceback(None))
    except Stopped as error:
        return Failed(error.message, retry=True)


def is_finished(value: object) -> bool:
    return not (isinstance(value, EncodedFrame) and value.status == "pending")


@dataclass(frozen=True)
class Job(Generic[T]):
    resolved: ResolvedLink
    part: str
    work: Work[T]
    details: tuple[Hashable, ...]
    keep: bool
    """Whether its value is cached."""

    @property
    def upload(self) -> Upload | None:
        """A pinned run may come from the visitor's file, even when this one does not."""
        resolved = self.resolved
        return resolved.offered if resolved.upload or resolved.controls["pin"].value else None

    @property
    def cache(self) -> Compartment:
        return self.upload.cache.results if self.upload else self.resolved.cache

    @property
    def key(self) -> Hashable:
        resolved = self.resolved
        asked = resolved.task.page, *resolved.asked, resolved.say.lang, resolved.most_rows
        obstacles = tuple(each.key for each in resolved.notices if each.key.startswith("worker."))
        return self.part, self.details, asked, obstacles

    def cached(self, compute: Callable[[], T]) -> T:
        return self.cache.remember(self.key, compute, is_finished) if self.keep else compute()


class Runner(Executor):
    """Reads links and does their work in this thread. A server has one that takes turns."""

    @quiet()
    def read(
        self, page: str, query: Query, lang: str, upload: Upload | None, most_rows: int | None
    ) -> ResolvedLink:
        return links.read(page, query, lang, upload, most_rows)

    def value_of(self, job: Job[T]) -> T:
        return job.cached(partial(job.work, job.resolved, self))

    def compute(
        self,
        resolved: ResolvedLink,
        part: str,
        work: Work[T],
        *details: Hashable,
        keep: bool = True,
    ) -> Outcome[T]:
        """The value of `work`, cached under `part` and `details`."""
        return outcome_of(partial(self.value_of, Job(resolved, part, work, details, keep)))


HERE = Runner()
