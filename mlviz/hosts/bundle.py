"""The scripts and styles of web/ as one JavaScript module, for any host to serve."""

import json
from functools import cache
from pathlib import Path

import plotly

WEB = Path(__file__).parent.parent / "web"
PLOTLY = Path(plotly.__file__).parent / "package_data" / "plotly.min.js"


def source(name: str) -> str:
    return (WEB / name).read_text(encoding="utf-8")


@cache
def bundle() -> str:
    """Its default export imports a module by its path, such as "core/app.js"."""
    names = sorted(path.relative_to(WEB).as_posix() for path in WEB.glob("*/*"))
    sources = {
        "modules": {name: source(name) for name in names if name.endswith(".js")},
        "styles": "".join(source(name) for name in names if name.endswith(".css")),
    }
    return f"{source('boot.js')}\nexport default boot({json.dumps(sources)});\n"
