"""The visitors' files on a shared server: which are let in, and when they are let go."""

import threading
import time
import weakref
from collections.abc import Callable
from dataclasses import dataclass, field

from mlviz.base import memory
from mlviz.base.cache import CACHE
from mlviz.data.upload import Upload
from mlviz.screens.own_file import Files, Holding
from mlviz.server import pool
from mlviz.text.words import Message


@dataclass
class _Held(Holding):
    visitors: set[str] = field(default_factory=set)
    """Those who use it. A reloaded page or a copied tab is another visitor."""
    seen: float = field(default_factory=time.monotonic)


class Uploads:
    def __init__(self, is_connected: Callable[[str], bool], grace_seconds: float) -> None:
        self._is_connected, self._grace_seconds = is_connected, grace_seconds
        self._lock = threading.RLock()
        self._held: dict[str, _Held] = {}
        self._erased: weakref.WeakSet[Upload] = weakref.WeakSet()
        self._untidy = False

    @property
    def bytes_in_memory(self) -> int:
        """With those of erased files that something still refers to."""
        with self._lock:
            return self._reserved() + sum(len(upload.raw) for upload in self._erased)

    def _reserved(self) -> int:
        return sum(held.size for held in self._held.values())

    def _settle(self) -> None:
        CACHE.reserved = self._reserved()
        CACHE.shrink()

    def _room(self, replaces: str | None) -> int:
        """A file may take half of what is left, so that large ones never shut out small ones."""
        replaced = self._held[replaces].size if replaces in self._held else 0
        return max(replaced, (memory.for_uploads() - self._reserved() + replaced) // 2)

    def _is_used(self, held: _Held) -> bool:
        return any(map(self._is_connected, held.visitors))

    def find(self, id: str | None, visitor: str) -> Holding | None:
        with self._lock:
            if held := self._held.get(id or ""):
                held.visitors.add(visitor)
            return held

    def admit(self, id: str, size: int, replaces: str | None, visitor: str) -> Holding | Message:
        """A visitor keeps one file and sends one. Those of visitors who have left give way."""
        with self._lock:
            for other, held in sorted(self._held.items(), key=lambda each: each[1].seen):
                if other != replaces:
                    held.visitors.discard(visitor)
                    needed = size > self._room(replaces) and not self._is_used(held)
                    if needed or not held.visitors:
                        self.erase(other)
            if size > (room := self._room(replaces)):
                return Message("file.no_room", size=f"{room * 100 // memory.MEGABYTE / 100:g}")
            self._held[id] = _Held(size, visitors={visitor})
            self._settle()
            return self._held[id]

    def erase(self, id: str | None) -> None:
        with self._lock:
            held = self._held.pop(id or "", None)
            if held and held.upload:
                self._erased.add(held.upload)
                self._untidy = True
                pool.forget(held.upload.cache.owner)
                CACHE.forget(held.upload.cache.owner)
            self._settle()

    def tidy(self) -> None:
        """Erases the files of visitors who have left, and gives their memory back."""
        with self._lock:
            for id in list(self._held):
                if self._is_used(self._held[id]):
                    self._held[id].seen = time.monotonic()
                elif time.monotonic() - self._held[id].seen > self._grace_seconds:
                    self.erase(id)
            # One that lives on is still being worked on, and is looked at again next time.
            untidy, self._untidy = self._untidy, bool(self._erased)
        if untidy:
            memory.give_back()
            CACHE.shrink()

    def keep_tidy(self) -> None:
        def forever() -> None:
            while True:
                time.sleep(1)
                self.tidy()

        threading.Thread(target=forever, name="mlviz uploads", daemon=True).start()


class VisitorFiles(Files):
    """One visitor's way into the server's files."""

    def __init__(self, visitor: str, uploads: Uploads) -> None:
        self._visitor, self._uploads = visitor, uploads

    def find(self, id: str | None) -> Holding | None:
        return self._uploads.find(id, self._visitor)

    def admit(self, id: str, size: int, replaces: str | None) -> Holding | Message:
        return self._uploads.admit(id, size, replaces, self._visitor)

    def erase(self, id: str | None) -> None:
        self._uploads.erase(id)
