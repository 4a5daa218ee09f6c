"""The kinds of setting. Each reads, checks and writes its own part of a link."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from typing import Any, Self, TypeAlias
from urllib.parse import urlencode

from mlviz.base.errors import InputError
from mlviz.text.words import Message

Value: TypeAlias = Any
"""What a link key holds. Its `Param` has checked it, so the type follows from the key."""
Values: TypeAlias = Mapping[str, Value]


def spell(value: object) -> str:
    """A value as a link spells it."""
    if value is None or isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        return repr(float(value)).removesuffix(".0").replace("e+", "e").replace("e-0", "e-")
    return str(value)


def query_of(values: Values) -> str:
    """The query that sets these keys. An empty text removes its key."""
    return urlencode({key: spell(value) for key, value in values.items()})


@dataclass(frozen=True)
class Param:
    """One key of a link. Its words are `<key>.label` and `<key>.help`."""

    key: str
    """Its name in a link: the library's own, where there is one."""
    default: Value
    """Its value when the link leaves it out."""
    _: KW_ONLY
    main: bool = False
    """Shown at first sight, not folded away."""
    when: Callable[[Values], bool] | None = None
    """Whether it has any effect, given the settings declared before it."""
    adapt: Callable[[Any, Values], Values] | None = None
    """(data, earlier settings) -> the fields to replace, such as a default that suits the data."""
    per_data: bool = False
    """A value chosen for one data set means nothing for the next, so the page drops it."""
    per_model: bool = False
    """The page drops its value when another algorithm is chosen."""
    private: bool = False
    """Its values are cells of the data. A link to a file omits it unless it was chosen."""
    ours: bool = False
    """No library has this name for it, so its control shows only the label."""
    has_control: bool = True
    """False for a key that the page sets by other means."""
    applies: bool = True
    """`adapt` sets it to False for data on which the key has no effect."""
    guessed: Message | None = None
    """Says that the default is a guess about a visitor's file, unless the link gives a value."""

    def adapted(self, data: object, settings: Values) -> Self:
        return replace(self, **self.adapt(data, settings)) if self.adapt else self

    def read(self, texts: Sequence[str]) -> Value:
        if len(set(texts)) > 1:
            raise InputError("link.repeated", key=self.key, values=", ".join(texts))
        return self.parse(texts[0])

    def parse(self, text: str) -> Value:
        raise NotImplementedError

    def write(self, value: Value) -> list[str]:
        return [spell(value)]


@dataclass(frozen=True)
class Float(Param):
    """A slider."""

    low: float
    high: float
    """A link must stay between `low` and `high`."""
    step: float = 0.1
    """The slider's step; in powers of ten on a log scale. A link may fall between steps."""
    _: KW_ONLY
    log: bool = False
    """The slider has a log scale."""
    window: tuple[float, float] | None = None
    """The part of the range that the slider spans, where the data make the rest useless."""
    unlimited: bool = False
    """Accepts `none`, one step past the slider's right end."""
    named: Mapping[str, float] = field(default_factory=dict)
    """Words that the library accepts in place of a number, with the number that each means."""

    def parse(self, text: str) -> Value:
        if self.unlimited and text == "none":
            return None
        if text in self.named:
            return text
        try:
            number = float(text)
        except ValueError:
            number = math.nan
        if not self.low <= number <= self.high:
            raise self.refusal(text)
        return number

    def refusal(self, text: str, key: str = "link.number") -> InputError:
        words = [*self.named, *(["none"] if self.unlimited else [])]
        also = "".join(f" / {word}" for word in words)
        return InputError(key, key=self.key, text=text, low=self.low, high=self.high, also=also)


@dataclass(frozen=True)
class Int(Float):
    """A slider of whole numbers."""

    step: float = 1

    def parse(self, text: str) -> Value:
        value = super().parse(text)
        if not isinstance(value, float):
            return value
        if not value.is_integer():
            raise self.refusal(text)
        return int(value)

    def refusal(self, text: str, key: str = "link.whole_number") -> InputError:
        return super().refusal(text, key)


@dataclass(frozen=True)
class Typed(Int):
    """A whole number that is typed, not dragged."""


@dataclass(frozen=True)
class Seed(Typed):
    """A random seed. It is never swept."""

    default: Value = 42
    low: float = 0
    high: float = 2**31 - 1
    ours: bool = field(default=True, kw_only=True)


@dataclass(frozen=True)
class Choice(Param):
    """Buttons or a list. Each option's word is `<key>.<option>`."""

    options: tuple[Value, ...] = ()
    _: KW_ONLY
    from_data: bool = False
    """The options are names in the data, not words of ours."""
    labels: tuple[str, ...] = ()
    """Ready-made labels, for options that a view draws from a fit."""

    def parse(self, text: str) -> Value:
        for option in self.options:
            if spell(option) == text:
                return option
        raise InputError("link.choice", key=self.key, text=text, options=listing(self.options))

    def write(self, value: Value) -> list[str]:
        """A default that is no option stands for "not chosen"."""
        return [] if value == "" and value not in self.options else [spell(value)]


@dataclass(frozen=True)
class Flag(Choice):
    """A switch."""

    options: tuple[Value, ...] = (False, True)


@dataclass(frozen=True, kw_only=True)
class Defaulted(Flag):
    """True if the key `of` took its default. A shared link spells that key out, and adds this."""

    of: str
    has_control: bool = False

    def write(self, value: Value) -> list[str]:
        return ["true"] if value else []


@dataclass(frozen=True)
class Text(Param):
    """Free text. A view that draws it as a list narrows it to a Choice."""

    longest: int = 200

    def parse(self, text: str) -> str:
        if len(text) > self.longest:
            raise InputError("link.too_long", key=self.key, most=self.longest)
        return text

    def write(self, value: str) -> list[str]:
        return [value] if value else []


@dataclass(frozen=True)
class Texts(Text):
    """A repeated key of free text."""

    def read(self, texts: Sequence[str]) -> tuple[str, ...]:
        return tuple(map(self.parse, texts))

    def write(self, value: Sequence[str]) -> list[str]:
        return list(value)


@dataclass(frozen=True, kw_only=True)
class Entry(Text):
    """A field that sets one value of a repeated key: the one that begins with `start`."""

    start: str
    label: str


@dataclass(frozen=True)
class Numbers(Param):
    """Numbers joined by underscores, which need no escaping in a URL."""

    def parse(self, text: str) -> tuple[float, ...]:
        try:
            numbers = tuple(map(float, text.split("_"))) if text else ()
        except ValueError:
            raise InputError("link.numbers", key=self.key) from None
        if not all(math.isfinite(number) and abs(number) < 1e12 for number in numbers):
            raise InputError("link.numbers", key=self.key)
        return numbers

    def write(self, value: tuple[float, ...]) -> list[str]:
        return ["_".join(map(spell, value))] if value else []


@dataclass(frozen=True)
class Columns(Param):
    """A repeated key, one column each, or `all` for every usable one."""

    options: tuple[str, ...] = ()
    usable: tuple[str, ...] = ()

    def read(self, texts: Sequence[str]) -> tuple[str, ...]:
        chosen = [name for text in texts for name in self.parse(text)]
        return tuple(dict.fromkeys(chosen))

    def parse(self, text: str) -> tuple[str, ...]:
        if text == "all" and self.usable:
            return self.usable
        if text not in self.options:
            raise InputError("link.column", key=self.key, text=text, options=listing(self.options))
        return (text,)

    def write(self, value: tuple[str, ...]) -> list[str]:
        return ["all"] if value == self.usable and len(value) > 30 else list(value)


def listing(options: Sequence[object], most: int = 20) -> str:
    return ", ".join(map(spell, options[:most])) + (", …" if len(options) > most else "")


def two_figures(number: float) -> float:
    """Round a default that was computed from data, so that it reads well in a link."""
    return float(f"{number:.2g}")
