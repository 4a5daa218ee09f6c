"""Our scripts and styles as one file, and plotly.js, at paths that change with their contents."""

import hashlib
import json
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import plotly
from streamlit.components.v1 import declare_component

WEB = Path(__file__).parent / "web"


def _read(name: str) -> str:
    return (WEB / name).read_text(encoding="utf-8")


_SOURCES = {
    "modules": {path.stem: _read(path.name) for path in sorted(WEB.glob("*.js"))},
    "styles": "".join(_read(path.name) for path in sorted(WEB.glob("*.css"))),
}
_BUNDLE = f"{_read('boot.js')}\nexport default boot({json.dumps(_SOURCES)});\n"
_OURS, _THEIRS = hashlib.sha256(_BUNDLE.encode()).hexdigest()[:10], f"plotly-{plotly.__version__}"
PLOTLY = f"component/{__name__}.{_THEIRS}/plotly.min.js"
_FILLED = _read("loader.js").replace("$BUNDLE", f"component/{__name__}.{_OURS}/mlviz.js")
LOADER = "\n".join(
    line
    for line in _FILLED.replace("$PLOTLY", PLOTLY).splitlines()
    if not line.lstrip().startswith("/")
)
"""Without its comments, since Streamlit sends it with every message."""


@cache
def serve() -> TemporaryDirectory[str]:
    """Once, during a run of a page. The folder lasts as long as this cache."""
    folder = TemporaryDirectory(prefix="mlviz-")
    Path(folder.name, "mlviz.js").write_text(_BUNDLE, encoding="utf-8")
    declare_component(_OURS, path=folder.name)
    declare_component(_THEIRS, path=Path(plotly.__file__).parent / "package_data")
    return folder
