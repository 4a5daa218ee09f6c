"""Serves the bundle and plotly.js, at paths that change with their contents."""

import hashlib
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import plotly
from streamlit.components.v1 import declare_component

from mlviz.hosts.bundle import PLOTLY, bundle, source

_OURS, _THEIRS = hashlib.sha256(bundle().encode()).hexdigest()[:10], f"plotly-{plotly.__version__}"
_FILLED = (
    source("streamlit_loader.js")
    .replace("$BUNDLE", f"component/{__name__}.{_OURS}/mlviz.js")
    .replace("$PLOTLY", f"component/{__name__}.{_THEIRS}/{PLOTLY.name}")
)
LOADER = "\n".join(line for line in _FILLED.splitlines() if not line.lstrip().startswith("/"))
"""Without its comments, since Streamlit sends it with every message."""


@cache
def serve() -> TemporaryDirectory[str]:
    """Once, during a run of a page. The folder lasts as long as this cache."""
    folder = TemporaryDirectory(prefix="mlviz-")
    Path(folder.name, "mlviz.js").write_text(bundle(), encoding="utf-8")
    declare_component(_OURS, path=folder.name)
    declare_component(_THEIRS, path=PLOTLY.parent)
    return folder
