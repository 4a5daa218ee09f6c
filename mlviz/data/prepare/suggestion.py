"""Our choice of columns for a visitor's table. It looks at the labels, so it is part of a fit."""

from dataclasses import dataclass

from mlviz.base.arrays import Array
from mlviz.base.errors import InputError
from mlviz.base.params import Values
from mlviz.data.guesses import guess_target, stated_label
from mlviz.data.labels import Goal, labelled_rows, labels_of, split
from mlviz.data.prepare.leaks import features_for
from mlviz.data.prepare.locking import guessed
from mlviz.data.prepare.starting import starting_features
from mlviz.data.sources import Table


@dataclass(frozen=True)
class Suggestion:
    columns: tuple[str, ...]
    """Chosen on the training rows."""
    candidates: tuple[str, ...]

    def again(
        self, table: Table, rows: Array, y: Array, goal: Goal, in_use: tuple[str, ...]
    ) -> tuple[str, ...]:
        """Chosen on other rows, with the same columns added and left out as in `in_use`."""
        chosen = starting_features(table, self.candidates, rows, y, goal)
        kept = [name for name in chosen if name in in_use or name not in self.columns]
        added = [name for name in in_use if name not in self.columns]
        return tuple(dict.fromkeys(kept + added)) or chosen


def suggestion_for(table: Table, settings: Values, goal: Goal) -> Suggestion:
    target, usable = settings["target"], features_for(table, settings, goal)

    def choose(seen: Table) -> Suggestion:
        # A category can explain an amount, but not the one that the file calls its label.
        coded = guess_target(seen, "classes")
        label = coded if goal == "numbers" and coded in seen.numeric else stated_label(seen)
        try:
            rows = labelled_rows(seen, target, goal)
            y, _ = labels_of(seen, seen.df[[target]].iloc[rows], target, goal)
            train, _ = split(y, len(y), settings, goal)
        except InputError:  # preparing the data will say so, once every control is there
            return Suggestion(usable[:2], usable[:2])
        others = tuple(name for name in usable if name != label) or usable
        return Suggestion(starting_features(seen, others, rows[train], y[train], goal), others)

    return guessed(table, settings, goal, (settings["holdout"], settings.get("seed")), choose)
