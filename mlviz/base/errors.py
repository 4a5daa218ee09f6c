"""The one error that callers and visitors are meant to see, and what interrupts work."""

from mlviz.text.words import Message, Words


class InputError(ValueError):
    """Bad input. The message names the cause and the way out."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)  # with the attributes below, enough to cross from a worker
        self.message = Message(key, **values)
        self.lang = "en"

    def __str__(self) -> str:
        return Words(self.lang).message(self.message)


class Interrupted(Exception):
    """Work could not end here and now. That depends on the moment, so it is never cached."""


class Stopped(InputError, Interrupted):
    """A worker was stopped."""
