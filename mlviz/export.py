"""A script that reproduces a screen without mlviz."""

from mlviz.calls import Script
from mlviz.links import Reading
from mlviz.views import Job


def script_for(reading: Reading) -> str:
    task, script = reading.task, Script()
    job = Job(task.page, reading.data, reading.experiment.settings, reading.store)
    task.script(script, job, reading.algorithm, reading.source)
    if script.draws:
        script.add("plt.show()")
    # In the first two lines, Python would take the link's encoding=... for the script's own.
    return script.text(f"# Reproduces the mlviz screen at\n#\n# {reading.link}")
