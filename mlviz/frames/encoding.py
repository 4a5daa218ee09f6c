"""A frame as the JSON text that is cached and sent."""

import base64
import json
from dataclasses import dataclass
from typing import cast

import numpy as np

from mlviz.frames.schema import Frame, Parts, Status
from mlviz.runtime.cache import Flat


@dataclass(frozen=True)
class EncodedFrame(Flat):
    status: Status
    text: str

    def decoded(self) -> Frame:
        return cast(Frame, json.loads(self.text))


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


def to_json(value: object) -> str:
    return json.dumps(value, default=_typed_array, allow_nan=False, separators=(",", ":"))


def encode(parts: Parts) -> EncodedFrame:
    frame: Frame = {"status": "ready", "message": "", **parts}
    return EncodedFrame(frame["status"], to_json(frame))
