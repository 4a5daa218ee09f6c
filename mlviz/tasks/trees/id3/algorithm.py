"""ID3."""

from mlviz.base.arrays import Model
from mlviz.base.calls import Call
from mlviz.base.errors import InputError
from mlviz.base.params import listing
from mlviz.tasks.trees.record import TreeAlgorithm, table_tree
from mlviz.text.words import Message
from mlviz.views.context import TableInput


def build(fit_input: TableInput) -> Call:
    if all(fit_input.data.is_number):
        raise InputError("id3.only_numbers")
    return table_tree(fit_input, "id3")


def notices(fit_input: TableInput, model: Model) -> list[Message]:
    numbers = [name for name in fit_input.data.features if name in fit_input.data.table.numeric]
    return [Message("id3.left_out", names=listing(numbers, 8))] if numbers else []


ALGORITHM = TreeAlgorithm(rank=10, measure="gain", build=build, notices=notices)
