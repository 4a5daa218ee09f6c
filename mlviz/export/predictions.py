"""A second file's rows, with what a fitted model says of them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from mlviz.base import cost
from mlviz.base.arrays import Array
from mlviz.base.errors import InputError
from mlviz.base.experiment import Settings
from mlviz.base.params import listing, spell
from mlviz.base.quiet import quiet
from mlviz.data.dataset import Dataset
from mlviz.data.files.headers import NUMBER_GAPS
from mlviz.data.files.tables import table_source
from mlviz.data.files.values import to_number
from mlviz.data.sources import Table
from mlviz.data.upload import Upload
from mlviz.engine.keys import KeyReader, Query
from mlviz.engine.result import Result
from mlviz.tasks.shared import rows
from mlviz.text.words import Message

_AT_ONCE = 2000


@dataclass(frozen=True, eq=False)
class Predictions:
    table: Table
    written: pd.DataFrame
    """Its cells as text."""
    answers: dict[str, Array]
    notices: list[str]

    def as_written(self) -> pd.DataFrame:
        return rows.joined(self.written.rename(columns=self.table.headings), self.answers)

    def as_values(self) -> pd.DataFrame:
        return rows.joined(rows.as_values(self.table, self.written, len(self.table)), self.answers)


def _read(result: Result, upload: Upload, query: Query) -> tuple[Table, pd.DataFrame]:
    """Each column that the model uses is read as the kind that it had in training."""
    data, first, source = (
        result.resolved.dataset,
        result.context.settings,
        table_source(replace(upload, fewest_rows=1)),
    )
    old, headed = data.table, first.get("header", True) or "header" in dict(query)
    keys = KeyReader([*{"header": spell(headed), **dict(query)}.items()])
    keys.take("data", source.params)
    names = keys.controls["as_text"].param.options  # type: ignore[attr-defined]
    if not headed and len(names) != old.df.shape[1] and [*names, data.target] != list(old.df):
        raise InputError("predict.other_width", wanted=old.df.shape[1], found=len(names))
    if lacking := [name for name in data.columns if name not in names]:
        raise InputError(
            "predict.missing", count=len(lacking), names=listing(lacking), found=listing(names)
        )
    texts = tuple(name for name in data.columns if name not in old.numeric)
    settings = Settings(
        keys.values,
        as_text=texts,
        as_number=tuple(name for name in data.columns if name in old.numeric - old.dates),
        na="code" if any((old.df[name] == "NA").any() for name in texts) else "gap",
        **first.pick("dates", "decimal"),
    )
    table = source.load(settings)
    assert isinstance(table, Table) and source.as_written
    return table, source.as_written(settings, None)


def _check(data: Dataset, new: Table, written: pd.DataFrame) -> None:
    for name in (name for name in data.columns if name in data.table.numeric):
        old_unit, new_unit = (table.units.get(name) for table in (data.table, new))
        if old_unit and new_unit and old_unit != new_unit:
            raise InputError("predict.other_unit", column=name, old=old_unit, new=new_unit)
        if name in new.huge:
            raise InputError("data.huge_numbers", column=name)
        same_kind = name in new.numeric and (name in new.dates) == (name in data.table.dates)
        unread = ~written[name].str.strip().str.lower().isin(NUMBER_GAPS)
        if (unread := unread & new.df[name].isna() if same_kind else unread).any():
            row = int(unread.argmax())
            raise InputError(
                "predict.unreadable", row=row + 1, column=name, text=written[name].iloc[row][:40]
            )


def _meaning(text: str) -> float | str:
    """The same for 10 and 10.0, and for True, TRUE and 1."""
    text = {"true": "1", "false": "0"}.get(text.casefold(), text.casefold())
    return text if np.isnan(number := to_number(text, ".")) else number


def _respelled(values: pd.Series, known: pd.Series) -> pd.Series:
    """A category that is only written another way gets the spelling that it had in training."""
    spellings = known.dropna().unique().tolist()
    meanings = list(map(_meaning, spellings))
    by_meaning = {
        m: text for m, text in zip(meanings, spellings, strict=True) if meanings.count(m) == 1
    }
    new = set(values.dropna()).difference(spellings)
    return values.replace({text: by_meaning.get(_meaning(text), text) for text in new})


def _rules_applied(data: Dataset, df: pd.DataFrame, X: Array) -> Iterator[Message]:
    if gappy := [data.column_of(data.features[i]) for i in np.flatnonzero(pd.isna(X).any(axis=0))]:
        yield Message("predict.filled", names=listing(gappy, 6))
    if any(
        pd.isna(X[:, i]).sum() > df[data.column_of(name)].isna().sum()
        for i, name in enumerate(data.features)
    ):
        yield Message("rows.no_log")
    for i in np.flatnonzero(np.logical_not(data.is_number)):
        values = pd.Series(X[:, i]).dropna()
        if len(unseen := values[~values.isin(data.X[data.train, i])]):
            listed = listing(unseen.unique().tolist(), 4)
            yield Message(
                "predict.unseen", column=data.features[i], count=len(unseen), values=listed
            )


@quiet()
def predictions(result: Result, upload: Upload, query: Query = ()) -> Predictions:
    """`query` has any keys for reading the file that should not be guessed."""
    if not (answer := result.resolved.task.answers(result.resolved.algorithm)):
        raise InputError("predict.not_here")
    data, say = result.resolved.dataset, result.context.say
    cost.expect(len(upload.raw) * 5e-7)
    table, written = _read(result, upload, query)
    _check(data, table, written)
    result.expect(1 + 2 * len(table) / len(data))
    old, new = data.table, table.df
    df = pd.DataFrame(
        {
            n: new[n].astype(float) if n in old.numeric else _respelled(new[n], old.df[n])
            for n in data.columns
        }
    )
    X = data.features_in(df)
    parts = [
        answer(result.context, data.prepared(X[at : at + _AT_ONCE]))
        for at in range(0, len(X), _AT_ONCE)
    ]
    answers = {name: np.concatenate([part[name] for part in parts]) for name in parts[0]}
    notices = [
        Message("predict.done", count=len(table)),
        *table.notices,
        *_rules_applied(data, df, X),
    ]
    return Predictions(table, written, answers, list(map(say.message, notices)))
