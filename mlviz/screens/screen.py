"""What a link opens: a kind of screen, its setup, and the panes whose frames it asks for."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from mlviz.protocol.messages import ScreenKind, ScreenSetup
from mlviz.screens.visit import FrameBuilder


@dataclass(frozen=True)
class Screen:
    kind: ScreenKind
    key: str
    """Frames are kept under it, here and in the browser."""
    setup: Callable[[], ScreenSetup]
    panes: Mapping[str, FrameBuilder] = field(default_factory=dict)
