"""One task for each page: how its algorithms are fitted, scored, drawn and exported."""

from typing import Any

from mlviz.tasks import classification, clustering, reduction, rules
from mlviz.tasks.record import Task

TASKS: dict[str, Task[Any, Any]] = {
    task.page: task for task in (classification.TASK, clustering.TASK, reduction.TASK, rules.TASK)
}
