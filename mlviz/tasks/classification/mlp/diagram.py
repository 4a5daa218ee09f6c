"""The network drawn as a network, at the end of its training or all through it."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from urllib.parse import urlencode

import numpy as np

from mlviz.base.arrays import Array
from mlviz.base.params import Choice, Text, Texts, query_of
from mlviz.figures.palette import colour
from mlviz.tasks.classification.mlp import passes
from mlviz.tasks.classification.mlp.passes import Pass, Unit, unit_name
from mlviz.tasks.classification.mlp.responses import Responses
from mlviz.tasks.classification.mlp.shape import MOST_LAYERS, MOST_UNITS, resized, sizes_of
from mlviz.tasks.classification.mlp.training import inputs_of, log_losses, network_of, snapshots
from mlviz.tasks.shared.explaining import asked_point
from mlviz.tasks.shared.trained import TrainedContext
from mlviz.tasks.supervised.scoring import on_which_rows
from mlviz.textbook.estimator import softmax
from mlviz.textbook.mlp import Network
from mlviz.views.network import LayerSpec, NetworkSpec, Snapshot, UnitSpec, pictures
from mlviz.views.numbers import percent, significant
from mlviz.views.panel import Action, Panel, View

_MOST_INPUTS, _MOST_UNITS, _MOST_POINTS = 10, 32, 400
_DIRECTION = Choice("direction", "forward", ("forward", "backward"))
PARAMS = (Text("training", ""), Text("direction", ""), Text("unit", ""), Texts("silence", ()))


def _key(unit: Unit) -> str:
    return f"{unit[0]}_{unit[1] + 1}"


@dataclass
class _Diagram:
    context: TrainedContext
    responses: Responses

    @cached_property
    def whole(self) -> Network:
        return network_of(self.context.fit.estimator)

    @cached_property
    def drawn(self) -> list[Array]:
        """For each layer, the units that have room. Of many inputs, the most heavily weighted."""
        strength = np.abs(self.whole.weights[0]).sum(axis=1)
        count = 0 if self.responses.kind == "pixels" else _MOST_INPUTS
        inputs = np.sort(np.argsort(-strength, kind="stable")[:count])
        return [inputs, *(np.arange(len(biases))[:_MOST_UNITS] for biases in self.whole.biases)]

    @cached_property
    def units(self) -> dict[str, Unit]:
        """Those that can be chosen, by their names in a link."""
        found = ((layer, int(i)) for layer, units in enumerate(self.drawn) if layer for i in units)
        return {_key(unit): unit for unit in found}

    @property
    def chosen(self) -> Unit | None:
        return self.units.get(self.context.view["unit"])

    def is_hidden(self, unit: Unit) -> bool:
        return unit[0] < len(self.whole.weights)

    @cached_property
    def silenced(self) -> list[Unit]:
        named = (self.units.get(key) for key in dict.fromkeys(self.context.view["silence"]))
        return [unit for unit in named if unit and self.is_hidden(unit)]

    def quietened(self, network: Network) -> Network:
        network = network.copy()
        for layer, position in self.silenced:
            network.weights[layer][position] = 0
        return network

    @cached_property
    def rows(self) -> Array:
        return np.random.default_rng(0).permutation(len(self.context.data))[:_MOST_POINTS]

    def answers(self, network: Network, rows: Array) -> Array:
        sums = network.forward(inputs_of(self.context, self.context.data.Z[rows]))[-1]
        return np.asarray(softmax(sums).argmax(axis=1))

    def edges(self, matrices: list[Array], largest: float) -> list[list[float]]:
        pairs = zip(matrices, pairwise(self.drawn), strict=True)
        return [
            (each[np.ix_(*units)] / (largest or 1)).clip(-1, 1).round(2).ravel().tolist()
            for each, units in pairs
        ]

    def snapshot(self, epoch: int, network: Network, last: bool) -> Snapshot:
        """All but the last pass quickly, and so are coarser."""
        network, responses = self.quietened(network), self.responses
        side = 20 if sum(map(len, self.drawn)) <= 40 else 12
        tiles = [
            layer[units]
            for layer, units in zip(responses.of_units(network, side), self.drawn, strict=True)
        ]
        found: Snapshot = {
            "epoch": epoch,
            "units": pictures(np.concatenate(tiles), steps=24),
            "edges": self.edges(network.weights, max(np.abs(W).max() for W in self.whole.weights)),
            "losses": log_losses(self.context, network),
        }
        side = 80 if last else 40 if len(self.context.data.classes) <= 3 else 24
        if responses.kind == "plane":
            found["scores"] = responses.of_classes(network, side)
        else:
            found["answers"] = self.answers(network, self.rows).tolist()
        if chosen := self.chosen:
            found["large"] = pictures(
                responses.of_units(network, side)[chosen[0]][[chosen[1]]], steps=48
            )
        return found

    def layer(self, layer: int, followed: Pass | None) -> LayerSpec:
        context, sizes, units = (
            self.context,
            list(sizes_of(self.context.settings)),
            list[UnitSpec](),
        )
        for unit in ((layer, int(i)) for i in self.drawn[layer]):
            name, picked = unit_name(context, unit), unit == self.chosen
            label = "" if 0 < layer <= len(sizes) else name
            number = significant(followed.labels[layer][unit[1]], 2) if followed else ""
            query = urlencode({"unit": "" if picked else _key(unit)}) if layer else ""
            marked = unit == followed.unit if followed else picked
            units.append(
                {
                    "name": name,
                    "label": label,
                    "number": number,
                    "query": query,
                    "chosen": marked,
                    "silenced": unit in self.silenced,
                }
            )
        total = len(self.whole.biases[layer - 1]) if layer else len(self.whole.weights[0])
        more = context.say("mlp.more", count=total - len(units)) if total > len(units) else ""
        title, queries = context.say("mlp.output" if layer else "mlp.inputs"), ["", ""]
        if 0 < layer <= len(sizes):
            before, after, title = sizes[: layer - 1], sizes[layer:], str(total)
            fewer = [*before, *([total - 1] * (total > 1)), *after]
            queries = [
                resized(fewer) if fewer else "",
                resized([*before, total + 1, *after]) * (total < MOST_UNITS),
            ]
        return {
            "title": title,
            "units": units,
            "more": more,
            "fewer_query": queries[0],
            "more_query": queries[1],
        }

    def actions(self) -> list[Action]:
        say, settings, found = self.context.say, self.context.settings, []
        if len(sizes := list(sizes_of(settings))) < MOST_LAYERS:
            longer = [*sizes, min(sizes[-1], 4)]
            found.append(Action(say("mlp.add_layer"), resized(longer), "layers"))
        if len(sizes) > 1:
            found.append(Action(say("mlp.remove_layer"), resized(sizes[:-1]), "layers"))
        for key in (key for key in ("squares", "product") if key in settings):
            label = f"{'+−'[settings[key]]} {say(f'mlp.{key}')}"
            found.append(Action(label, query_of({key: "" if settings[key] else True}), key))
        if (chosen := self.chosen) and self.is_hidden(chosen):
            quiet = [("silence", _key(unit)) for unit in {*self.silenced} ^ {chosen}]
            label = say("mlp.wake" if chosen in self.silenced else "mlp.silence")
            found.insert(0, Action(label, urlencode(sorted(quiet) or [("silence", "")])))
        return found

    def what_silence_costs(self) -> list[str]:
        if not self.silenced:
            return []
        context, rows = self.context, self.context.data.scored
        before, after = (
            percent(float(np.mean(self.answers(network, rows) == context.data.y[rows])))
            for network in (self.whole, self.quietened(self.whole))
        )
        names = ", ".join(unit_name(context, unit) for unit in self.silenced)
        cost = context.say("mlp.silenced", units=names, before=before, after=after)
        return [f"{cost} {on_which_rows(context)}"]


def _draw(context: TrainedContext) -> Panel:
    data, say, view, responses = context.data, context.say, context.view, Responses(context)
    diagram, last = _Diagram(context, responses), context.fit.estimator.n_iter_
    direction = "backward" if view["direction"] == "backward" else "forward"
    asked, followed = asked_point(context, data.plane.points, data.plane.exact), None
    film = snapshots(context) if view["training"] == "true" and not asked else {last: diagram.whole}
    shots = [diagram.snapshot(epoch, each, epoch == last) for epoch, each in film.items()]
    if asked:
        follow = passes.backward if direction == "backward" else passes.forward
        followed = follow(context, diagram.quietened(diagram.whole), asked[0], diagram.chosen)
        shots[0]["edges"] = diagram.edges(
            followed.edges, max(np.abs(each).max() for each in followed.edges)
        )
    places, held_out = (
        responses.shares(data.plane.points[diagram.rows]).round(3),
        np.isin(diagram.rows, data.validation),
    )
    network: NetworkSpec = {
        "layers": [diagram.layer(layer, followed) for layer in range(len(diagram.drawn))],
        "snapshots": shots,
        "points": list(
            zip(*places.T.tolist(), data.y[diagram.rows].tolist(), held_out.tolist(), strict=True)
        ),
        "window": [*responses.window.x, *responses.window.y],
        "colours": list(map(colour, range(len(data.classes)))),
        "curves": [say("split.training"), say("split.validation")][: len(shots[0]["losses"])],
        "outputTitle": say("mlp.output_silenced" if diagram.silenced else "mlp.output"),
        "largeTitle": unit_name(context, diagram.chosen) if diagram.chosen else "",
        "backwards": direction == "backward",
    }
    if asked:
        across, down = responses.shares(asked[1]).tolist()
        network["star"] = across, down
    caption = (
        f"{say(f'mlp.{direction}')} {say('mlp.scaled') * bool(context.settings['scale'])}".strip()
        if asked
        else f"{say(f'mlp.of_{responses.kind}')} {say('mlp.edges')}"
    )
    return Panel(
        caption=caption,
        lines=[*diagram.what_silence_costs(), *(followed.lines if followed else ())],
        controls=[replace(_DIRECTION, default=direction)] * bool(asked),
        network=network,
        place_key="at",
        place_clears=("point",),
        actions=[Action(say("mlp.leave_point"), "at=&point=")] * bool(asked) + diagram.actions(),
    )


NETWORK = View("network", _draw, PARAMS, fits=2)
