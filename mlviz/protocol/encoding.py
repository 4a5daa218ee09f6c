"""A frame as the JSON text that is cached and sent, in chunks that other frames may share."""

import base64
import hashlib
import json
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, cast

import numpy as np

from mlviz.base.cache import Flat
from mlviz.figures.canvas import Figure, Trace
from mlviz.protocol.frames import Status
from mlviz.protocol.packing import packed

NAME_LENGTH = 8
_LEAST_CHUNK = 120
"""Characters. Shorter parts are joined, since each chunk's name is always sent."""


@dataclass(frozen=True)
class EncodedFrame(Flat):
    status: Status
    chunks: tuple[str, ...]
    """Each is a name made from its contents, and then a stretch of the JSON."""

    @property
    def text(self) -> str:
        return "".join(chunk[NAME_LENGTH:] for chunk in self.chunks)

    def decoded(self) -> dict[str, Any]:
        return cast(dict[str, Any], json.loads(self.text))

    def line(self, known: set[str]) -> str:
        """For a browser that has the `known` chunks, which then include this frame's."""
        sent = [c[:NAME_LENGTH] if c[:NAME_LENGTH] in known else c for c in self.chunks]
        known.update(chunk[:NAME_LENGTH] for chunk in self.chunks)
        return "\t".join(sent)


def _typed_array(value: object) -> object:
    """Plotly's compact form of an array, which also carries NaN."""
    if isinstance(value, np.generic):
        return value.item()
    if not isinstance(value, np.ndarray):
        raise TypeError(f"cannot send a {type(value).__name__}")
    if not value.size:
        return []
    array = value if value.dtype in (np.uint8, np.uint16) else value.astype("<f8")
    return {
        "dtype": array.dtype.str[1:],
        "shape": ",".join(map(str, array.shape)),
        "bdata": base64.b64encode(array.tobytes()).decode(),
    }


to_json = json.JSONEncoder(default=_typed_array, allow_nan=False, separators=(",", ":")).encode


def _listed(items: Iterable[Iterable[str]]) -> Iterator[str]:
    yield "["
    for i, item in enumerate(items):
        yield "," * bool(i)
        yield from item
    yield "]"


def _trace(trace: Trace) -> tuple[str, str]:
    """Its style, which seldom changes, and then its places."""
    places = {key: trace[key] for key in "xyz" if key in trace}
    style = to_json({key: value for key, value in trace.items() if key not in places})
    return (f"{style[:-1]},", to_json(places)[1:]) if places else (style, "")


def _figure(figure: Figure) -> Iterator[str]:
    yield '{"data":'
    yield from _listed(map(_trace, packed(figure)["data"]))
    yield f',"layout":{to_json(figure["layout"])}}}'


def _stretches(frame: Mapping[str, Any]) -> Iterator[str]:
    """The JSON, cut between the things that change apart: keys, controls and traces."""
    for i, (key, value) in enumerate(frame.items()):
        yield f'{"," if i else "{"}"{key}":'
        if key == "figures":
            yield from _listed(map(_figure, frame["figures"]))
        elif key == "controls":
            yield from _listed([to_json(control)] for control in frame["controls"])
        else:
            yield to_json(value)
    yield "}"


def _named(text: str) -> str:
    name = base64.b64encode(hashlib.sha1(text.encode(), usedforsecurity=False).digest()[:6])
    return name.decode() + text


def encode(*parts: Mapping[str, object]) -> EncodedFrame:
    """The parts of one frame. A later one's keys replace those of an earlier."""
    frame: dict[str, Any] = {"status": "ready", "message": ""}
    for part in parts:
        frame.update(part)
    texts, short = [], ""
    for stretch in _stretches(frame):
        if len(stretch) < _LEAST_CHUNK:
            short += stretch
        else:  # a changed number nearby must not rename a long stretch
            texts += [short, stretch] if len(short) > 1 else [short + stretch]
            short = ""
    return EncodedFrame(frame["status"], tuple(map(_named, [*texts, short])))
