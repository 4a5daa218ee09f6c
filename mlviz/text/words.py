"""Every word the app says, gathered from the package's TOML files as [English, Chinese] pairs."""

import re
import string
import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

LANGUAGES = ("en", "zh")


class _Undefined(str):
    """A dash in a table, and a word in a sentence."""


UNDEFINED = _Undefined("–")
_FOLDERS = ("text", "data", "tasks", "studies", "screens")


@cache
def catalogue() -> dict[str, list[str]]:
    """Dotted key -> one text per language."""
    entries: dict[str, list[str]] = {}
    package = Path(__file__).parent.parent
    for path in (path for folder in _FOLDERS for path in (package / folder).rglob("*.toml")):
        for key, texts in flattened(tomllib.loads(path.read_text(encoding="utf-8"))):
            if key in entries:
                raise ValueError(
                    f"{path.relative_to(package)} defines {key}, which another file has"
                )
            # Only a formula is the same in every language.
            entries[key] = [texts] * len(LANGUAGES) if key.endswith(".formula") else texts
    return entries


def flattened(table: Mapping[str, object], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from flattened(value, f"{prefix}{key}.")
        else:
            yield prefix + key, value


@cache
def _terms() -> tuple[dict[str, str], re.Pattern[str]]:
    english = {zh: en for key, (en, zh) in catalogue().items() if key.startswith("term.")}
    longest_first = "|".join(map(re.escape, sorted(english, key=len, reverse=True)))
    # Whatever is in brackets, quotes or a formula is passed over.
    return english, re.compile(rf"（[^）]*）|“[^”]*”|\$[^$]*\$|({longest_first})(（[^）]*）)?")


class _Blanks(string.Formatter):
    """As `str.format`, but `{count:row|rows}` gives the word that agrees with the count."""

    def format_field(self, value: object, format_spec: str) -> str:
        one, either, many = format_spec.partition("|")
        if either:
            return one if value == 1 else many
        return format(value, format_spec)


_FILL = _Blanks()


class Message:
    """Something to say, not yet in any language."""

    def __init__(self, key: str, /, **values: object) -> None:
        self.key = key
        self.values = values


@dataclass(frozen=True)
class Words:
    """Says things in one language: `say("knn.too_many", k=9, rows=7)`."""

    lang: str = "en"

    def __call__(self, key: str, /, **values: object) -> str:
        text = catalogue()[key][LANGUAGES.index(self.lang)]
        worded = {name: self._worded(value) for name, value in values.items()}
        return _FILL.vformat(text, (), worded) if values else text

    def _worded(self, value: object) -> object:
        if isinstance(value, _Undefined):
            return self("text.undefined")
        if isinstance(value, list):
            return self("text.between_parts").join(str(self._worded(part)) for part in value)
        return self.message(value) if isinstance(value, Message) else value

    def message(self, message: Message) -> str:
        return self(message.key, **message.values)

    def first(self, *keys: str) -> str:
        """The first key that exists; the last one must."""
        return self(next((key for key in keys if key in catalogue()), keys[-1]))

    def name(self, raw: object) -> str:
        """A column, class or item of a built-in data set, translated if we have a word for it."""
        key = f"names.{raw}"
        return self(key) if key in catalogue() else str(raw)

    def glossed(self, *texts: str) -> list[str]:
        """Chinese texts that are read together, with the English after each term's first use."""
        if self.lang != "zh":
            return list(texts)
        (english, pattern), seen = _terms(), set()

        def gloss(found: re.Match[str]) -> str:
            term, explained = found.groups()
            first = term and term not in seen
            seen.add(term)
            return f"{term}（{english[term]}）" if first and not explained else found[0]

        return [pattern.sub(gloss, text) for text in texts]
