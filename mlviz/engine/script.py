"""A script that reproduces a screen without mlviz."""

from collections.abc import Sized

from mlviz.base.script import Script
from mlviz.engine.resolved import ResolvedLink
from mlviz.views.context import ViewContext


def script_for(resolved: ResolvedLink, context: ViewContext[Sized, object]) -> str:
    task, script = resolved.task, Script()
    task.script(script, context, resolved.algorithm, resolved.source)
    if script.draws:
        script.add("plt.show()")
    # In the first two lines, Python would take the link's encoding=... for the script's own.
    return script.text(f"# Reproduces the mlviz screen at\n#\n# {resolved.link}")
