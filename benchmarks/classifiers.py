"""For each classifier, one slider that the baseline and mlviz move through the same values."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class Slider:
    estimator: str
    key: str
    start: Any
    step: Any = 1
    log: bool = False
    arguments: Callable[[dict[str, Any]], dict[str, Any]] = dict
    """The baseline's arguments, with mlviz's defaults where they are not the library's."""

    def link(self, algo: str) -> str:
        start = 10**self.start if self.log else self.start
        return f"classification?algo={algo}&data=moons&n=300&{self.key}={start}"


def _network(setting: dict[str, Any]) -> dict[str, Any]:
    size = {"hidden_layer_sizes": (setting["units"],), "max_iter": 300}
    return {**size, "learning_rate_init": 0.05, "random_state": 42}


CLASSIFIERS = {
    "knn": Slider("sklearn.neighbors:KNeighborsClassifier", "n_neighbors", 5),
    "svm": Slider("sklearn.svm:SVC", "gamma", 0.0, 0.1, log=True),
    "logistic": Slider("sklearn.linear_model:LogisticRegression", "C", -1.0, 0.1, log=True),
    "tree": Slider("sklearn.tree:DecisionTreeClassifier", "min_samples_leaf", 1),
    "forest": Slider("sklearn.ensemble:RandomForestClassifier", "n_estimators", 100),
    "boosting": Slider("sklearn.ensemble:GradientBoostingClassifier", "n_estimators", 100),
    "xgboost": Slider("xgboost:XGBClassifier", "n_estimators", 100),
    "lightgbm": Slider("lightgbm:LGBMClassifier", "n_estimators", 100),
    "bayes": Slider("sklearn.naive_bayes:GaussianNB", "var_smoothing", -2.0, 0.1, log=True),
    "mlp": Slider("sklearn.neural_network:MLPClassifier", "units", 12, arguments=_network),
}
