"""What a script copies along with a function."""

from fractions import Fraction

from mlviz.base.calls import Call, Name
from mlviz.base.script import Script

LIMIT = 3


def unused(values):
    return values


def capped(value):
    return min(Fraction(value), LIMIT)


def total(values, unused=None):
    """Neither this mention of unused(x) nor np.sum makes the script need them."""
    return sum(map(capped, values))


def test_a_function_comes_with_what_it_uses_and_no_more():
    call, script = Call(total, Name("[1, 5]", [1, 5])), Script()
    script.assign("answer", call)
    exec(text := script.text("# heading"), found := {})
    assert found["answer"] == call.run() == 4
    assert "def unused" not in text and "import numpy" not in text
