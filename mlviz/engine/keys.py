"""Reading a query key by key. Every page's link goes through here."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from mlviz.base.errors import InputError
from mlviz.base.experiment import Settings
from mlviz.base.params import Defaulted, Param, Value
from mlviz.text.words import Message

Query = Sequence[tuple[str, str]]
"""The (key, text) pairs after a link's question mark."""
Group = Literal["data", "algorithm", "scoring", "view", "panel", "page", "pane", "screen"]
"""What a key belongs to: "view" is the main figure, and "panel" one of the views beside it."""


@dataclass(frozen=True)
class Control:
    """A setting that applies, fitted to the data, with the value in use."""

    param: Param
    value: Value
    group: Group


def settings_of(controls: Mapping[str, Control], *groups: Group) -> Settings:
    return Settings({key: each.value for key, each in controls.items() if each.group in groups})


class KeyReader:
    """A bad value takes its default, and is listed in `rejected`."""

    def __init__(self, query: Query) -> None:
        self.texts: dict[str, list[str]] = {}
        for key, text in query:
            self.texts.setdefault(key, []).append(text)
        self.values: dict[str, Value] = {}
        self.controls: dict[str, Control] = {}
        self.rejected: dict[str, Message] = {}
        self.guesses: list[Message] = []

    def _took_default(self, key: str) -> bool:
        return key not in self.texts or key in self.rejected

    def take(self, group: Group, params: Iterable[Param], data: object = None) -> None:
        """Read the keys that apply, given the data and the keys that were read before."""
        values, texts = self.values, self.texts
        for declared in params:
            if declared.key in values or (declared.when and not declared.when(values)):
                continue
            if not (param := declared.adapted(data, values)).applies:
                continue
            values[param.key] = param.default
            if param.key in texts:
                try:
                    values[param.key] = param.read(texts[param.key])
                except InputError as error:
                    self.rejected[param.key] = error.message
            if isinstance(param, Defaulted) and self._took_default(param.of):
                values[param.key] = True
            if param.guessed and self._took_default(param.key):
                self.guesses.append(param.guessed)
            self.controls[param.key] = Control(param, values[param.key], group)
