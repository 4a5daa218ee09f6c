"""The lists of link keys that the browser acts on."""

from functools import cache

from mlviz.data.files.tables import table_source
from mlviz.data.upload import Upload
from mlviz.engine.links import EXERCISE, REPLAY_STEP, SCREEN, STREAMLIT_KEYS, pane_params
from mlviz.protocol.messages import LinkKeys

PROJECT = ("target", "features", "auto_features", "missing", "log", "holdout", "test", "seed")


@cache
def link_keys() -> LinkKeys:
    file = [param.key for param in table_source(Upload("", b"")).params]
    screen = [*STREAMLIT_KEYS, *(param.key for param in SCREEN)]
    pane = [param.key for param in pane_params()]
    lasting = ["algo", "engine", "data", "show", "task", *pane]
    return {
        "file": file,
        "project": list(PROJECT),
        "judging": ["metric", "cost_fp", "cost_fn"],
        "exercise": [param.key for param in EXERCISE],
        "screen": [*screen, REPLAY_STEP.key],
        "pane": pane,
        "ofOneView": ["sort", "table_page", REPLAY_STEP.key],
        "carried": ["lang", "present", *STREAMLIT_KEYS],
        "lasting": lasting,
        "page": ["lang", "lesson", "homework", "lessons", "student", "desk"],
        "keptOnReset": [
            "algo",
            "data",
            "lang",
            "pin",
            "points",
            "canvas",
            "target",
            "test",
            "stratify",
            *file,
            *pane,
            *screen,
        ],
    }
