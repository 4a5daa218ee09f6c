"""Writes the protocol's types for the JavaScript's type checker. `make lint` runs it."""

import json
from pathlib import Path
from types import NoneType, UnionType
from typing import Literal, Union, get_args, get_origin

from typing_extensions import get_type_hints, is_typeddict

from mlviz.protocol import frames, messages, specs
from mlviz.views import network

FILE = Path(__file__).parent.parent / "mlviz" / "web" / "schema.d.ts"
_PLAIN = {str: "string", int: "number", float: "number", bool: "boolean", NoneType: "null"}
_RENAMED = {"Request": "SessionRequest"}
"""Names that the browser has taken."""


def _written(hint: object) -> str:
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Literal:
        return " | ".join(map(json.dumps, arguments))
    parts = list(map(_written, arguments))
    if origin in (Union, UnionType):
        return " | ".join(parts)
    if origin is list:
        return f"Array<{parts[0]}>"
    if origin is tuple:
        return f"[{', '.join(parts)}]"
    if origin is dict:
        return f"Record<{', '.join(parts)}>"
    assert isinstance(hint, type)
    return hint.__name__ if is_typeddict(hint) else _PLAIN.get(hint, "any")


def declarations() -> str:
    lines = [
        f"type {name} = {' & '.join(part.__name__ for part in parts)};"
        for name, parts in frames.KINDS.items()
    ]
    for name, kind in {**vars(network), **vars(specs), **vars(frames), **vars(messages)}.items():
        if is_typeddict(kind) and not name.startswith("_"):
            lines.append(f"interface {_RENAMED.get(name, name)} {{")
            for key, hint in get_type_hints(kind).items():
                optional = "?" if key in kind.__optional_keys__ else ""
                lines.append(f"  {key}{optional}: {_written(hint)};")
            lines.append("}")
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    FILE.write_text(declarations(), encoding="utf-8", newline="\n")
