"""ID3."""

from mlviz.algorithms.families.supervised import TableJob
from mlviz.algorithms.trees import Grower, table_tree
from mlviz.arrays import Model
from mlviz.calls import Call
from mlviz.errors import InputError
from mlviz.params import listing
from mlviz.text import Message


def build(job: TableJob) -> Call:
    if all(job.data.is_number):
        raise InputError("id3.only_numbers")
    return table_tree(job, "id3")


def notices(job: TableJob, model: Model) -> list[Message]:
    numbers = [name for name in job.data.features if name in job.data.table.numeric]
    return [Message("id3.left_out", names=listing(numbers, 8))] if numbers else []


ALGORITHM = Grower(rank=10, measure="gain", build=build, notices=notices)
