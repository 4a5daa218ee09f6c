"""The script that reproduces a search for rules."""

from mlviz.algorithms.record import Algorithm
from mlviz.calls import Name, Script
from mlviz.data.sources import Baskets, Source
from mlviz.tasks.rules.mining import miner_call
from mlviz.tasks.tables import write_results
from mlviz.views import Job


def script(script: Script, job: Job[Baskets], algorithm: Algorithm, source: Source) -> None:
    settings = job.settings
    source.write(script, settings)
    encoder = script.use("mlxtend.preprocessing.TransactionEncoder")
    fraction, ceil = script.use("fractions.Fraction"), script.use("math.ceil")
    script.add(
        f"encoder = {encoder}().fit(baskets)",
        "matrix = pd.DataFrame(encoder.transform(baskets), columns=encoder.columns_)",
        "n = len(matrix)",
        "",
        "# Floats lose results that sit on a threshold, so decide on whole counts.",
        *(
            f"{key} = {fraction}('{settings[key]}')"
            for key in ("min_support", "min_confidence", "min_lift")
        ),
    )
    support = Name(f"({ceil}(min_support * n) - 0.5) / n")
    miner = miner_call(job, algorithm, Name("matrix"), support)
    if algorithm.engine == "library":
        miner.kwargs["use_colnames"] = True
    script.assign("itemsets", miner)
    script.add(*["itemsets = pd.DataFrame(itemsets)"] * (algorithm.engine == "textbook"))
    script.add(
        "count = {row.itemsets: round(row.support * n) for row in itemsets.itertuples()}",
        "rules = []",
        "if count:",
        f"    candidates = {script.use('mlxtend.frequent_patterns.association_rules')}(",
        "        itemsets, min_threshold=float(min_confidence) - 1e-9",
        "    )",
        "    for rule in candidates.itertuples():",
        "        a, b = rule.antecedents, rule.consequents",
        f"        confidence = {fraction}(count[a | b], count[a])",
        "        lift = confidence * n / count[b]",
        "        if confidence >= min_confidence and lift >= min_lift"
        + (" and len(b) == 1:" if settings["consequents"] == "one" else ":"),
        "            rules.append(rule)",
        "",
        "plt.scatter(",
        "    [rule.support for rule in rules],",
        "    [rule.confidence for rule in rules],",
        "    c=[rule.lift for rule in rules],",
        ")",
    )
    sizes = {"n_baskets": "n", "n_items": "matrix.shape[1]"}
    write_results(script, job, algorithm, **sizes, n_itemsets="len(itemsets)", n_rules="len(rules)")
