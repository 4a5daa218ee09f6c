"""One point through the network: forwards to the answer, then backwards to a weight."""

import math
from dataclasses import dataclass

import numpy as np

from mlviz.base.arrays import Array
from mlviz.tasks.classification.mlp.shape import input_names
from mlviz.tasks.classification.mlp.training import inputs_of
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.text.words import Words
from mlviz.textbook.estimator import softmax
from mlviz.textbook.mlp import ACTIVATIONS, Network
from mlviz.views.explanation import Point
from mlviz.views.numbers import digits_to_check, percent, significant
from mlviz.views.plane import class_names

Unit = tuple[int, int]
"""(layer, position), with the inputs as layer 0."""
_MOST_TERMS, _STEP = 4, 0.01


@dataclass(frozen=True, eq=False)
class Pass:
    labels: list[Array]
    """A number for each unit of each layer."""
    edges: list[Array]
    lines: list[str]
    unit: Unit
    """The one whose arithmetic the lines give."""


def unit_name(context: TrainedContext, unit: Unit) -> str:
    (layer, position), biases = unit, context.fit.estimator.intercepts_
    if layer == 0:
        return input_names(context)[position]
    if layer < len(biases):
        return context.say("mlp.unit_of", layer=layer, number=position + 1)
    return class_names(context)[position + (len(biases[-1]) == 1)]


def _sum_of_products(
    say: Words, left: Array, right: Array, start: float | None = None
) -> tuple[str, float]:
    """Written so that it can be checked by hand: its largest terms, and the others as one."""
    order, total = (
        np.argsort(-np.abs(left * right), kind="stable"),
        float(left @ right + (start or 0)),
    )
    most = _MOST_TERMS + (len(order) == _MOST_TERMS + 1)
    listed, rest = np.sort(order[:most]), order[most:]
    plain: list[float] = [
        *([float(left[rest] @ right[rest])] * bool(len(rest))),
        *([] if start is None else [start]),
    ]
    count = len(listed)

    def by_hand(numbers: list[float]) -> float:
        return float(
            np.dot(numbers[:count], numbers[count : 2 * count]) + sum(numbers[2 * count :])
        )

    numbers: list[float] = [*left[listed], *right[listed], *plain]
    digits = min(6, digits_to_check(numbers, significant(total, 3), fewest=3, combine=by_hand))
    terms = [f"{significant(left[i], digits)} × {significant(right[i], digits)}" for i in listed]
    others = [significant(each, digits) for each in plain]
    if len(rest):
        others[0] = say("mlp.the_rest", total=others[0], count=len(rest))
    return " + ".join([*terms, *others]), total


def _beside(chance: float, wanted: int) -> str:
    """With enough digits to show how far it is from what was wanted."""
    gap = abs(chance - wanted)
    return (
        f"{chance:.{min(16, 2 - math.floor(math.log10(gap)))}f}"
        if wanted and gap
        else significant(chance, 4)
    )


def forward(context: TrainedContext, network: Network, point: Point, chosen: Unit | None) -> Pass:
    say, outputs = (
        context.say,
        [each[0] for each in network.forward(inputs_of(context, point.z[None]))],
    )
    chances, last = softmax(outputs[-1][None])[0], len(network.weights)
    signals = [output[:, None] * W for output, W in zip(outputs, network.weights, strict=False)]
    layer, position = unit = chosen or (1, int(np.abs(signals[1]).sum(axis=1).argmax()))
    worked, total = _sum_of_products(
        say,
        network.weights[layer - 1][:, position],
        outputs[layer - 1],
        network.biases[layer - 1][position],
    )
    lines = [
        say("mlp.its_sum", unit=unit_name(context, unit), sum=worked, total=significant(total, 3))
    ]
    if layer < last:
        function = say(f"classification.mlp.activation.{network.activation}")
        lines[0] += " " + say(
            "mlp.its_output", function=function, output=significant(outputs[layer][position], 3)
        )
    best = int(chances.argmax())
    lines.append(say("mlp.answer", name=class_names(context)[best], share=percent(chances[best])))
    return Pass([*outputs[:-1], chances[-len(outputs[-1]) :]], signals, lines, unit)


def backward(context: TrainedContext, network: Network, point: Point, chosen: Unit | None) -> Pass:
    """For this point's log loss alone. A place has no class, so it is given the runner-up."""
    say, X = context.say, inputs_of(context, point.z[None])
    outputs, names = network.forward(X), class_names(context)
    chances = softmax(outputs[-1])[0]
    truth = int(np.argsort(chances)[-2] if point.row is None else context.data.y[point.row])
    Y = np.eye(len(chances))[[truth]]
    deltas = [each[0] for each in network.backward(outputs, Y)]
    gradients = [np.outer(output[0], delta) for output, delta in zip(outputs, deltas, strict=False)]
    layer, position = unit = chosen or (1, int(np.abs(deltas[0]).argmax()))
    source, delta = int(np.abs(outputs[layer - 1][0]).argmax()), deltas[layer - 1][position]
    shown = (
        position + (len(deltas[-1]) == 1)
        if layer == len(deltas)
        else truth
        if len(deltas[-1]) > 1
        else 1
    )
    lines = [
        say(
            "mlp.supposed" if point.row is None else "mlp.its_class",
            name=names[truth],
        )
        + " "
        + say(
            "mlp.output_delta",
            name=names[shown],
            chance=_beside(chances[shown], int(shown == truth)),
            wanted=int(shown == truth),
            delta=significant(chances[shown] - (shown == truth), 3),
        )
    ]
    if layer < len(deltas):
        worked, _ = _sum_of_products(say, network.weights[layer][position], deltas[layer])
        slope = float(ACTIVATIONS[network.activation][1](outputs[layer][0])[position])
        lines.append(
            say(
                "mlp.hidden_delta",
                unit=unit_name(context, unit),
                slope=significant(slope, 4),
                sum=worked,
                delta=significant(delta, 3),
            )
        )
    before, every = network.loss_and_gradients(X, Y, alpha=0)
    stepped = network.copy()
    for value, gradient in zip((*stepped.weights, *stepped.biases), every, strict=True):
        value -= _STEP * gradient
    own = gradients[layer - 1][source, position]
    lines.append(
        say(
            "mlp.gradient",
            source=unit_name(context, (layer - 1, source)),
            delta=significant(delta, 4),
            input=significant(outputs[layer - 1][0, source], 4),
            gradient=significant(own, 3),
            step=_STEP,
            old=significant(network.weights[layer - 1][source, position], 4),
            change=significant(-_STEP * own, 3),
            before=significant(before, 4),
            gain=significant(stepped.loss_and_gradients(X, Y, alpha=0)[0] - before, 3),
        )
    )
    return Pass([outputs[0][0], *deltas], gradients, lines, unit)
