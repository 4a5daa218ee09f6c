"""Least squares, plain or with a ridge or lasso penalty."""

import numpy as np

from mlviz.base.arrays import Model, last_step
from mlviz.base.calls import Call, pipeline
from mlviz.base.params import Choice, Flag, Float, Values, two_figures
from mlviz.base.script import Script
from mlviz.data.dataset import Dataset
from mlviz.tasks.families.linear import descent, polynomial
from mlviz.tasks.families.linear.explain import explain_terms
from mlviz.tasks.families.linear.path import Penalty, path_view
from mlviz.tasks.families.linear.replay import DESCENT_AGREEMENT, descent_replay
from mlviz.tasks.record import Metric, unconverged
from mlviz.tasks.regression.linear import path
from mlviz.tasks.regression.record import RegressionAlgorithm
from mlviz.tasks.regression.views.pictures import RESIDUALS
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.text.words import Message
from mlviz.textbook.linear import LinearRegression
from mlviz.views.context import TableInput
from mlviz.views.numbers import significant
from mlviz.views.panel import Card, Panel, View

# The default tol discards weak directions, and high powers are weak directions.
_LEAST_SQUARES = Call("sklearn.linear_model.LinearRegression", tol=1e-13)


def _mild(data: Dataset, settings: Values) -> Values:
    """The lasso's alpha is in the target's units: on small numbers, 1 sets every weight to zero."""
    spread = float(data.y_train.std())
    if settings["penalty"] != "lasso" or not spread:
        return {}
    if not data.table.own:
        return {"default": 0.01} if spread < 10 else {}
    low, high = 1e-5 * spread, 10 * spread
    limits = {"low": min(1e-6, low / 10), "high": max(1e4, high * 10)}
    return {"default": two_figures(0.01 * spread), "window": (low, high), **limits}


def build(fit_input: TableInput) -> Call:
    settings = fit_input.settings
    chosen = settings.pick("alpha", "fit_intercept")
    if settings["penalty"] == "ridge":
        model = Call("sklearn.linear_model.Ridge", **chosen)
    elif settings["penalty"] == "lasso":
        model = Call("sklearn.linear_model.Lasso", **chosen, max_iter=3000)
    else:
        model = Call(_LEAST_SQUARES.target, **chosen, **_LEAST_SQUARES.kwargs)
    return pipeline(*polynomial.expansion(fit_input), model)


def _lost_terms(fit_input: TableInput, model: Model) -> list[Message]:
    """Why least squares found fewer directions than there are terms, if it did."""
    data, powers = fit_input.data, polynomial.powers_of(model, fit_input.data.Z.shape[1])
    # A category's flags add up to 1, and a product of two of them is nothing new.
    flags = np.array([name if category is not None else "" for name, category in data.encoded])
    new = np.ones(len(powers), bool)
    for name in set(flags) - {""}:
        own = powers[:, flags == name]
        new &= (own.sum(axis=1) <= 1) & (own[:, 0] == 0)
    settings = fit_input.settings  # only a direct solver reports a rank
    solved = settings["solver"] == "normal" if "solver" in settings else not settings["penalty"]
    rank = last_step(model).rank_ if solved else len(powers)
    if rank >= new.sum():
        return []
    if fit_input.settings["scale"] is None:
        scaled = pipeline(*polynomial.expansion(fit_input), _LEAST_SQUARES).run()
        if last_step(scaled.fit(data.standardised().Z_train, data.y_train)).rank_ > rank:
            return [Message("linear.lost_to_rounding")]
    return [Message("linear.underdetermined")]


def notices(fit_input: TableInput, model: Model) -> list[Message]:
    estimator, found = last_step(model), []
    if fit_input.settings["penalty"] == "lasso" and estimator.n_iter_ >= estimator.max_iter:
        found += unconverged(estimator.max_iter)
    found += _lost_terms(fit_input, model)
    if not fit_input.settings["fit_intercept"] and fit_input.settings["scale"]:
        found.append(Message("linear.shifted_origin"))
    return found


def cards(context: TrainedContext) -> list[Card]:
    coefficients, intercept = polynomial.own_coefficients(context.data, context.fit.model)[0]
    if len(coefficients) > 1:
        return polynomial.cards(context)
    dated = context.data.features[0] in context.data.table.dates
    note = context.say(
        "linear.per_day" if dated else "linear.intercept", value=significant(intercept)
    )
    return [Card(context.say("card.slope"), significant(coefficients[0]), note)]


def coefficients(context: TrainedContext) -> Panel:
    target = context.name(context.data.target)
    return polynomial.coefficient_panel(
        context, [target], context.say("linear.caption", target=target)
    )


def _write_own_units(script: Script, fit_input: TableInput) -> None:
    data, scale = fit_input.data, fit_input.settings["scale"]
    numbers = [name for name, category in data.encoded if category is None]
    script.add("", "coefficients, intercept = estimator.coef_.tolist(), estimator.intercept_")
    if not scale or not numbers:
        return
    scaler = f"model[{len(data.steps) - 1}]"
    if not data.all_numeric:
        scaler += "['numbers']" + ("[-1]" if data.has_gaps else "")
    undo = {
        "standard": "1 / scaler.scale_, -scaler.mean_ / scaler.scale_",
        "minmax": "scaler.scale_, scaler.min_",
    }
    script.add(
        "# Back to the data's own units.", f"scaler = {scaler}", f"slope, offset = {undo[scale]}"
    )
    if flags := data.Z.shape[1] - len(numbers):
        script.add(f"slope, offset = np.r_[slope, [1] * {flags}], np.r_[offset, [0] * {flags}]")
    if fit_input.settings["degree"] == 1:
        script.add(
            "intercept += estimator.coef_ @ offset",
            "coefficients = (estimator.coef_ * slope).tolist()",
        )
    else:
        script.add(
            f"coefficients, intercept = {script.use(polynomial.in_own_units)}(",
            "    estimator.coef_, intercept, model[-2].powers_, slope, offset",
            ")",
        )


def build_textbook(fit_input: TableInput) -> Call:
    expansion, chosen = (
        polynomial.expansion(fit_input),
        fit_input.settings.pick("alpha", "fit_intercept", "solver"),
    )
    schedule = descent.schedule(fit_input) if chosen["solver"] == "descent" else {}
    return pipeline(*expansion, Call(LinearRegression, **chosen, **schedule))


_LIBRARY = RegressionAlgorithm(
    rank=10,
    default=True,
    traits=("linear", "high", "powers", "penalised", "sensitive", "millions"),
    tip_needs="curve",
    params=(
        polynomial.degree_param(20),
        Choice("penalty", None, (None, "ridge", "lasso"), main=True, ours=True),
        Float(
            "alpha",
            1.0,
            1e-6,
            1e4,
            log=True,
            main=True,
            when=lambda s: bool(s["penalty"]),
            adapt=_mild,
        ),
        Flag("fit_intercept", True),
    ),
    cost=polynomial.cost,
    build=build,
    notices=notices,
    metrics=(
        Metric(
            "intercept",
            lambda fit_input, model: polynomial.own_coefficients(fit_input.data, model)[0][1],
            "intercept",
            _write_own_units,
        ),
        Metric(
            "coefficients",
            lambda fit_input, model: polynomial.own_coefficients(fit_input.data, model)[0][0],
            "coefficients",
        ),
    ),
    cards=cards,
    views=(
        RESIDUALS,
        View("coefficients", coefficients, scoreless=True),
        path_view(
            Penalty(
                "alpha",
                build,
                path.with_penalty,
                path.span,
                lambda settings: settings["penalty"] == "lasso",
                path.squared_errors,
            )
        ),
    ),
    explain=explain_terms,
)
ALGORITHM = _LIBRARY.with_textbook(
    own=(
        Choice("penalty", None, (None, "ridge"), main=True, ours=True),
        Choice("solver", "normal", ("normal", "descent"), main=True, ours=True),
        *descent.descent_params(when=lambda settings: settings["solver"] == "descent"),
    ),
    cost=polynomial.descent_cost,
    build=build_textbook,
    notices=lambda fit_input, model: [
        *notices(fit_input, model),
        *descent.descent_notices(fit_input, model),
    ],
    replay=descent_replay,
    replayed_with=(("solver", "descent"),),
    agreement=DESCENT_AGREEMENT,
    agrees_on=(
        "degree=6",
        "degree=2&penalty=ridge&fit_intercept=false",
        "data=wide&features=all&solver=descent",
    ),
)
