"""Link -> Experiment and back.

A link is read in stages, because what a key may hold depends on what came before: the data set
decides the columns, and the prepared data decides the algorithm's defaults.
"""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from functools import cache, partial
from typing import NoReturn
from urllib.parse import parse_qsl, urlsplit

from mlviz.base.cache import SHARED
from mlviz.base.cost import TooLong
from mlviz.base.errors import InputError
from mlviz.base.executor import Executor
from mlviz.base.experiment import Settings
from mlviz.base.params import Choice, Flag, Int, Param, Seed, Text, Texts, listing, spell
from mlviz.data.baskets.source import basket_source
from mlviz.data.drawn import drawn_source
from mlviz.data.files.tables import table_source
from mlviz.data.sources import Source
from mlviz.data.upload import Upload
from mlviz.engine.keys import KeyReader, Query, settings_of
from mlviz.engine.migrations import migrated
from mlviz.engine.resolved import ResolvedLink
from mlviz.tasks.record import SomeAlgorithm
from mlviz.tasks.registry import TASKS, algorithms_of, default_algorithm
from mlviz.tasks.task import SomeTask
from mlviz.text.words import LANGUAGES, Message, catalogue

_STUDIES = (
    Text("sweep", ""),
    Text("sweep_also", ""),
    Flag("fresh", False, when=lambda settings: "holdout" in settings and "n" in settings),
    Choice("vary", "data", ("data", "model"), when=lambda settings: "model_seed" in settings),
    Text("pin", "", longest=10_000),
    Text("sort", ""),
    Text("table_page", ""),
    Texts("typed", (), longest=1000),
    Text("column", "", longest=1000),
    Text("preparation", ""),
    Int("fold", 1, 1, 5, when=lambda settings: "holdout" in settings),
)
EXERCISE = (
    Text("ask", "", longest=500),
    Text("only", "", longest=1000),
    Flag("hide_scores", False),
)
SCREEN = (*EXERCISE, Flag("present", False))
"""Keys for an exercise or a projector. Only the browser writes them, and they change no frame."""
REPLAY_STEP = Int("replay_step", None, 1, 10_000)
"""Counted from 1. A replay's frame holds all its steps, so this too changes no frame."""
_MOST_UNKNOWN = 5
STREAMLIT_KEYS = ("embed", "embed_options")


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


def view_params(task: SomeTask, algorithm: SomeAlgorithm) -> Iterator[Param]:
    """The params of the views beside the figure."""
    return (p for view in (*algorithm.views, *task.views(algorithm)) for p in view.params)


@cache
def pane_params() -> tuple[Param, ...]:
    """Any view that has a label. One that the algorithm lacks gives way to its first."""
    names = sorted(key.removeprefix("view.") for key in catalogue() if key.startswith("view."))
    return Choice("view", "", (*names, "none")), Flag("wide", False)


def _ask_for_file(_: Settings) -> NoReturn:
    raise InputError("file.needed")


def sources_of(task: SomeTask, upload: Upload | None) -> dict[str, Source]:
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
    params: list[Param] = [*_STUDIES, *pane_params(), *SCREEN, REPLAY_STEP]
    blank = Upload("", b"")
    for task in TASKS.values():
        params += [*task.data_params, *task.params, *task.view_params]
        params += [param for source in sources_of(task, blank).values() for param in source.params]
        for algorithm in (a for r in algorithms_of(task.page).values() for a in r.engines.values()):
            params += [*algorithm.params, *task.scoring_params(algorithm)]
            params += [*algorithm.view_params, *view_params(task, algorithm)]
    return frozenset({"algo", "data", "engine", "lang", *STREAMLIT_KEYS, *(p.key for p in params)})


def _unknown(keys: KeyReader) -> dict[str, Message]:
    found = {}
    for key in sorted(keys.texts.keys() - known_keys())[:_MOST_UNKNOWN]:
        close = get_close_matches(key, known_keys(), n=1)
        hint = Message("link.did_you_mean", key=close[0]) if close else Message("link.remove_it")
        found[key] = Message("link.unknown", key=key, hint=hint)
    return found


def _unsupported(
    usual: SomeAlgorithm, chosen: SomeAlgorithm, data: object, keys: KeyReader
) -> dict[str, Message]:
    """Settings that the link changes, and that the chosen engine does not have."""
    supported, texts, found = {param.key for param in chosen.params}, keys.texts, {}
    for declared in usual.params:
        if declared.key in texts.keys() - supported and not isinstance(declared, Seed):
            param = declared.adapted(data, keys.values)
            with suppress(InputError):
                if param.read(texts[param.key]) == param.default:
                    continue
            found[param.key] = Message("link.unsupported", key=param.key)
        elif declared.key in keys.rejected:
            with suppress(InputError):  # a bad value, unless the usual engine takes it
                value = spell(declared.adapted(data, keys.values).read(texts[declared.key]))
                found[declared.key] = Message("link.unsupported", key=f"{declared.key}={value}")
    return found


def read(
    page: str,
    query: Query,
    lang: str = "en",
    upload: Upload | None = None,
    most_rows: int | None = None,
) -> ResolvedLink:
    """Never raises for a bad value: it takes the default and is listed in `rejected`."""
    task, algorithms, keys = TASKS[page], algorithms_of(page), KeyReader(migrated(page, query))
    sources = sources_of(task, upload)
    keys.rejected |= _unknown(keys)
    keys.take("algorithm", [Choice("algo", default_algorithm(page), tuple(algorithms), main=True)])
    keys.take("data", [Choice("data", task.sources[0].name, tuple(sources), main=True)])
    usual, source = algorithms[keys.values["algo"]], sources[keys.values["data"]]
    keys.take("algorithm", [Choice("engine", usual.engine, tuple(usual.engines))])
    algorithm = usual.engines[keys.values["engine"]]
    used = upload if source.name == "file" else None
    tables = used.cache if used else SHARED
    loaded = data = refusal = None

    try:
        keys.take("data", source.params)
        shape = settings_of(keys.controls, "data")
        loaded = tables.remember((page, "loaded", shape), partial(source.load, shape))
        keys.take("data", task.data_params, loaded)
        chosen = settings_of(keys.controls, "data")
        most = min(most_rows or algorithm.most_rows, len(loaded))
        prepare = partial(task.prepare, loaded, chosen, most)
        data = tables.results.remember((page, "prepared", chosen, most), prepare)
    except (InputError, TooLong) as error:
        refusal = error.with_traceback(None)
    else:
        keys.take("algorithm", [*task.params, *algorithm.params], data)
        keys.rejected |= _unsupported(usual, algorithm, data, keys)
        keys.take("scoring", task.scoring_params(algorithm), data)
        keys.take("view", [*algorithm.view_params, *task.view_params], data)
        keys.take("panel", view_params(task, algorithm), data)
    keys.take("page", [*_STUDIES, Choice("lang", lang, LANGUAGES)])
    keys.take("pane", (*pane_params(), REPLAY_STEP))
    keys.take("screen", SCREEN)
    return ResolvedLink(
        task=task,
        algorithm=algorithm,
        engines=usual.engines,
        source=source,
        cache=tables.results,
        offered=upload,
        upload=used,
        loaded=loaded,
        data=data,
        refusal=refusal,
        asked=tuple(query),
        controls=keys.controls,
        rejected=keys.rejected,
        notices=tuple(keys.guesses),
        most_rows=most_rows,
    )


def with_engine(
    resolved: ResolvedLink, engine: str, most_rows: int | None = None, defaults: Query = ()
) -> ResolvedLink:
    """The same link on another engine, with these values for any keys that it leaves out."""
    settled = (*resolved.settings("data"), "algo", "lang")
    query = [(key, text) for key, text in resolved.query if key in settled]
    taken = {"engine", *resolved.rejected, *dict(query)}
    query += [("engine", engine), *(pair for pair in resolved.asked if pair[0] not in taken)]
    query += [pair for pair in defaults if pair[0] not in dict(query)]
    other = read(resolved.task.page, query, upload=resolved.upload, most_rows=most_rows)
    return replace(
        other, rejected={**other.rejected, **resolved.rejected}, notices=resolved.notices
    )


def runnable(resolved: ResolvedLink, executor: Executor) -> ResolvedLink:
    """The link on the textbook engine, with a notice, if the library's worker cannot run here."""
    obstacle = executor.obstacle(resolved.algorithm.pool)
    if not (obstacle and resolved.algorithm.textbook):
        return resolved
    other = with_engine(resolved, "textbook")
    return replace(other, notices=(*other.notices, Message(obstacle)))


def _changed(query: Query, changes: Query) -> Query:
    """An empty value removes its key."""
    kept = [(key, text) for key, text in query if key not in dict(changes)]
    return [*kept, *(pair for pair in changes if pair[1])]


def varied(resolved: ResolvedLink, changes: Query) -> ResolvedLink:
    """The link with these changes, and every other key held at its value."""
    return read(resolved.task.page, _changed(resolved.query, changes), upload=resolved.upload)


def edited(resolved: ResolvedLink, changes: Query) -> ResolvedLink:
    """The link as a page would have it after these changes, so defaults may follow them."""
    if (query := _changed(resolved.asked, changes)) == list(resolved.asked):
        return resolved
    return read(resolved.task.page, query, resolved.say.lang, resolved.offered, resolved.most_rows)
