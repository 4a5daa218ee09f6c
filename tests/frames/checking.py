"""Holds a frame to its schema."""

from pydantic import TypeAdapter

from mlviz.frames.schema import Frame

_SCHEMA = TypeAdapter(Frame)


def checked(encoded):
    _SCHEMA.validate_json(encoded.text, strict=True, extra="forbid")
    frame = encoded.decoded()
    assert frame["status"] == encoded.status
    return frame
