"""The one palette: Okabe and Ito's colours, extended to ten, each paired with a shape."""

COLOURS = (
    "#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00",
    "#56B4E9", "#4B1E78", "#8CC377", "#781E00", "#0F4B4B",
)  # fmt: skip
SYMBOLS = (
    "circle", "triangle-up", "square", "diamond", "triangle-down",
    "pentagon", "cross", "star", "hexagon", "hourglass",
)  # fmt: skip


def _tinted(hex_colour: str) -> str:
    red, green, blue = bytes.fromhex(hex_colour[1:])
    return f"rgba({red},{green},{blue},"


BLUE, ORANGE, GREEN = COLOURS[:3]
INK, MUTED, FAINT, PAPER = "#1f2937", "#667085", "#e4e7ec", "#ffffff"
VEIL = "rgba(255,255,255,0.75)"
_LIGHTER = dict(
    zip((BLUE, *COLOURS[6:]), ("#4B78FF", "#785AA5", "#C3D287", "#965A3C", "#6EF5EB"), strict=True)
)
DARK = {
    VEIL: "rgba(17,22,29,0.75)",
    INK: "#e6eaf0",
    MUTED: "#9aa5b4",
    FAINT: "#2b333f",
    PAPER: "#11161d",
    **_LIGHTER,
    **{_tinted(light): _tinted(dark) for light, dark in _LIGHTER.items()},
}
"""Figures are drawn for a light page. On a dark one, a colour that starts so is swapped."""


def colour(index: int) -> str:
    return COLOURS[index % len(COLOURS)]


def symbol(index: int) -> str:
    # Shifting on each lap keeps the pairs distinct past ten.
    return SYMBOLS[(index + index // len(SYMBOLS)) % len(SYMBOLS)]


def tint(hex_colour: str, opacity: float) -> str:
    return f"{_tinted(hex_colour)}{opacity:.3g})"


SEQUENTIAL = [[0, tint(BLUE, 0.04)], [1, tint(BLUE, 0.7)]]
DIVERGING = [[0, tint(BLUE, 0.75)], [0.5, "rgba(160,160,160,0.08)"], [1, tint(ORANGE, 0.75)]]
HEIGHTS = [
    [0, "rgba(68,1,84,1)"],
    [0.25, "rgba(59,82,139,1)"],
    [0.5, "rgba(33,145,140,1)"],
    [0.75, "rgba(94,201,98,1)"],
    [1, "rgba(253,231,37,1)"],
]
"""Viridis, for a number that is neither good nor bad."""
