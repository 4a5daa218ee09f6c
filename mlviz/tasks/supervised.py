"""What the pages that predict a target share."""

from mlviz.algorithms.families.supervised import TableJob, Trained, TrainedScene
from mlviz.algorithms.record import Algorithm
from mlviz.calls import Call, Name, Script, pipeline
from mlviz.data.generated import SEED
from mlviz.data.sources import Source
from mlviz.params import Float
from mlviz.tasks.tables import overflow_explained, write_arrays
from mlviz.text import Message

SPLIT = (Float("holdout", 0.3, 0, 0.5, 0.05), SEED)


def fit(job: TableJob, algorithm: Algorithm) -> Trained:
    data, call = job.data, algorithm.build(job)
    with overflow_explained():
        model = call.run().fit(data.Z_train, data.y_train)
        return Trained(model, model.predict(data.Z))


def notices(scene: TrainedScene, algorithm: Algorithm) -> list[Message]:
    return [*scene.data.notices, *algorithm.notices(scene, scene.fit.model)]


def write_fit(script: Script, job: TableJob, algorithm: Algorithm, source: Source) -> None:
    """Define the split and the fitted `model`."""
    data, settings = job.data, job.settings
    write_arrays(script, job, source)
    if len(data.validation):
        split = Call(
            "sklearn.model_selection.train_test_split",
            Name("X"),
            Name("y"),
            test_size=settings["holdout"],
            **({"stratify": Name("y")} if data.classes else {}),
            random_state=settings["seed"],
        )
        script.assign("X_train, X_valid, y_train, y_valid", split)
    else:
        script.add("X_train, y_train = X, y")
    model = pipeline(*data.steps, algorithm.build(job))
    script.add("")
    script.assign("model", model)
    script.add("model.fit(X_train, y_train)")


def score_expressions(job: TableJob, metric: str) -> dict[str, str]:
    held_out = "model.score(X_valid, y_valid)" if len(job.data.validation) else "None"
    return {f"train_{metric}": "model.score(X_train, y_train)", f"validation_{metric}": held_out}
