"""A call written down once, to be run by the app and printed in an exported script."""

from collections.abc import Callable
from dataclasses import dataclass
from pkgutil import resolve_name
from typing import Any, TypeAlias

from mlviz.base.params import Value

PIPELINE = "sklearn.pipeline.make_pipeline"
Target: TypeAlias = str | Callable[..., object]
"""A library's dotted name, which a script imports, or a function of ours, which it copies."""


@dataclass(frozen=True)
class Name:
    """An argument that a script prints as an expression, and the app replaces with `value`.

    If that is a `Call`, the script first assigns it to this name.
    """

    source: str
    value: object = None

    def __repr__(self) -> str:
        return self.source


class Call:
    """For example, `Call("sklearn.svm.SVC", C=1)`."""

    def __init__(self, target: Target, /, *args: Value, **kwargs: Value) -> None:
        self.target = target
        self.args = args
        self.kwargs = kwargs

    def run(self) -> Any:
        target = self.target
        function = target if callable(target) else resolve_name(":".join(target.rsplit(".", 1)))
        return function(*map(_run, self.args), **{k: _run(v) for k, v in self.kwargs.items()})


def _run(value: object) -> object:
    if isinstance(value, Call):
        return value.run()
    if isinstance(value, Name):
        return _run(value.value)
    return type(value)(map(_run, value)) if isinstance(value, list | tuple) else value


def pipeline(*steps: Call) -> Call:
    """The steps in a row, as one flat pipeline."""
    flat = [part for step in steps for part in (step.args if step.target == PIPELINE else [step])]
    return flat[0] if len(flat) == 1 else Call(PIPELINE, *flat)
