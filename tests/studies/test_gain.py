from urllib.parse import quote

import numpy as np
import pytest
from scipy import stats
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier

import mlviz
from mlviz.studies import gain, stability


def verdict(now, pinned, page="classification"):
    return stability.stability(mlviz.run(f"{page}?{now}&pin={quote(pinned)}")).lines


def test_the_interval_is_the_corrected_paired_t_tests():
    data, gaps = mlviz.run("classification").context.data, []
    for number in range(20):
        fit, held = gain.split(data, number)
        assert not set(fit) & set(held) and len(fit) + len(held) == 300
        knn, logistic = (
            model.fit(data.X[fit], data.y[fit]).score(data.X[held], data.y[held])
            for model in (KNeighborsClassifier(), LogisticRegression())
        )
        gaps.append(100 * (knn - logistic))
    error = np.std(gaps, ddof=1) * np.sqrt(1 / 20 + len(held) / len(fit))
    low, high = stats.t.interval(0.95, 19, np.mean(gaps), error)
    line = verdict("algo=knn", "algo=logistic")[0]
    assert line.startswith(f"The gain is real: {np.mean(gaps):+.1f} points")
    assert f"{low:+.1f} points to {high:+.1f} points" in line


@pytest.mark.parametrize(
    ("now", "pinned", "said"),
    [
        ("algo=logistic", "algo=knn", "The pinned run really is better"),
        ("algo=knn&n_neighbors=7", "algo=knn", "It may be luck"),
        ("algo=tree&max_depth=30", "algo=tree", "There is no gain"),
        ("algo=knn", "algo=knn", "Change a setting"),
        ("algo=knn&noise=0.1", "algo=knn", "other rows"),
        ("algo=knn&data=wine&scale=standard", "algo=knn&data=wine&scale=none", "+"),
    ],
)
def test_it_says_whether_the_gain_is_real(now, pinned, said):
    assert said in " ".join(verdict(now, pinned))
