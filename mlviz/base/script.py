"""An exported script: lines of Python, with the imports and definitions that they need."""

import ast
import inspect
from collections import defaultdict
from collections.abc import Callable
from importlib import import_module

from mlviz.base.calls import Call, Name, Target

_ALIASES = {"np": "numpy", "pd": "pandas", "plt": "matplotlib.pyplot"}
_WIDTH = 96
_TEXTBOOK = "mlviz.textbook."


def _free_names(source: str) -> set[str]:
    """The names that the code reads and never binds."""
    nodes = list(ast.walk(ast.parse(source)))
    names = [node for node in nodes if isinstance(node, ast.Name)]
    bound = {name.id for name in names if not isinstance(name.ctx, ast.Load)}
    bound |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    return {name.id for name in names} - bound


class Script:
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

    def use(self, target: Target) -> str:
        """Import a library's name or copy in our own definition; return what to call it."""
        if not isinstance(target, str):
            if target.__module__.startswith(_TEXTBOOK):
                self._copy_file(target.__module__)
            else:
                self._copy(target)
            return target.__name__
        module, _, name = target.rpartition(".")
        if module in _ALIASES:
            return target
        self._imports[module].add(name)
        return name

    def _copy_file(self, module: str) -> None:
        """A textbook file goes in whole, after the textbook files that it imports."""
        source = inspect.getsource(import_module(module))
        lines = source.splitlines(keepends=True)
        for node in ast.parse(source).body:
            if isinstance(node, ast.ImportFrom) and str(node.module).startswith(_TEXTBOOK):
                self._copy_file(str(node.module))
                for number in range(node.lineno - 1, node.end_lineno or 0):
                    lines[number] = ""
        self._files[f"# ---- {module.removeprefix(_TEXTBOOK)}.py ----\n{''.join(lines)}"] = None

    def _copy(self, function: Callable[..., object]) -> None:
        """A function goes in with the modules, functions and constants that it uses."""
        source = inspect.getsource(function)
        if source in self._definitions:
            return
        self._definitions[source] = None
        used, module = _free_names(source), import_module(function.__module__)
        origins = {
            alias.name: str(node.module)
            for node in ast.parse(inspect.getsource(module)).body
            if isinstance(node, ast.ImportFrom)
            for alias in node.names
        }
        for name, value in vars(module).items():
            if name not in used or name in _ALIASES:
                continue
            if not origins.get(name, "mlviz").startswith("mlviz"):
                self.use(f"{origins[name]}.{name}")
            elif inspect.ismodule(value):
                self._modules.add(name)
            elif inspect.isfunction(value) or inspect.isclass(value):
                self.use(value)
            else:
                self._definitions[f"{name} = {value!r}\n"] = None

    def assign(self, names: str, value: object) -> None:
        self.add(f"{names} = {self.source(value, used=len(names) + 3)}")

    def source(self, value: object, indent: int = 0, used: int = 0) -> str:
        """Python for a value, on one line where that fits."""
        if isinstance(value, Name) and isinstance(value.value, Call):
            self.assign(value.source, value.value)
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
        used = _free_names(body)
        imports = [f"import {module}" for module in sorted(self._modules)]
        imports += [
            f"import {module} as {alias}" for alias, module in _ALIASES.items() if alias in used
        ]
        imports += [
            f"from {module} import {', '.join(sorted(names))}"
            for module, names in sorted(self._imports.items())
        ]
        return "\n\n".join([heading, *self._files, "\n".join(imports), body]) + "\n"
