"""The two views that run the textbook version: step by step, and beside the library."""

from dataclasses import replace

from mlviz.base.errors import InputError
from mlviz.base.params import spell
from mlviz.base.quiet import quiet
from mlviz.engine import links
from mlviz.engine.keys import Query
from mlviz.engine.resolved import ResolvedLink
from mlviz.engine.result import Result
from mlviz.figures.likeness import look_alike
from mlviz.runtime.executor import INLINE, Executor
from mlviz.views.numbers import significant
from mlviz.views.panel import Grid, Panel
from mlviz.views.replay import Check, Shot


def has_replay(resolved: ResolvedLink) -> bool:
    return "textbook" in resolved.engines


def has_comparison(resolved: ResolvedLink) -> bool:
    return len(resolved.engines) > 1


def _textbook(resolved: ResolvedLink, executor: Executor, defaults: Query = ()) -> Result:
    """Refuses a setting that the textbook version would otherwise pass over."""
    other = links.with_engine(resolved, "textbook", defaults=defaults)
    for key, problem in other.rejected.items():
        if key not in resolved.rejected:
            name = "replay.unsupported" if problem.key == "link.unsupported" else problem.key
            raise InputError(name, **problem.values)
    return Result(other, executor)


def _ends_on_the_picture(resolved: ResolvedLink, replayed: Result) -> bool:
    if resolved.algorithm.engine == "textbook":
        return True
    if resolved.algorithm.pool:  # a long random descent never ends on the same picture
        return False
    shown = Result(resolved, replayed.executor)
    return shown.cards() == replayed.cards() and look_alike(
        shown.stage().figures[0], replayed.stage().figures[0]
    )


@quiet()
def replay(resolved: ResolvedLink, executor: Executor = INLINE) -> tuple[Panel, list[Shot]]:
    """If the run would end on another picture, the panel asks the stage to follow it."""
    level = resolved.controls.get("threshold")
    moved = [resolved.say("threshold.not_here")] * bool(
        level and level.value != level.param.default
    )
    resolved = links.edited(resolved, [("threshold", ""), ("reveal", "")])
    on_library = resolved.algorithm.engine != "textbook"

    defaults = resolved.engines["textbook"].replayed_with if on_library else ()
    result = _textbook(resolved, executor, defaults)
    context, other = result.context, result.resolved
    algorithm, say = other.algorithm, context.say
    if not _ends_on_the_picture(resolved, result):
        follow = {key: spell(other.controls[key].value) for key in ("engine", *dict(defaults))}
        return Panel(caption=say("replay.differs"), follow=follow), []
    result.expect(fits=2, seconds=len(context.data) * 2e-4)
    shots = algorithm.replay(context) if algorithm.replay else other.task.replay(context, algorithm)
    usual = {param.key for param in next(iter(other.engines.values())).params}
    own = [
        other.controls[p.key] for p in algorithm.params if p.key in other.controls.keys() - usual
    ]
    place_key, places = algorithm.placing(context) or (None, ())
    captions = [
        say("replay.caption"),
        *([say("replay.place")] if place_key else []),
        *moved,
        *result.notices(),
    ]
    # On the textbook engine the stage has these controls itself.
    controls = [replace(c.param, default=c.value) for c in own if c.param.main and on_library]
    return Panel(
        caption=" ".join(captions), controls=controls, place_key=place_key, places=places
    ), shots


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
