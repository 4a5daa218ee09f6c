"""Which format a file has, going by its contents. Whatever we cannot read is refused here."""

import math
import re
import zipfile
from io import BytesIO
from pathlib import PurePath
from typing import Literal

from mlviz.base import cost
from mlviz.base.errors import InputError
from mlviz.data.upload import MOST_UNPACKED, Upload
from mlviz.text.words import Message

Format = Literal["text", "excel", "ods", "arff", "json", "parquet"]
FORMATS = Message("file.formats")

_SECONDS_A_BYTE = 7e-7
"""The time to read a byte of the slowest formats."""
_ARFF = re.compile(r"(\s*%[^\r\n]*[\r\n])*\s*@(relation|attribute)\s", re.I)
_JSON = re.compile(r'\s*(\[\s*)?\{\s*"[^"]*"\s*:|\s*(\w+\s*=\s*)?\[\s*\[')
_PYTHON_LISTS = re.compile(r"\s*(\w+\s*=|\[\s*\[\s*')")
_MOST_PYTHON = 500_000
"""In bytes. Python's parser needs a hundred times as much memory."""
_FOREIGN = re.compile(
    r"""\A\s*(
        <[?!] | <[a-z][\w:-]*(\s[^>]*)?>(?s:.*)</     # XML and HTML
        | %PDF | %!PS | %%MatrixMarket | \{\\rtf | \\documentclass | \\begin\{ | \#!/
        | \S+(\ +\d+:[-+.\de]+){2,}\s*$               # LIBSVM
        | (---\s*\n)?-\ \w+:\                         # YAML
        | \{\s*"cells"\s*:                            # a notebook
    )
    | ^(CREATE\ TABLE|INSERT\ INTO|import\ \w+\ as|from\ \S+\ import)[ ]
    | ^library\(""",
    re.I | re.M | re.X,
)
_FOREIGN_ENDINGS = re.compile(r"\.(names|py|r|rmd|m|ipynb|sql|tex|ya?ml|toml|xml|html?)", re.I)


def unknown_format() -> InputError:
    return InputError("file.unknown_format", formats=FORMATS)


def format_of(upload: Upload) -> Format:
    return upload.cache.remember("format", lambda: _recognise(upload))


def _recognise(upload: Upload) -> Format:
    raw, ending = upload.raw, PurePath(upload.name).suffix
    cost.expect(len(raw) * _SECONDS_A_BYTE)
    if raw.startswith(b"PK\x03\x04"):
        return _archive_format(raw)
    if raw.startswith(b"\xd0\xcf\x11\xe0"):
        return "excel"
    if raw.startswith(b"PAR1") and b"\0" in raw:
        cost.expect(math.inf)  # it can unpack to any size
        return "parquet"
    # Every format's signature is ASCII, so the encoding need not be known.
    start = raw[:100_000].replace(b"\0", b"").decode("ascii", "ignore")
    if _ARFF.match(start):
        return "arff"
    if _FOREIGN.search(start[:20_000]) or _FOREIGN_ENDINGS.fullmatch(ending):
        raise unknown_format()
    if _JSON.match(start) and _PYTHON_LISTS.match(start) and len(raw) > _MOST_PYTHON:
        raise unknown_format()
    named = start.strip() and ending.lower() in (".json", ".jsonl")
    return "json" if named or _JSON.match(start) else "text"


def _archive_format(raw: bytes) -> Format:
    try:
        with zipfile.ZipFile(BytesIO(raw)) as archive:
            names = archive.namelist()
            if (size := sum(part.file_size for part in archive.infolist())) > MOST_UNPACKED:
                raise InputError("file.unpacks_too_large", most=MOST_UNPACKED // 2**20)
            cost.expect(size * _SECONDS_A_BYTE / 2)
            if any(name.endswith("workbook.xml") for name in names):
                return "excel"
            if "mimetype" in names and b"spreadsheet" in archive.read("mimetype"):
                return "ods"
    except (zipfile.BadZipFile, NotImplementedError, RuntimeError):
        raise InputError("file.bad_workbook", formats=FORMATS) from None
    raise unknown_format()
