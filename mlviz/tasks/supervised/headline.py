"""The headline of a supervised fit: the chosen metric, with the counts behind it."""

from mlviz.tasks.shared.trained import TrainedContext
from mlviz.tasks.supervised.metrics import MEASURES, Outcome
from mlviz.tasks.supervised.scoring import outcomes, scoring_of
from mlviz.text.words import Words
from mlviz.views.panel import Card

_BESIDE = {"recall": "precision", "precision": "recall", "r2": "rmse", "rmse": "r2", "mae": "r2"}
"""What a metric says too little without."""


def score_label(say: Words, part: str, metric: str) -> str:
    name = say(f"metric.{metric}")
    return say(f"card.{part}", name=" " * (say.lang == "zh" and name[0].isascii()) + name)


def _counts(say: Words, metric: str, outcome: Outcome) -> str:
    total = len(outcome.truth)
    if metric == "accuracy":
        return say("card.right", right=int(outcome.counts.trace()), total=total)
    if metric == "log_loss" and not outcome.probabilities:
        return say("card.no_chances")
    if metric == "rmse":
        return say("card.mae", value=MEASURES["mae"].written(MEASURES["mae"].of(outcome)))
    if outcome.positive is None or metric not in ("recall", "precision", "f1", "cost"):
        return say("card.rows", count=total)
    hits, alarms, misses = (int(count[0]) for count in outcome.tallies)
    if metric == "recall":
        return say("card.caught", hits=hits, total=hits + misses)
    if metric == "precision":
        return say("card.flags_right", hits=hits, total=hits + alarms)
    return say("card.mistakes", misses=misses, alarms=alarms)


def cards(context: TrainedContext) -> list[Card]:
    data, say, scoring, found = context.data, context.say, scoring_of(context), outcomes(context)
    scored = "validation" if "validation" in found else "train"

    def card(part: str, metric: str = scoring.metric) -> Card:
        measure, outcome = MEASURES[metric], found[part]
        note = _counts(say, metric, outcome)
        if part in (scored, "test") and metric == scoring.metric:
            floor = measure.of(scoring.baseline(data, data.train, outcome.truth))
            note += " · " + say("card.baseline", score=measure.written(floor))
        return Card(
            score_label(say, part, metric),
            measure.written(measure.of(outcome)),
            note,
            part == "test",
        )

    shown = [card(part) for part in ("validation", "train") if part in found]
    if "test" in found:
        shown.append(card("test"))
    elif len(data.test):
        label, note = (
            score_label(say, "test", scoring.metric),
            say("card.locked", count=len(data.locked)),
        )
        shown.append(Card(label, "", note, test=True))
    return shown + ([card(scored, _BESIDE[scoring.metric])] if scoring.metric in _BESIDE else [])
