"""The script that reproduces a search for rules."""

from mlviz.base.calls import Name
from mlviz.base.script import Script
from mlviz.data.sources import Baskets, Source
from mlviz.tasks.rules.mining import Miner, counts_call, rules_call
from mlviz.tasks.shared.table_script import write_results
from mlviz.views.context import FitInput


def script(script: Script, fit_input: FitInput[Baskets], algorithm: Miner, source: Source) -> None:
    source.write(script, fit_input.settings)
    encoder = script.use("mlxtend.preprocessing.TransactionEncoder")
    script.add(
        f"encoder = {encoder}().fit(baskets)",
        "matrix = pd.DataFrame(encoder.transform(baskets), columns=encoder.columns_)",
        "n = len(matrix)",
        "",
        "# Floats lose results that sit on a threshold, so these decide on whole counts.",
    )
    script.assign("counts", counts_call(fit_input, algorithm))
    script.assign("found", rules_call(fit_input, Name("counts")))
    script.add(
        'columns = ["antecedent", "consequent", "both", "left", "right"]',
        "rules = pd.DataFrame(found, columns=columns)",
        'for side in ("antecedent", "consequent"):',
        "    rules[side] = [list(matrix.columns[list(items)]) for items in rules[side]]",
        'rules["support"] = rules["both"] / n',
        'rules["confidence"] = rules["both"] / rules["left"]',
        'rules["lift"] = rules["confidence"] * n / rules["right"]',
        "",
        'plt.scatter(rules["support"], rules["confidence"], c=list(rules["lift"]))',
    )
    sizes = {"n_baskets": "n", "n_items": "matrix.shape[1]"}
    write_results(
        script, fit_input, algorithm, **sizes, n_itemsets="len(counts)", n_rules="len(rules)"
    )
