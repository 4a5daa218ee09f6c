"""A visitor's file, which arrives in parts and is kept in memory under a secret ID."""

from base64 import b64decode, b64encode
from dataclasses import dataclass, field, replace

from mlviz.base.cache import CACHE
from mlviz.base.errors import InputError
from mlviz.data.upload import MOST_BYTES, Upload
from mlviz.protocol.messages import FilePart, Receipt
from mlviz.screens.visit import Visit
from mlviz.text.words import Message

_RECALLED = 2**19
"""Bytes in each part that goes back to the browser. Frames wait behind one."""
_LONGEST_NAME = 200


@dataclass
class Holding:
    size: int
    arrived: bytearray = field(default_factory=bytearray, repr=False)
    upload: Upload | None = None
    """Once it is whole."""


class Files:
    """The files that a session can reach. A server's are shared, and have a budget."""

    def __init__(self) -> None:
        self.holdings: dict[str, Holding] = {}

    def find(self, id: str | None) -> Holding | None:
        return self.holdings.get(id or "")

    def admit(self, id: str, size: int, replaces: str | None) -> Holding | Message:
        """Room for a new file, or why there is none."""
        return self.holdings.setdefault(id, Holding(size))

    def erase(self, id: str | None) -> None:
        """With all that was computed from it."""
        if (holding := self.holdings.pop(id or "", None)) and holding.upload:
            CACHE.forget(holding.upload.cache.owner)


def _unreadable(upload: Upload, page: str, visit: Visit) -> Message | None:
    """As far as can be told without a worker."""
    reader = "rules" if page == "rules" else "clustering"
    resolved = replace(visit, upload=upload).read(reader, [("data", "file")])
    refusal = resolved.refusal
    return refusal.message if resolved.loaded is None and isinstance(refusal, InputError) else None


def receive(files: Files, part: FilePart, last: str | None, page: str, visit: Visit) -> Receipt:
    """Adds a part to its file. A file that is refused leaves the `last` one in use."""
    id, size = part["id"], part["size"]

    def refused(why: Message) -> Receipt:
        files.erase(id)
        return {"id": id, "digest": None, "received": 0, "refusal": visit.say.message(why)}

    if not 0 <= size <= MOST_BYTES:
        return refused(Message("file.too_large", most=MOST_BYTES // 2**20))
    if isinstance(holding := files.find(id) or files.admit(id, size, last), Message):
        return refused(holding)
    if not holding.upload:
        if part["at"] == len(holding.arrived):
            holding.arrived += b64decode(part["content"])[: holding.size - part["at"]]
        if len(holding.arrived) < holding.size:
            return {"id": id, "digest": None, "received": len(holding.arrived)}
        upload = Upload(part["name"][-_LONGEST_NAME:], bytes(holding.arrived), visit.lang)
        holding.arrived.clear()
        if visit.upload and (why := _unreadable(upload, page, visit)):
            return refused(Message("file.kept_the_last" if size else "file.still_in_use", why=why))
        holding.upload = upload
    if last != id:
        files.erase(last)
    return {"id": id, "digest": holding.upload.digest[:12], "received": holding.size}


def recalled(id: str, upload: Upload, at: int) -> FilePart:
    content = b64encode(upload.raw[at : at + _RECALLED]).decode()
    return {"id": id, "name": upload.name, "size": len(upload.raw), "at": at, "content": content}
