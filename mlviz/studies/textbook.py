"""A run step by step, and the textbook version beside the library."""

from dataclasses import replace

from mlviz.base.cache import NOWHERE
from mlviz.base.errors import InputError
from mlviz.base.executor import INLINE, Executor
from mlviz.base.quiet import quiet
from mlviz.engine import links
from mlviz.engine.keys import Query
from mlviz.engine.resolved import ResolvedLink
from mlviz.engine.result import Result
from mlviz.figures.likeness import look_alike
from mlviz.text.words import UNDEFINED
from mlviz.views.numbers import significant
from mlviz.views.panel import Card, Grid, Panel
from mlviz.views.replay import Check, Replay, Shot


def has_replay(resolved: ResolvedLink) -> bool:
    return "textbook" in resolved.engines


def has_comparison(resolved: ResolvedLink) -> bool:
    return len(resolved.engines) > 1


def _textbook(resolved: ResolvedLink, executor: Executor, defaults: Query = ()) -> Result:
    """Refuses a setting that the textbook version would otherwise pass over."""
    # With every key spelled out, so that it runs with the values that the controls show.
    other = links.with_engine(links.varied(resolved, []), "textbook", defaults=defaults)
    for key, problem in other.rejected.items():
        if key not in resolved.rejected:
            name = "replay.unsupported" if problem.key == "link.unsupported" else problem.key
            raise InputError(name, **problem.values)
    return Result(other, executor)


def _ends_on_the_picture(resolved: ResolvedLink, replayed: Result) -> bool:
    if resolved.algorithm.pool:  # a long random descent never ends on the same picture
        return False
    shown = Result(resolved, replayed.executor)
    return shown.cards() == replayed.cards() and look_alike(
        shown.stage().figures[0], replayed.stage().figures[0]
    )


def _textbook_keys(resolved: ResolvedLink) -> list[str]:
    """Those that only the textbook version has, if the link is on the library."""
    usual = {param.key for param in resolved.algorithm.params}
    return [p.key for p in resolved.engines["textbook"].params if p.key not in usual]


def _played(resolved: ResolvedLink, executor: Executor) -> tuple[Result, bool]:
    """The run to play, and whether it is the link's own."""
    if resolved.algorithm.replay or resolved.algorithm.engine == "textbook":
        return Result(resolved, executor), True
    stepwise = resolved.engines["textbook"].replayed_with
    result = _textbook(resolved, executor, stepwise)
    if _ends_on_the_picture(resolved, result):
        return result, True
    # Fewer steps to the link's own result are better than many to another.
    if stepwise and dict(resolved.asked).keys().isdisjoint(_textbook_keys(resolved)):
        direct = _textbook(resolved, executor)
        if _ends_on_the_picture(resolved, direct):
            return direct, True
    return result, False


def _with_headlines(result: Result, shots: list[Shot]) -> list[Shot]:
    """Every step has the finished run's cards, with a dash for a number that it lacks so far."""
    context, resolved = result.context, result.resolved
    final = [card for card in result.cards() if not card.test]

    def headline(shot: Shot) -> list[Card]:
        if shot is shots[-1] or shot.fit is context.fit:
            return final
        known = shot.cards
        if shot.fit is not None:
            then = replace(context, fit=shot.fit, cache=NOWHERE)
            known = resolved.task.cards(then, resolved.algorithm)
        by_label = {card.label: card for card in known}
        return [by_label.get(card.label, Card(card.label, UNDEFINED)) for card in final]

    return [replace(shot, cards=headline(shot), fit=None) for shot in shots]


@quiet()
def replay(resolved: ResolvedLink, executor: Executor = INLINE) -> tuple[Panel, Replay]:
    level = resolved.controls.get("threshold")
    moved = bool(level and level.value != level.param.default)
    resolved = links.edited(resolved, [("threshold", ""), ("reveal", "")])
    result, is_own = _played(resolved, executor)
    context, other = result.context, result.resolved
    algorithm, say = other.algorithm, context.say
    result.expect(fits=2, seconds=len(context.data) * 2e-4 + 20 * other.task.cost(context))
    shots = algorithm.replay(context) if algorithm.replay else other.task.replay(context, algorithm)
    place_key, places = algorithm.placing(context) or (None, ())
    captions = [say("replay.caption"), *([say("replay.place")] if place_key else [])]
    remarks = [say("replay.differs")] * (not is_own) + [say("threshold.not_here")] * moved
    # On the textbook engine the stage has these controls itself.
    own = (other.controls[key] for key in _textbook_keys(resolved) if key in other.controls)
    panel = Panel(
        caption=" ".join([*captions, *(() if is_own else result.notices())]),
        controls=[replace(c.param, default=c.value) for c in own if c.param.main],
        place_key=place_key,
        places=places,
    )
    return panel, Replay(_with_headlines(result, shots), " ".join(remarks))


@quiet()
def checks(
    resolved: ResolvedLink, executor: Executor = INLINE
) -> tuple[Result, Result, list[Check]]:
    ours = _textbook(links.edited(resolved, [("reveal", "")]), executor)
    # On the same rows, even where the library could take more.
    other = links.with_engine(ours.resolved, "library", ours.resolved.algorithm.most_rows)
    if obstacle := executor.obstacle(other.algorithm.pool):
        raise InputError(obstacle)
    theirs = Result(other, executor.for_part("comparing"))
    agreement = ours.resolved.algorithm.agreement
    assert agreement
    ours.expect(fits=2)
    return ours, theirs, list(agreement.checks(ours.context, theirs.context.fit))


def comparison(resolved: ResolvedLink, executor: Executor = INLINE) -> Panel:
    ours, theirs, found = checks(resolved, executor)
    say, agreement = ours.context.say, ours.resolved.algorithm.agreement
    assert agreement
    titles = [say("param.engine.textbook"), say("param.engine.library")]
    figures = [ours.titled(titles[0]), theirs.titled(titles[1])]
    lines = [
        say(
            "check.holds" if check.holds else "check.fails",
            what=say(f"check.{check.name}"),
            gap=significant(check.gap, 2),
            tolerance=significant(check.tolerance, 2),
        )
        for check in found
    ]
    meaning = [
        say(f"agreement.{agreement.kind}"),
        *([say("agreement.why_not")] if not all(c.holds for c in found) else []),
    ]
    cards = {card.label: card.value for card in theirs.cards()}
    rows = [
        [card.label, card.value, cards.get(card.label, "–")]
        for card in ours.cards()
        if not card.locked
    ]
    return Panel(
        figures,
        " ".join([*meaning, *ours.notices()]),
        lines,
        Grid([say("check.measure"), *titles], rows),
    )
