"""Naive Bayes: Gaussian, multinomial and Bernoulli."""

import numpy as np

from mlviz.base.arrays import Array, Model
from mlviz.base.calls import Call, pipeline
from mlviz.base.params import Choice, Float, Values
from mlviz.data.dataset import Dataset
from mlviz.figures.canvas import Trace
from mlviz.figures.charts import bars, curves
from mlviz.figures.marks import ellipse, line
from mlviz.figures.palette import colour
from mlviz.tasks.classification.bayes.explain import explain_posterior
from mlviz.tasks.classification.bayes.replay import BAYES_AGREEMENT, bayes_replay
from mlviz.tasks.classification.record import ClassificationAlgorithm
from mlviz.tasks.record import Tile
from mlviz.tasks.shared import costs
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.text.words import Message
from mlviz.textbook.bayes import NaiveBayes
from mlviz.views.context import TableInput
from mlviz.views.numbers import percent
from mlviz.views.panel import Panel, View
from mlviz.views.plane import class_names, column_names

_BINS, _MOST_CURVES, _MOST_BARS = 10, 4, 12


def _are_counts(values: Array) -> bool:
    return bool(np.all(values > -1e-9) and np.allclose(values, np.rint(values), rtol=0, atol=1e-9))


def _shares(data: Dataset) -> Array:
    return np.asarray(np.bincount(data.y_train) / len(data.train))


def _usual_priors(data: Dataset, _: Values) -> Values:
    return {"named": {"data": float(_shares(data)[0]), "equal": 1 / len(data.classes)}}


def priors(fit_input: TableInput) -> list[float] | None:
    """The first class takes its prior; the others share the rest as they do in the data."""
    prior, shares = fit_input.settings["prior"], _shares(fit_input.data)
    if prior == "data":
        return None
    if prior == "equal":
        return [1 / len(shares)] * len(shares)
    return [prior, *((1 - prior) * shares[1:] / shares[1:].sum()).tolist()]


def counting(fit_input: TableInput) -> list[Call]:
    """The step that turns continuous columns into counts or bits, if one is needed."""
    variant = fit_input.settings["variant"]
    if variant == "gaussian" or _are_counts(fit_input.data.Z):
        return []
    bins = _BINS if variant == "multinomial" else 2
    binner = "sklearn.preprocessing.KBinsDiscretizer"
    return [Call(binner, bins, encode="ordinal", strategy="uniform", subsample=None)]


def build(fit_input: TableInput) -> Call:
    settings = fit_input.settings
    if settings["variant"] == "gaussian":
        smoothing = settings.pick("var_smoothing")
        return Call("sklearn.naive_bayes.GaussianNB", priors=priors(fit_input), **smoothing)
    name = f"sklearn.naive_bayes.{settings['variant'].title()}NB"
    return pipeline(
        *counting(fit_input), Call(name, alpha=settings["alpha"], class_prior=priors(fit_input))
    )


def notices(fit_input: TableInput, model: Model) -> list[Message]:
    variant = fit_input.settings["variant"]
    if not counting(fit_input):
        return (
            [Message("bayes.counts_to_bits")]
            if variant == "bernoulli" and fit_input.data.Z.max() > 1
            else []
        )
    found = [Message("bayes.to_counts" if variant == "multinomial" else "bayes.to_bits")]
    return found + ([Message("bayes.were_counts")] if _are_counts(fit_input.data.values) else [])


def ellipses(context: TrainedContext) -> list[Trace]:
    data, model = context.data, context.fit.estimator
    if context.settings["variant"] != "gaussian" or not data.plane.exact:
        return []
    traces = []
    for i, (mean, variance) in enumerate(zip(model.theta_, model.var_, strict=True)):
        rings = data.unscale(np.vstack([ellipse(mean, np.diag(variance), k) for k in (1, 2)]))
        traces.append(line(rings[:, 0], rings[:, 1], ink=colour(i), width=1.4, dash="dash"))
    return traces


def _bell_curves(context: TrainedContext) -> Panel:
    data, model, say = context.data, context.fit.estimator, context.say
    spread = model.theta_.var(axis=0) / model.var_.mean(axis=0).clip(1e-300)
    names, figures = column_names(context), []
    flags = [category is not None for _, category in data.encoded]  # these make poor bells
    for column in np.sort(np.lexsort([-spread, flags])[:_MOST_CURVES]):
        means = data.unscale(model.theta_)[:, column, None]
        deviations = np.sqrt(model.var_[:, column, None]) / data.scaling[0][column]
        x = np.linspace((means - 3 * deviations).min(), (means + 3 * deviations).max(), 200)
        x = np.union1d(x, means + deviations * np.linspace(-3, 3, 13))  # catch a narrow bell
        density = np.exp(-(((x - means) / deviations) ** 2) / 2) / (deviations * np.sqrt(2 * np.pi))
        series = dict(zip(class_names(context), density, strict=True))
        figures.append(curves(x, series, names[column], say("card.density")))
    return Panel(figures, say("bayes.curves", count=len(figures)), [_prior_line(context)])


def _prior_line(context: TrainedContext) -> str:
    shares = priors(context) or _shares(context.data).tolist()
    pairs = zip(class_names(context), shares, strict=True)
    return context.say("bayes.priors", list=" · ".join(f"{name} {percent(p)}" for name, p in pairs))


def likelihoods(context: TrainedContext) -> Panel:
    variant = context.settings["variant"]
    if variant == "gaussian":
        return _bell_curves(context)
    chances, names = np.exp(context.fit.estimator.feature_log_prob_), column_names(context)
    shown = np.argsort(-np.ptp(chances, axis=0), kind="stable")[:_MOST_BARS]
    series = dict(zip(class_names(context), chances[:, shown], strict=True))
    chart = bars([names[i] for i in shown], series, context.say(f"bayes.{variant}_axis"))
    return Panel([chart], context.say("bayes.bars", count=len(shown)), [_prior_line(context)])


def _gaussian(settings: Values) -> bool:
    return bool(settings["variant"] == "gaussian")


def _suited(data: Dataset, _: Values) -> Values:
    """A bell curve is a poor model of a yes-or-no column, and categories become such columns."""
    Z = data.Z_train
    bits = ((Z.min(axis=0) == Z) | (Z.max(axis=0) == Z)).all(axis=0)
    names = {name for (name, _), bit in zip(data.encoded, bits, strict=True) if bit}
    mostly = len(names) > len(data.features) / 2 and not data.table.same_units
    return {"default": "bernoulli"} if mostly else {}


PARAMS = (
    Choice(
        "variant",
        "gaussian",
        ("gaussian", "multinomial", "bernoulli"),
        main=True,
        adapt=_suited,
        ours=True,
    ),
    Float("prior", "data", 0.01, 0.99, 0.01, main=True, adapt=_usual_priors, ours=True),
    Float("var_smoothing", 1e-9, 1e-12, 10, 0.2, log=True, main=True, when=_gaussian),
    Float(
        "alpha",
        1.0,
        1e-10,
        100,
        log=True,
        main=True,
        window=(1e-3, 100),
        when=lambda s: not _gaussian(s),
    ),
)


def build_textbook(fit_input: TableInput) -> Call:
    (smoothing,) = fit_input.settings.pick("var_smoothing", "alpha").values()
    return pipeline(
        *counting(fit_input),
        Call(NaiveBayes, fit_input.settings["variant"], smoothing, priors(fit_input)),
    )


_LIBRARY = ClassificationAlgorithm(
    rank=80,
    family="probability",
    tile=Tile(60),
    traits=("linear", "high", "yes", "no", "sensitive", "any_size"),
    params=PARAMS,
    cost=costs.negligible,
    build=build,
    notices=notices,
    overlay=ellipses,
    views=(View("likelihoods", likelihoods, scoreless=True),),
    explain=explain_posterior,
)
ALGORITHM = _LIBRARY.with_textbook(
    build=build_textbook,
    most_rows=50_000,
    replay=bayes_replay,
    agreement=BAYES_AGREEMENT,
    agrees_on=("prior=0.3", "data=messages&variant=multinomial", "data=messages&variant=bernoulli"),
)
