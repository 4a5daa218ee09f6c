"""The script that reproduces a screen of the foundations page."""

from mlviz.base.script import Script
from mlviz.data.sources import Source, Table
from mlviz.tasks.foundations.record import Idea
from mlviz.tasks.shared.table_script import write_results
from mlviz.views.context import FitInput


def script(script: Script, fit_input: FitInput[Table], idea: Idea, source: Source) -> None:
    script.assign("found", idea.build(fit_input))
    write_results(script, fit_input, idea, **{name: f"found[{name!r}]" for name in idea.headline})
