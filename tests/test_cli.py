import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import mlviz
from benchmarks.harness import ROOT
from mlviz.cli import main

LINK = "classification?algo=knn&n=50"


def test_run_prints_the_summary(capsys):
    assert main(["run", LINK]) == 0
    assert json.loads(capsys.readouterr().out) == mlviz.run(LINK).summary()


def test_code_prints_the_script(capsys):
    assert main(["code", LINK]) == 0
    assert capsys.readouterr().out == mlviz.run(LINK).code()


def test_bad_input_is_one_message_and_status_2(capsys):
    assert main(["run", "classification?algo=nope"]) == 2
    printed = capsys.readouterr()
    assert printed.out == "" and printed.err.count("\n") == 1 and "nope" in printed.err


@pytest.mark.slow
def test_the_engine_imports_no_streamlit():
    code = f"import sys, mlviz; mlviz.run({LINK!r}).figure; sys.exit('streamlit' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=ROOT).returncode == 0


def test_the_server_sends_no_statistics():
    config = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text())
    assert config["browser"]["gatherUsageStats"] is False


@pytest.mark.parametrize("options", [[], ["--server.port", "9000"]])
def test_the_app_listens_on_loopback_unless_told_otherwise(monkeypatch, options):
    started = []
    monkeypatch.setattr("runpy.run_module", lambda *_, **__: started.append(list(sys.argv)))
    monkeypatch.setattr(sys, "argv", [])
    monkeypatch.setattr(os, "environ", {})
    main(options)
    assert started == [["streamlit", "run", str(ROOT / "app.py"), *options]]
    assert os.environ["STREAMLIT_SERVER_ADDRESS"] == "127.0.0.1"


def test_the_version_is_the_changelogs_newest(capsys):
    with pytest.raises(SystemExit):
        main(["--version"])
    version = capsys.readouterr().out.split()[-1]
    assert f"\n## {version}\n" in (Path(__file__).parent.parent / "CHANGELOG.md").read_text("utf-8")
