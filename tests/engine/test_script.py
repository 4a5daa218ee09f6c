"""An exported script prints the numbers on the screen."""

import ast
import contextlib
import io
import subprocess
import sys
import warnings

import matplotlib.pyplot as plt
import pytest

import mlviz
from mlviz.base.params import Choice
from mlviz.tasks.registry import TASKS
from tests.discovery import ENGINES, corners, kinds_of_data, link_to, resolve, small
from tests.refusals import is_justified
from tests.sampling import some


def printed(output):
    return {
        name: value if name == "root" and value != "None" else ast.literal_eval(value)
        for name, _, value in (line.partition(": ") for line in output.splitlines())
    }


def defined(metrics):
    return {name: value for name, value in metrics.items() if value is not None}


def assert_reproduces(result):
    code, output = result.code(), io.StringIO()
    assert "import mlviz" not in code and "from mlviz" not in code
    with contextlib.redirect_stdout(output), warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # not converging is the script's own news
        warnings.simplefilter("ignore", RuntimeWarning)
        exec(compile(code, "script", "exec", dont_inherit=True), {"__name__": "__main__"})
    plt.close("all")
    numbers, metrics = defined(printed(output.getvalue())), defined(result.summary()["metrics"])
    assert numbers.keys() == metrics.keys()
    for name, value in metrics.items():
        close = 1e-6 if name.endswith("log_loss") else 1e-7  # XGBoost's is in single precision
        expected = value if isinstance(value, str) else pytest.approx(value, rel=close, abs=1e-9)
        assert numbers[name] == expected, (name, result.resolved.link)


@pytest.mark.parametrize(("page", "algo", "engine"), ENGINES)
@pytest.mark.slow
def test_script_agrees_for_every_option(page, algo, engine):
    starts = [small(page, algo, engine, data) for data in kinds_of_data(page)]
    queries = [*starts, *({**start, "features": "all"} for start in starts[1:])]
    controls = resolve(page, starts[0]).controls
    for query in corners(page, starts[0], ("algorithm", "data")):
        key = list(query)[-1]
        if key in (
            "holdout",
            "test",
            "features",
            "n_iter_no_change",
            "early_stopping_rounds",
        ) or isinstance(getattr(controls.get(key), "param", 0), Choice):
            queries.append(query)
    results = []
    queries = [starts[0], *some(queries[1:], 2, page, algo, engine)]
    for query in queries:
        try:
            results.append(mlviz.run(link_to(page, query)))
        except mlviz.InputError as error:
            assert is_justified(error, resolve(page, query)), query
    assert results
    for result in results:
        assert_reproduces(result)


@pytest.mark.parametrize(
    ("page", "data"), [(page, source.name) for page in TASKS for source in TASKS[page].sources]
)
@pytest.mark.slow
def test_script_agrees_for_every_data_set(page, data):
    assert_reproduces(mlviz.run(link_to(page, {"data": data, "seed": "7"})))


@pytest.mark.parametrize("selection", ["inside", "before"])
@pytest.mark.parametrize(
    "data",
    [
        "wide_noise&k_best=20",
        "wine&features=all&k_best=2",
        "penguins&features=year&features=body_mass_g&features=bill_depth_mm&k_best=2&holdout=0",
    ],
)
def test_script_chooses_the_same_columns(data, selection):
    assert_reproduces(mlviz.run(f"classification?algo=knn&data={data}&selection={selection}"))


def run_without_mlviz(code, folder):
    script = folder / "script.py"
    script.write_text("import sys; sys.modules['mlviz'] = None\n" + code, encoding="utf-8")
    done = subprocess.run(
        [sys.executable, script], cwd=folder, capture_output=True, encoding="utf-8", check=True
    )
    return printed(done.stdout)


@pytest.mark.slow
def test_script_runs_in_a_process_without_mlviz(tmp_path):
    result = mlviz.run("classification?algo=logistic&data=spirals&degree=5&l1_ratio=1")
    assert run_without_mlviz(result.code(), tmp_path) == pytest.approx(
        defined(result.summary()["metrics"])
    )
