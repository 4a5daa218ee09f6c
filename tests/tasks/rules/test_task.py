import csv
import io
import random
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest

import mlviz
from mlviz.base.cache import Compartment
from mlviz.base.experiment import Settings
from mlviz.data.sources import Baskets
from mlviz.export.files import as_csv
from mlviz.tasks.registry import algorithms_of
from mlviz.tasks.rules import mining
from mlviz.views.context import FitInput
from tests.reading import panel

FIVE = "rules?data=five_baskets&min_support=0.6"


def mine(algo, baskets, **thresholds):
    defaults = {"min_lift": 0, "max_len": None, "consequents": "any", "engine": "library"}
    job = FitInput(
        "rules", Baskets.from_lists(baskets), Settings(defaults, **thresholds), Compartment()
    )
    fit = mining.mine(job, algorithms_of("rules")[algo])

    def named(itemset):
        return frozenset(job.data.items[i] for i in itemset)

    return {named(s): c for s, c in fit.counts.items()}, {
        (named(a), named(b)) for a, b in fit.rules
    }


def brute_force(baskets, support, confidence, lift):
    items, n = sorted({item for basket in baskets for item in basket}), len(baskets)
    subsets = [frozenset(s) for k in range(1, len(items) + 1) for s in combinations(items, k)]
    count = {s: sum(s <= set(basket) for basket in baskets) for s in subsets}
    frequent = {s: c for s, c in count.items() if Fraction(c, n) >= Fraction(support)}
    return frequent, {
        (a, whole - a)
        for whole in frequent
        for a in frequent
        if a < whole
        and Fraction(count[whole], count[a]) >= Fraction(confidence)
        and Fraction(count[whole] * n, count[a] * count[whole - a]) >= Fraction(lift)
    }


@pytest.mark.parametrize("algo", algorithms_of("rules"))
def test_miners_agree_with_brute_force_in_exact_fractions(algo):
    for seed in range(60):
        rng = random.Random(seed)
        baskets = [
            rng.sample("abcdef", rng.randint(1, 5)) for _ in range(rng.choice([5, 10, 20, 25]))
        ]
        support = rng.choice(["0.1", "0.2", "0.28", "0.3", "0.4", "0.56", "1"])
        confidence, lift = (
            rng.choice(["0", "0.6", "0.7", "0.75", "1"]),
            rng.choice(["0", "1", "1.25"]),
        )
        found = mine(
            algo,
            baskets,
            min_support=float(support),
            min_confidence=float(confidence),
            min_lift=float(lift),
        )
        assert found == brute_force(baskets, support, confidence, lift), seed


def test_five_baskets_by_hand():
    summary = mlviz.run(FIVE + "&min_confidence=0.75").summary()
    rules = summary["tables"]["rules"]
    assert (summary["metrics"]["n_itemsets"], len(rules)) == (9, 12)
    assert max(rule["lift"] for rule in rules) == 1
    rule = next(r for r in rules if (r["antecedent"], r["consequent"]) == (["milk"], ["bread"]))
    assert [rule[k] for k in ("support", "confidence", "lift", "base_rate")] == [
        0.6,
        0.75,
        0.9375,
        0.8,
    ]


def test_the_planted_habits_are_found():
    rules = mlviz.run("rules?data=supermarket").summary()["tables"]["rules"]
    strong = {(*rule["antecedent"], *rule["consequent"]) for rule in rules if rule["lift"] > 1.5}
    assert {("pasta", "tomato sauce"), ("diapers", "beer"), ("bread", "butter", "jam")} <= strong


def test_an_exploding_search_is_refused_before_it_starts():
    with pytest.raises(mlviz.InputError, match="Raise the support"):
        mine("apriori", [list(map(str, range(40)))] * 5, min_support=0.5, min_confidence=0.5)


def test_no_rules_is_explained():
    assert "diapers" in mlviz.run("rules?data=five_baskets&min_support=1").summary()["notices"][0]


def test_the_item_filter_keeps_rules_with_it_on_either_side():
    rows = panel(mlviz.run(FIVE + "&with_item=beer"), "rules").sheet.rows
    assert sorted(row[:2] for row in rows) == [["beer", "diapers"], ["diapers", "beer"]]


def test_downloads_hold_no_formulas_and_keep_chinese():
    saved = as_csv(["=a", "牛奶"], [["=1+1", -2.5], ["@x", "+y"]], "rules?n=9")
    assert saved.startswith(b"\xef\xbb\xbf")
    rows = list(csv.reader(io.StringIO(saved.decode("utf-8-sig"))))
    assert rows == [
        ["'=a", "牛奶", "mlviz link"],
        ["'=1+1", "-2.5", "rules?n=9"],
        ["'@x", "'+y", ""],
    ]


def test_one_rule_by_hand():
    items = mlviz.run(FIVE).context.data.items
    shown = panel(
        mlviz.run(f"{FIVE}&rule={items.index('milk')}-{items.index('bread')}"), "one_rule"
    )
    assert [row[1:] for row in shown.table.rows] == [[3, 1, 4], [1, 0, 1], [4, 1, 5]]
    assert [line.rpartition(" = ")[2] for line in shown.lines[3:]] == [
        "0.9375",
        "-0.0400",
        "0.8000",
    ]
    assert [(row[0], row[2]) for row in shown.sheet.rows] == [
        (1, "yes"),
        (3, "no"),
        (4, "yes"),
        (5, "yes"),
    ]


def test_a_rule_is_redundant_when_a_simpler_one_is_as_confident():
    fit = mlviz.run("rules?n=100&min_support=0.03&min_confidence=0").context.fit
    confidence = {
        rule: Fraction(int(b), int(a))
        for rule, b, a in zip(fit.rules, fit.both, fit.left, strict=True)
    }
    expected = [
        any(
            confidence[s, b] >= confidence[a, b]
            for k in range(1, len(a))
            for s in combinations(a, k)
        )
        for a, b in fit.rules
    ]
    assert fit.redundant.tolist() == expected and any(expected)


def test_what_next_suggests_only_what_is_missing():
    rows = panel(mlviz.run("rules?in_basket=pasta&in_basket=milk"), "what_next").table.rows
    assert rows[0][0] == "tomato sauce" and not {"pasta", "milk"} & {row[0] for row in rows}


def test_the_scatter_is_zoomed_to_its_rules():
    figure = mlviz.run("rules?min_support=0.05&min_confidence=0.6").figure
    dots, layout = figure.data[0], figure.layout
    for values, (low, high) in (
        (np.log10(dots.x), layout.xaxis.range),
        (dots.y, layout.yaxis.range),
    ):
        assert low < min(values) and max(values) < high and np.ptp(values) > (high - low) / 2
