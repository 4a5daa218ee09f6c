"""Everything that decides a result, as one hashable value."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from mlviz.base.params import Value


class Settings(Mapping[str, Value]):
    """Link keys with their parsed values. Keys that do not apply are absent."""

    def __init__(self, values: Mapping[str, Value] | None = None, /, **more: Value) -> None:
        self._values = {**(values or {}), **more}

    def __getitem__(self, key: str) -> Value:
        return self._values[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __hash__(self) -> int:
        return hash(frozenset(self._values.items()))

    def __repr__(self) -> str:
        return f"Settings({self._values})"

    def pick(self, *keys: str) -> dict[str, Value]:
        """Those of the keys that apply, ready to pass as keyword arguments."""
        return {key: self[key] for key in keys if key in self}

    def seeded(self) -> dict[str, int]:
        """The model's seed as a keyword argument, if it applies."""
        return {"random_state": self["model_seed"]} if "model_seed" in self else {}

    def without(self, *keys: str) -> "Settings":
        return Settings({key: value for key, value in self.items() if key not in keys})


@dataclass(frozen=True)
class Experiment:
    """A link's values, parted into those that change the fit and those that do not."""

    page: str
    settings: Settings
    """What is fitted."""
    view: Settings
    """How it is shown, language included. Never changes a fit."""
