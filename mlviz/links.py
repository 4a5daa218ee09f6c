"""Link -> Experiment and back.

A link is read in stages, because what a key may hold depends on what came before: the data set
decides the columns, and the prepared data decides the algorithm's defaults.
"""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cache
from typing import Any, Literal, NoReturn
from urllib.parse import parse_qsl, urlencode, urlsplit

from mlviz.algorithms import algorithms_of
from mlviz.algorithms.record import Algorithm
from mlviz.cost import TooLong
from mlviz.data.drawn import drawn_source
from mlviz.data.files.baskets import basket_source
from mlviz.data.files.tables import table_source
from mlviz.data.files.upload import Upload
from mlviz.data.sources import Source
from mlviz.errors import InputError
from mlviz.experiment import Experiment, Settings
from mlviz.migrations import migrated
from mlviz.params import Choice, Flag, Param, Seed, Text, Values, listing, spell
from mlviz.store import SHARED, Store
from mlviz.tasks import TASKS
from mlviz.tasks.record import Task
from mlviz.text import LANGUAGES, Message, Words
from mlviz.views import View

Query = Sequence[tuple[str, str]]
Group = Literal["data", "algorithm", "view", "tab", "page", "screen"]

_STUDIES = (
    Text("sweep", ""),
    Text("sweep_also", ""),
    Flag("fresh", False, when=lambda settings: "holdout" in settings and "n" in settings),
    Choice("vary", "data", ("data", "model"), when=lambda settings: "model_seed" in settings),
    Text("pin", "", longest=10_000),
)
SCREEN = (
    Text("ask", "", longest=500),
    Text("only", "", longest=1000),
    Flag("hide_scores", False),
    Flag("present", False),
)
"""How the browser dresses a page, for an exercise or a projector. It alone writes these."""
_MOST_UNKNOWN = 5
_STREAMLIT_KEYS = {"embed", "embed_options"}


@dataclass(frozen=True)
class Control:
    """A setting that applies, fitted to the data, with the value in use."""

    param: Param
    value: Any
    group: Group


@dataclass
class Reading:
    """A link, as far as it could be understood."""

    task: Task[Any, Any]
    algorithm: Algorithm = field(init=False)
    engines: dict[str, Algorithm] = field(init=False)
    source: Source = field(init=False)
    store: Store = SHARED
    offered: Upload | None = None
    """The visitor's file, whether or not this link uses it."""
    upload: Upload | None = None
    loaded: Any = None
    data: Any = None
    asked: Query = ()
    controls: dict[str, Control] = field(default_factory=dict)
    rejected: dict[str, Message] = field(default_factory=dict)
    """Keys with a bad value, which took their default."""
    notices: list[Message] = field(default_factory=list)
    visitor: Hashable | None = None
    """On a server: who is asking. Slow work is then not waited for, and raises Pending."""
    refusal: InputError | TooLong | None = None
    """Why the data could not be prepared."""
    most_rows: int | None = None

    @property
    def unread(self) -> bool:
        """The data is too large for a server's own thread, so only a worker can read the rest."""
        return isinstance(self.refusal, TooLong)

    def settings(self, *groups: Group) -> Settings:
        return Settings({k: c.value for k, c in self.controls.items() if c.group in groups})

    @property
    def experiment(self) -> Experiment:
        fitted, shown = self.settings("data", "algorithm"), self.settings("view", "tab", "page")
        return Experiment(self.task.page, fitted, shown)

    @property
    def query(self) -> list[tuple[str, str]]:
        """Every key, so that a changed default never changes a shared link."""
        given = dict(self.asked)
        found = [
            (key, text)
            for key, control in self.controls.items()
            if control.group != "screen"
            if not (self.upload and control.param.private and key not in given)
            for text in control.param.write(control.value)
        ]
        # Until its file arrives, a link's other settings cannot be read, but must not be lost.
        # Nor must those that only the replay has.
        own = {param.key for param in self.algorithm.params}
        replayed = {param.key for engine in self.engines.values() for param in engine.params} - own
        replayed = set() if self.algorithm.engine == "textbook" else replayed
        kept = (pair for pair in self.asked if self.refusal or pair[0] in replayed)
        return found + [(key, text) for key, text in kept if key not in self.controls]

    def view_named(self, name: str) -> View:
        views = (view for tab in self.task.tabs(self.algorithm).values() for view in tab)
        return next(view for view in views if view.name == name)

    def name(self, raw: object) -> str:
        """A column, class or item as the visitor should read it. Their own are never translated."""
        return str(raw) if self.upload else Words(self.controls["lang"].value).name(raw)

    @property
    def link(self) -> str:
        return f"{self.task.page}?{urlencode(self.query)}"


def split(link: str) -> tuple[str, Query]:
    """The page and the query of a link or a full URL."""
    try:
        parts = urlsplit(link.strip())
    except ValueError:
        raise InputError("link.page", page=link, options=listing(list(TASKS))) from None
    page = parts.path.rstrip("/").rpartition("/")[2]
    if page not in TASKS:
        raise InputError("link.page", page=page, options=listing(list(TASKS)))
    return page, parse_qsl(parts.query, keep_blank_values=True)


def view_params(task: Task[Any, Any], algorithm: Algorithm) -> Iterator[Param]:
    """The params of the views in the tabs."""
    return (p for views in task.tabs(algorithm).values() for view in views for p in view.params)


def _ask_for_file(_: Settings) -> NoReturn:
    raise InputError("file.needed")


def sources_of(task: Task[Any, Any], upload: Upload | None) -> dict[str, Source]:
    own = Source("file", _ask_for_file, lambda script, settings: None)
    if upload:
        own = (basket_source if task.reads == "baskets" else table_source)(upload)
    return {
        source.name: source
        for source in (*task.sources, task.goal and drawn_source(task.goal), task.reads and own)
        if source
    }


@cache
def known_keys() -> frozenset[str]:
    params: list[Param] = [*_STUDIES, *SCREEN]
    blank = Upload("", b"")
    for task in TASKS.values():
        params += [*task.data_params, *task.params, *task.view_params]
        params += [param for source in sources_of(task, blank).values() for param in source.params]
        for algorithm in (a for r in algorithms_of(task.page).values() for a in r.engines.values()):
            params += [*algorithm.params, *algorithm.view_params, *view_params(task, algorithm)]
    return frozenset({"algo", "data", "engine", "lang", *_STREAMLIT_KEYS, *(p.key for p in params)})


def _unsupported(
    usual: Algorithm, reading: Reading, texts: dict[str, list[str]], values: Values
) -> dict[str, Message]:
    """Settings that the link changes, and that the chosen engine does not have."""
    supported, found = {param.key for param in reading.algorithm.params}, {}
    data, rejected = reading.data, reading.rejected
    for declared in usual.params:
        if declared.key in texts.keys() - supported and not isinstance(declared, Seed):
            param = declared.adapted(data, values)
            with suppress(InputError):
                if param.read(texts[param.key]) == param.default:
                    continue
            found[param.key] = Message("link.unsupported", key=param.key)
        elif declared.key in rejected:
            with suppress(InputError):  # a bad value, unless the usual engine takes it
                value = spell(declared.adapted(data, values).read(texts[declared.key]))
                found[declared.key] = Message("link.unsupported", key=f"{declared.key}={value}")
    return found


def read(
    page: str,
    query: Query,
    lang: str = "en",
    upload: Upload | None = None,
    most_rows: int | None = None,
) -> Reading:
    """Never raises for a bad value: it takes the default and is listed in `rejected`."""
    task, algorithms = TASKS[page], algorithms_of(page)
    sources, reading = sources_of(task, upload), Reading(task, asked=query, offered=upload)
    reading.most_rows = most_rows
    texts: dict[str, list[str]] = {}
    for key, text in migrated(query):
        texts.setdefault(key, []).append(text)
    for key in sorted(texts.keys() - known_keys())[:_MOST_UNKNOWN]:
        close = get_close_matches(key, known_keys(), n=1)
        hint = Message("link.did_you_mean", key=close[0]) if close else Message("link.remove_it")
        reading.rejected[key] = Message("link.unknown", key=key, hint=hint)
    values: dict[str, Any] = {}

    def take(group: Group, params: Iterable[Param], data: Any = None) -> None:
        for declared in params:
            if declared.key in values or (declared.when and not declared.when(values)):
                continue
            param = declared.adapted(data, values)
            values[param.key] = param.default
            if param.key in texts:
                try:
                    values[param.key] = param.read(texts[param.key])
                except InputError as error:
                    reading.rejected[param.key] = error.message
            if param.guessed and (param.key not in texts or param.key in reading.rejected):
                reading.notices.append(param.guessed)
            reading.controls[param.key] = Control(param, values[param.key], group)

    take("algorithm", [Choice("algo", task.default_algorithm, tuple(algorithms), main=True)])
    take("data", [Choice("data", task.sources[0].name, tuple(sources), main=True)])
    usual = algorithms[values["algo"]]
    take("algorithm", [Choice("engine", usual.engine, tuple(usual.engines))])
    reading.engines = usual.engines
    reading.algorithm = algorithm = reading.engines[values["engine"]]
    reading.source = source = sources[values["data"]]
    if upload and source.name == "file":
        reading.upload, reading.store = upload, upload.store.results
    try:
        take("data", source.params)
        shape = reading.settings("data")
        store = reading.upload.store if reading.upload else reading.store
        loaded = store.remember((page, "loaded", shape), lambda: source.load(shape))
        reading.loaded = loaded
        take("data", task.data_params, loaded)
        chosen, most = reading.settings("data"), min(most_rows or algorithm.most_rows, len(loaded))
        reading.data = reading.store.remember(
            (page, "prepared", chosen, most), lambda: task.prepare(loaded, chosen, most)
        )
    except (InputError, TooLong) as error:
        reading.refusal = error.with_traceback(None)
    else:
        take("algorithm", [*task.params, *algorithm.params], reading.data)
        reading.rejected |= _unsupported(usual, reading, texts, values)
        take("view", [*algorithm.view_params, *task.view_params], reading.data)
        take("tab", view_params(task, algorithm), reading.data)
    take("page", [*_STUDIES, Choice("lang", lang, LANGUAGES)])
    take("screen", SCREEN)
    return reading


def with_engine(
    reading: Reading, engine: str, most_rows: int | None = None, defaults: Query = ()
) -> Reading:
    """The same link on another engine, with these values for any keys that it leaves out."""
    settled = {key for key, control in reading.controls.items() if control.group == "data"}
    query = [(key, text) for key, text in reading.query if key in (*settled, "algo", "lang")]
    taken = {"engine", *reading.rejected, *dict(query)}
    query += [("engine", engine), *((key, text) for key, text in reading.asked if key not in taken)]
    query += [pair for pair in defaults if pair[0] not in dict(query)]
    other = read(reading.task.page, query, upload=reading.upload, most_rows=most_rows)
    other.rejected |= reading.rejected
    other.notices = list(reading.notices)
    other.visitor = reading.visitor
    return other


def served(reading: Reading, visitor: Hashable | None) -> Reading:
    """For a server's visitor, who gets the textbook version if the library's worker cannot run."""
    algorithm = reading.algorithm
    if (
        visitor
        and algorithm.lane
        and algorithm.textbook
        and (obstacle := algorithm.lane.obstacle())
    ):
        reading = with_engine(reading, "textbook")
        reading.notices.append(Message(obstacle))
    reading.visitor = visitor
    return reading


def varied(reading: Reading, changes: dict[str, str]) -> Reading:
    """The same link with some keys changed."""
    query = [(key, text) for key, text in reading.query if key not in changes]
    return read(reading.task.page, [*query, *changes.items()], upload=reading.upload)
