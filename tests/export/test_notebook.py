"""An exported notebook, in a real kernel that cannot import mlviz."""

import nbformat
import pytest
from nbclient import NotebookClient

import mlviz
from mlviz.export.files import notebook
from tests.engine.test_script import defined, printed

LINK = "http://127.0.0.1/link"


@pytest.mark.parametrize(
    "link",
    [
        "classification?algo=forest&data=penguins&n_estimators=5",
        "classification?algo=forest&data=penguins&n_estimators=5&engine=textbook",
        "rules?data=five_baskets",
    ],
)
@pytest.mark.slow
def test_it_runs_top_to_bottom_and_shows_a_figure(link, tmp_path, monkeypatch):
    monkeypatch.delenv("MPLBACKEND")  # the kernel then draws inline, as it does for a student
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path))
    result = mlviz.run(link)
    document = nbformat.reads(notebook(result, LINK), 4)
    nbformat.validate(document)
    assert LINK in document.cells[0].source and len(document.cells) > 4
    document.cells.insert(0, nbformat.v4.new_code_cell("import sys; sys.modules['mlviz'] = None"))
    NotebookClient(document, timeout=120, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in document.cells for output in cell.get("outputs", ())]
    text = "".join(output.text for output in outputs if output.get("name") == "stdout")
    assert printed(text) == pytest.approx(defined(result.summary()["metrics"]))
    assert any("image/png" in output.get("data", ()) for output in outputs)
