"""Holds a frame to the types of its kind."""

import json

from pydantic import TypeAdapter
from typing_extensions import get_type_hints

from mlviz.protocol.frames import KINDS

_TYPES = {
    kind: [(TypeAdapter(part), get_type_hints(part).keys()) for part in parts]
    for kind, parts in KINDS.items()
}


def checked(encoded):
    frame = encoded.decoded()
    kind = "ViewFrame" if "view" in frame else "StageFrame" if "views" in frame else "CompareFrame"
    for adapter, keys in _TYPES[kind]:
        own = json.dumps({key: frame[key] for key in keys if key in frame})
        adapter.validate_json(own, strict=True, extra="forbid")
    assert not frame.keys() - {key for _, keys in _TYPES[kind] for key in keys}
    assert frame["status"] == encoded.status
    return frame
