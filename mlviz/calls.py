"""A call written down once, to be run by the app and printed in an exported script."""

import inspect
import re
from collections import defaultdict
from collections.abc import Callable
from importlib import import_module
from pkgutil import resolve_name
from typing import Any

_ALIASES = {"np": "numpy", "pd": "pandas", "plt": "matplotlib.pyplot"}
_WIDTH = 80
_TEXTBOOK = "mlviz.textbook."
PIPELINE = "sklearn.pipeline.make_pipeline"


class Call:
    """`Call("sklearn.svm.SVC", C=1)`, or a function of ours, which a script then copies."""

    def __init__(self, target: str | Callable[..., Any], /, *args: Any, **kwargs: Any) -> None:
        self.target = target
        self.args = args
        self.kwargs = kwargs

    def run(self) -> Any:
        target = self.target
        function = target if callable(target) else resolve_name(":".join(target.rsplit(".", 1)))
        return function(*map(_run, self.args), **{k: _run(v) for k, v in self.kwargs.items()})


def _run(value: Any) -> Any:
    if isinstance(value, Call):
        return value.run()
    return type(value)(map(_run, value)) if isinstance(value, list | tuple) else value


def pipeline(*steps: Call) -> Call:
    """The steps in a row, as one flat pipeline."""
    flat = [part for step in steps for part in (step.args if step.target == PIPELINE else [step])]
    return flat[0] if len(flat) == 1 else Call(PIPELINE, *flat)


class Name(str):
    """A variable of the script, printed without quotes."""

    def __repr__(self) -> str:
        return str(self)


class Script:
    """Collects lines of Python, and the imports and definitions that they need."""

    def __init__(self) -> None:
        self._imports: dict[str, set[str]] = defaultdict(set)
        self._modules: set[str] = set()
        self._definitions: dict[str, None] = {}
        self._files: dict[str, None] = {}
        self._lines: list[str] = []

    def add(self, *lines: str) -> None:
        self._lines += lines

    @property
    def draws(self) -> bool:
        return any(line.startswith("plt.") for line in self._lines)

    def use(self, target: str | Callable[..., Any]) -> str:
        """Import a library's name or copy in our own definition; return what to call it."""
        if not isinstance(target, str):
            if target.__module__.startswith(_TEXTBOOK):
                self._copy_file(target.__module__)
            else:
                self._copy(target)
            return target.__name__
        module, _, name = target.rpartition(".")
        self._imports[module].add(name)
        return name

    def _copy_file(self, module: str) -> None:
        """A textbook file goes in whole, after the textbook files that it imports."""
        source = inspect.getsource(import_module(module))
        sibling = re.compile(rf"^from ({_TEXTBOOK}\w+) import (\([^)]*\)|.*)\n", re.MULTILINE)
        for needed, _ in sibling.findall(source):
            self._copy_file(needed)
        name = module.removeprefix(_TEXTBOOK)
        self._files[f"# ---- {name}.py ----\n{sibling.sub('', source)}"] = None

    def _copy(self, function: Callable[..., Any]) -> None:
        source = inspect.getsource(function)
        self._definitions[source] = None
        for name, value in vars(import_module(function.__module__)).items():
            used = re.search(rf"(?<![\w.]){name}[(\[]|[:,] {name}\b", source)
            if inspect.ismodule(value) and name not in _ALIASES and f"{name}." in source:
                self._modules.add(name)
            elif used and callable(value) and value is not function:
                ours = value.__module__.startswith("mlviz")
                self.use(value if ours else f"{value.__module__.lstrip('_')}.{name}")

    def assign(self, names: str, value: Any) -> None:
        self.add(f"{names} = {self.source(value, used=len(names) + 3)}")

    def source(self, value: Any, indent: int = 0, used: int = 0) -> str:
        """Python for a value, on one line where that fits."""
        if isinstance(value, Call):
            start, end = self.use(value.target) + "(", ")"
            parts = [self.source(arg, indent + 4) for arg in value.args]
            parts += [f"{k}={self.source(v, indent + 4, len(k))}" for k, v in value.kwargs.items()]
        elif isinstance(value, list | tuple):
            start, end = "[]" if isinstance(value, list) else "()"
            parts = [self.source(item, indent + 4) for item in value]
        elif isinstance(value, dict):
            start, end = "{}"
            parts = [f"{key!r}: {self.source(item, indent + 4)}" for key, item in value.items()]
        else:
            return self.use(value) if inspect.isfunction(value) else repr(value)
        inside = ", ".join(parts) + ("," if isinstance(value, tuple) and len(value) == 1 else "")
        margin = " " * indent
        if "\n" not in inside and indent + used + len(start + inside) < _WIDTH:
            return start + inside + end
        if "\n" not in inside and indent + len(inside) < _WIDTH:
            return f"{start}\n{margin}    {inside}\n{margin}{end}"
        return start + "".join(f"\n{margin}    {part}," for part in parts) + f"\n{margin}{end}"

    def text(self, heading: str) -> str:
        body = "\n\n".join([*self._definitions, "\n".join(self._lines).strip()])
        imports = [f"import {module}" for module in sorted(self._modules)]
        imports += [
            f"import {module} as {alias}"
            for alias, module in _ALIASES.items()
            if re.search(rf"\b{alias}\.", body)
        ]
        imports += [
            f"from {module} import {', '.join(sorted(names))}"
            for module, names in sorted(self._imports.items())
        ]
        return "\n\n".join([heading, *self._files, "\n".join(imports), body]) + "\n"
