"""How numbers are written on screen."""


def percent(share: float | None) -> str:
    return "–" if share is None else f"{share:.1%}"


def decimal(number: float | None, places: int = 3) -> str:
    if number is None:
        return "–"
    return f"{number:z.{places}f}" if abs(number) < 1e5 else f"{number:.3g}"


def significant(number: float, figures: int = 4) -> str:
    return f"{number:,.0f}" if 10**figures <= abs(number) < 1e9 else f"{number:z.{figures}g}"
