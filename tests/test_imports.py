"""A program that uses mlviz keeps its own process as it was."""

import subprocess
import sys

_PROGRAM = """
import gc, sys
from sklearn.tree import DecisionTreeClassifier as Tree
before = gc.get_threshold(), sys.getswitchinterval(), dict(vars(Tree)), dict(vars(Tree.__init__))
import mlviz
from mlviz.screens.session import Session
mlviz.run("classification?algo=forest&n_estimators=3")
first, second = Session().handle({"ticket": 1, "link": "classification?algo=tree", "open": "both"})
assert [reply.head["answers"][0]["status"] for reply in (first, second)] == ["ready", "ready"]
assert before[:2] == (gc.get_threshold(), sys.getswitchinterval())
assert before[3] == vars(Tree.__init__) and before[2]["fit"] is Tree.fit
assert not [name for name in sys.modules if name.startswith(("streamlit", "mlviz.server"))]
"""


def test_a_session_needs_no_server_and_patches_no_library():
    subprocess.run([sys.executable, "-c", _PROGRAM], check=True)
