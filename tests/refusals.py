"""When a legal setting may be refused. Each condition is worked out apart from the refusal.

An algorithm's conditions are in `refusals.py` in its folder under tests/tasks. Each is a function
of the resolved link and its settings, under the text key of the refusal.
"""

from importlib import import_module
from pathlib import Path

_HERE = Path(__file__).parent
_FILES = (path.relative_to(_HERE.parent) for path in _HERE.glob("tasks/**/refusals.py"))
REASONS = {
    key: holds
    for file in _FILES
    for key, holds in import_module(".".join(file.with_suffix("").parts)).REASONS.items()
}


def is_justified(error, resolved):
    holds = REASONS.get(error.message.key)
    return bool(holds and holds(resolved, resolved.experiment.settings))
