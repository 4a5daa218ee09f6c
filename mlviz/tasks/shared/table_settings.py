"""The settings that turn a table into features and a target, each starting where it suits."""

from dataclasses import replace
from functools import partial

from mlviz.base.params import Choice, Columns, Defaulted, Flag, Float, Int, Param, Values
from mlviz.data.builtin.generated import SEED
from mlviz.data.guesses import guess_target
from mlviz.data.labels import MOST_CLASSES, Goal
from mlviz.data.prepare.leaks import features_for
from mlviz.data.prepare.suggestion import suggestion_for
from mlviz.data.sources import Table
from mlviz.text.words import Message

_FEW_ROWS = 20
_MANY_COLUMNS = 100


def targets(table: Table, goal: Goal) -> Values:
    if not table.own:
        suits = [n for n in table.df if (n in table.numeric) == (goal == "numbers")]
        options = [
            table.target,
            *(() if table.same_units else suits),
            *([None] if goal == "none" else []),
        ]
        return {"default": table.target, "options": tuple(dict.fromkeys(options))}

    def guess() -> Values:
        few = (n for n in table.df if goal != "numbers" and table.distinct[n] <= MOST_CLASSES)
        names, target = table.numeric.union(few), guess_target(table, goal)
        options = [
            *(n for n in table.df if n in names),
            *([None] if goal == "none" or not target else []),
        ]
        key = "data.guessed_label" if goal == "none" else "data.guessed_target"
        notice = Message(key, target=target) if target else None
        return {"default": target, "options": tuple(options), "main": True, "guessed": notice}

    return table.derive(("target", goal), guess)


def _holdout(table: Table, _: Values) -> Values:
    # A score on three or four rows misleads, and such tables are worked whole by hand.
    # In a drawing, each new point would deal the split afresh.
    few = len(table.df) < _FEW_ROWS and not table.same_units
    return {"default": 0.0} if few or table.canvas else {}


def _to_plot(
    table: Table, settings: Values, usable: tuple[str, ...], goal: Goal
) -> tuple[str, ...]:
    if table.own:
        return suggestion_for(table, settings, goal).columns
    preferred = tuple(dict.fromkeys(n for n in (*table.plotted, *usable) if n in usable))
    return preferred[: len(table.plotted) or None]


def _chosen_by_us(goal: Goal, table: Table, settings: Values) -> Values:
    if not table.own:
        return {"applies": False}
    ours = suggestion_for(table, settings, goal)
    in_use = not set(ours.columns).isdisjoint(settings["features"])
    return {"applies": in_use and ours.columns != ours.candidates}


def _classes_or_amount(table: Table, settings: Values) -> Values:
    """Both Classify and Regress can take such a target, and must lock the same rows."""
    target = settings["target"]
    return {
        "applies": table.own and target in table.numeric and table.distinct[target] <= MOST_CLASSES
    }


def _number_columns(table: Table, _: Values) -> Values:
    """Generated clouds and drawings are shown as they are made."""
    options = tuple(name for name in table.df if name in table.numeric and name not in table.dates)
    return {"options": options, "applies": bool(options) and not (table.same_units or table.canvas)}


def _with_gaps(table: Table, settings: Values) -> Values:
    return {"applies": not table.with_gaps.isdisjoint(settings["features"])}


def table_params(
    goal: Goal, plots_features: bool = False, scaled: bool = True
) -> tuple[Param, ...]:
    def features(table: Table, settings: Values) -> Values:
        usable = features_for(table, settings, goal)
        default = _to_plot(table, settings, usable, goal) if plots_features else usable
        options = tuple(table.df.columns)
        main = len(usable) > len(default) or (table.own and (len(options) > 2 or not usable))
        return {"default": default, "options": options, "usable": usable, "main": main}

    def scale(table: Table, _: Values) -> Values:
        return {"default": None, "main": False} if table.same_units else {}

    scales = (None, "standard", "minmax")
    shares = (
        Float("holdout", 0.3, 0, 0.5, 0.05, adapt=_holdout),
        Float("test", 0.0, 0, 0.5, 0.05),
        Flag("stratify", True, has_control=False, adapt=_classes_or_amount),
    )
    auto = Defaulted("auto_features", False, of="features", adapt=partial(_chosen_by_us, goal))
    return (
        Choice("target", None, from_data=True, adapt=lambda table, _: targets(table, goal)),
        *(shares if goal != "none" else ()),
        # A large file is sampled, so it needs the seed even without a split.
        replace(
            SEED, when=lambda s: bool(s.get("holdout") or s.get("test")) or s["data"] == "file"
        ),
        Columns("features", (), adapt=features),
        *([auto] if plots_features else []),
        Choice("missing", "fill", ("fill", "flag", "drop"), adapt=_with_gaps),
        Columns("log", (), adapt=_number_columns),
        Columns("as_text", (), adapt=_number_columns),  # a file has read its own already
        *(
            [Choice("scale", "standard", scales, main=not plots_features, adapt=scale)]
            if scaled
            else []
        ),
    )


def _within_columns(_: Table, settings: Values) -> Values:
    count = len(settings["features"])
    return {"high": count, "window": (1, min(count, 200)), "main": count > _MANY_COLUMNS}


SELECTION = (
    Int(
        "k_best",
        None,
        1,
        1,
        unlimited=True,
        when=lambda s: len(s["features"]) > 2,
        adapt=_within_columns,
    ),
    Choice(
        "selection",
        "inside",
        ("inside", "before"),
        main=True,
        when=lambda s: s.get("k_best") is not None,
    ),
)
