"""The built-in baskets."""

from collections.abc import Callable

import numpy as np

from mlviz.base.calls import Call
from mlviz.base.experiment import Settings
from mlviz.base.params import Int, Param
from mlviz.base.script import Script
from mlviz.data.builtin.generated import SEED
from mlviz.data.sources import Baskets, Source


def five_baskets() -> list[list[str]]:
    return [
        ["milk", "bread", "diapers"],
        ["cola", "bread", "diapers", "beer"],
        ["milk", "diapers", "beer", "eggs"],
        ["bread", "milk", "diapers", "beer"],
        ["bread", "milk", "diapers", "cola"],
    ]


def make_supermarket(n: int, seed: int) -> list[list[str]]:
    """Invented shoppers: items are picked independently, then five habits are planted."""
    popularity = {
        "milk": 0.45, "bread": 0.35, "eggs": 0.28, "apples": 0.22, "bananas": 0.2,
        "rice": 0.18, "coffee": 0.16, "pasta": 0.16, "cola": 0.15, "chips": 0.14,
        "tea": 0.13, "diapers": 0.12, "cereal": 0.12, "beer": 0.1, "butter": 0.14,
        "cheese": 0.1, "sugar": 0.07, "tomato sauce": 0.06, "jam": 0.05, "soap": 0.05,
    }  # fmt: skip
    habits = [
        (["pasta"], "tomato sauce", 0.75),
        (["diapers"], "beer", 0.6),
        (["cereal"], "milk", 0.85),
        (["coffee"], "sugar", 0.45),
        (["bread", "butter"], "jam", 0.8),
    ]
    rng = np.random.default_rng(seed)
    bought = {item: rng.random(n) < share for item, share in popularity.items()}
    for causes, effect, chance in habits:
        has_causes = np.all([bought[item] for item in causes], axis=0)
        bought[effect] |= has_causes & (rng.random(n) < chance)
    baskets = [[item for item in bought if bought[item][i]] for i in range(n)]
    return [basket or ["milk"] for basket in baskets]  # no basket is empty


def _shop(name: str, make: Callable[..., list[list[str]]], *params: Param) -> Source:
    def call(settings: Settings) -> Call:
        return Call(make, **settings.pick(*(param.key for param in params)))

    def write(script: Script, settings: Settings) -> None:
        script.assign("baskets", call(settings))

    return Source(name, lambda s: Baskets.from_lists(call(s).run()), write, params, bool(params))


FIVE_BASKETS = _shop("five_baskets", five_baskets)
SUPERMARKET = _shop("supermarket", make_supermarket, Int("n", 1000, 10, 5000, 10), SEED)
