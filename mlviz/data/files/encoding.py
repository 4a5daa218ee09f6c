"""A file's encoding: one guess for each upload, and the words by which a visitor can judge it."""

import codecs
import re
from dataclasses import dataclass
from itertools import islice

from mlviz.base import cost
from mlviz.base.params import Choice, Value, Values
from mlviz.data.files.formats import unknown_format
from mlviz.data.upload import Upload
from mlviz.text.words import Message

_UNICODE = ("utf-8", "utf-8-sig", "utf-16")
_OFFERED = (*_UNICODE, "gb18030", "cp1252", "big5", "shift_jis")
_LOCAL = {"en": "cp1252", "zh": "gb18030"}
"""What Excel saves for the readers of each language."""
_UNSURE = 0.1
_WORD = re.compile(rb"[\w\x80-\xff]{0,12}[\x80-\xff][\w\x80-\xff]{0,24}")


@dataclass(frozen=True)
class Encoding(Choice):
    """The list offers the usual ones; a link may name any that Python knows."""

    def parse(self, text: str) -> Value:
        try:
            b"a".decode(text, "ignore")
        except (LookupError, ValueError):
            return super().parse(text)
        return text if text in self.options else codecs.lookup(text).name


def _guess(upload: Upload) -> tuple[str, tuple[bytes, ...]]:
    """The encoding and, if the library is unsure of it, some words that it decides."""

    def detect() -> tuple[str, tuple[bytes, ...]]:
        import chardet.models

        # A few Chinese labels look like Western letters, so the page's language has a say.
        found = chardet.detect(
            upload.raw,
            max_bytes=len(upload.raw) + 1,
            include_encodings=("ascii", *_UNICODE, "gb18030", _LOCAL[upload.lang]),
            no_match_encoding=_LOCAL[upload.lang],
        )
        if cost.on_server():  # its language models take 25 MB, and 80 ms to load again
            for part in vars(chardet.models).values():
                getattr(part, "cache_clear", int)()
        if not found["encoding"]:
            raise unknown_format()
        # A shared link names the encoding, and the next file may not be plain ASCII.
        name = codecs.lookup(found["encoding"]).name.replace("ascii", "utf-8")
        return name, _words(upload.raw) if found["confidence"] <= _UNSURE else ()

    if not upload.encoding:
        upload.encoding.append(upload.cache.remember("encoding", detect))
    return upload.encoding[0]


def _words(raw: bytes) -> tuple[bytes, ...]:
    first = re.search(rb"[\x80-\xff]", raw)
    start = max(0, first.start() - 12) if first else len(raw)
    found = (word[0] for word in _WORD.finditer(raw, start, start + 20_000))
    return tuple(islice(dict.fromkeys(found), 3))


def _read_as(words: tuple[bytes, ...], encoding: str) -> str:
    return ", ".join(word.decode(encoding, "replace") for word in words)


def encoding_options(upload: Upload) -> Values:
    """When in doubt, each option shows the same words as it would read them."""
    guess, words = _guess(upload)
    options = tuple(dict.fromkeys([guess, *_OFFERED]))
    if not words:
        return {"default": guess, "options": options}
    return {
        "default": guess,
        "options": options,
        "labels": tuple(f"{name}: {_read_as(words[:2], name)}" for name in options),
        "main": True,
        "guessed": Message("file.unsure_encoding", words=_read_as(words, guess), encoding=guess),
    }
