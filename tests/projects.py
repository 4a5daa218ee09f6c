"""A table like those of an assignment: mixed columns, gaps, a long tail and a rare class."""

import numpy as np
import pandas as pd


def customers(rows=400, seed=0):
    rng = np.random.default_rng(seed)
    age, spend = rng.integers(18, 80, rows).astype(float), rng.lognormal(3, 1, rows).round(2)
    plan, calls = rng.choice(["basic", "plus", "pro"], rows), rng.integers(0, 4, rows)
    risk = -0.04 * age + np.log(spend) + (plan == "basic") + rng.logistic(size=rows)
    age[rng.random(rows) < 0.15] = np.nan
    columns = {"age": age, "spend": spend, "plan": plan, "calls": calls}
    return pd.DataFrame({**columns, "left": np.where(risk > 3, "gone", "stays")})


COLUMNS = ["age", "spend", "plan", "calls"]
EVERYTHING = "classification?algo=logistic&target=left&features=all"
