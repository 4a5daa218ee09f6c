"""The mlviz command."""

import argparse
import io
import json
import os
import runpy
import sys
from pathlib import Path

from mlviz import __version__
from mlviz.api.result import run
from mlviz.base.errors import InputError
from mlviz.base.threads import use_one_thread
from mlviz.export.files import printed_csv, saved_csv
from mlviz.lessons import checking, files
from mlviz.lessons.homework import hand_ins, marking
from mlviz.text.words import LANGUAGES, Words

_COMMANDS = {
    "run": "print the summary of a link as JSON",
    "code": "print a standalone script that reproduces a link",
    "predict": "print the rows of a second file with a link's predictions, as CSV",
}


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        "mlviz",
        description="Without a command, starts the app; options such as --server.port 8080 go to "
        "Streamlit. It listens on 127.0.0.1 unless --server.address says otherwise.",
    )
    parser.add_argument("--version", action="version", version=f"mlviz {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name, purpose in _COMMANDS.items():
        command = commands.add_parser(name, help=purpose, description=purpose)
        command.add_argument("link", help="such as 'classification?algo=knn&data=moons'")
        command.add_argument("--file", type=Path, help="the table or baskets for data=file")
        if name == "predict":
            command.add_argument("--new", type=Path, required=True, help="the rows to predict")
    purpose = "take a lesson file as a student would, and report its first mistake"
    commands.add_parser("check", help=purpose, description=purpose).add_argument("file", type=Path)
    purpose = "print a mark sheet for the homework hand-ins in a folder, as CSV"
    command = commands.add_parser("mark", help=purpose, description=purpose)
    command.add_argument("folder", type=Path)
    command.add_argument(
        "--site", default="http://127.0.0.1:8501", help="the app's address, for the links"
    )
    command.add_argument("--lang", choices=LANGUAGES, default="en")
    return parser


def _serve(options: list[str]) -> None:
    package = Path(__file__).parent
    site = package / "site"  # where a wheel keeps app.py, pages/ and the settings
    app = (site if site.is_dir() else package.parent) / "app.py"
    os.environ.setdefault("STREAMLIT_SERVER_ADDRESS", "127.0.0.1")
    sys.argv = ["streamlit", "run", str(app), *options]
    runpy.run_module("streamlit", run_name="__main__")


def _answer(asked: argparse.Namespace) -> str:
    if asked.command == "check":
        checking.check(lesson := files.read(asked.file))
        return f"{asked.file.name} works. Its link is lessons?lesson={lesson.name}\n"
    if asked.command == "mark":
        site = asked.site.rstrip("/") + "/"
        sheet = marking.mark(hand_ins.in_folder(asked.folder), site, Words(asked.lang))
        print(*sheet.news, sep="\n", file=sys.stderr)
        return saved_csv(sheet.table).decode().replace("\r\n", "\n")
    result = run(asked.link, asked.file)
    if asked.command == "code":
        return result.code()
    if asked.command == "predict":
        found = result.predictions(asked.new)
        print(*found.notices, sep="\n", file=sys.stderr)
        return printed_csv(found.as_written())
    return json.dumps(result.summary(), indent=2, ensure_ascii=False, allow_nan=False) + "\n"


def main(arguments: list[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if not arguments or (
        arguments[0].startswith("--") and arguments[0] not in ("--help", "--version")
    ):
        _serve(arguments)
        return 0
    asked = _parser().parse_args(arguments)
    use_one_thread()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")  # Windows pipes default to a legacy code page
    try:
        print(_answer(asked), end="", flush=True)
    except InputError as error:
        print(error, file=sys.stderr)
        return 2
    except BrokenPipeError:  # the reader, such as head, has seen enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    return 0
