"""One task for each page: how its algorithms are fitted, scored, drawn and exported."""

from typing import Any

from mlviz.tasks import classification, clustering, foundations, reduction, regression, rules, trees
from mlviz.tasks.record import Task

TASKS: dict[str, Task[Any, Any]] = {
    page.TASK.page: page.TASK
    for page in (classification, regression, trees, clustering, reduction, rules, foundations)
}
