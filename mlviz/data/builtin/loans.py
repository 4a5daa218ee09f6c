"""Generated loans, with named columns and a class that can be made rare."""

from dataclasses import replace

import numpy as np
import pandas as pd

from mlviz.base.calls import Call
from mlviz.base.params import Float
from mlviz.data.builtin.bundled import from_call
from mlviz.data.builtin.generated import SEED, SIZE


def make_loans(n: int, default_rate: float, withheld: float, seed: int) -> pd.DataFrame:
    """Each borrower has a risk, part of it luck. Those with the highest default."""
    rng = np.random.default_rng(seed)
    debt = 100 * rng.beta(3, 7, n)
    cards = 1 + rng.poisson(1 + debt / 20)
    income = np.round(rng.lognormal(10.7, 0.4, n), -2)
    years = np.round(rng.gamma(2, 3.5, n), 1)
    home = rng.choice(["mortgage", "owns", "rents"], n, p=[0.4, 0.2, 0.4])
    risk = 0.13 * debt + 0.4 * cards - 2.5 * np.log(income) - 0.1 * years + 0.7 * (home == "rents")
    rank = np.argsort(np.argsort(-(risk + rng.logistic(size=n))))
    defaulted = rank < max(2, round(default_rate * n))
    income[rng.random(n) < np.where(defaulted, withheld, withheld / 10)] = np.nan
    columns = {
        "debt": debt.round(3),
        "cards": cards,
        "income": income,
        "years": years,
        "home": home,
    }
    return pd.DataFrame({**columns, "outcome": defaulted.astype(int)})


LOANS = replace(
    from_call(
        "loans",
        lambda settings: Call(make_loans, **settings.pick("n", "default_rate", "withheld", "seed")),
        "outcome",
        ("debt", "income"),
        (
            Float("default_rate", 0.15, 0.01, 0.5, 0.01, main=True),
            Float("withheld", 0.0, 0, 0.9, 0.05),
            replace(SIZE, default=600),
            SEED,
        ),
        class_names={0: "repaid", 1: "defaulted"},
    ),
    generated=True,
)
