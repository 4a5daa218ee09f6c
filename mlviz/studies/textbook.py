"""The two tabs that run the textbook version: step by step, and beside the library."""

from dataclasses import replace

from mlviz import links
from mlviz.errors import InputError
from mlviz.figures.likeness import look_alike
from mlviz.links import Query, Reading
from mlviz.params import spell
from mlviz.quiet import quiet
from mlviz.runner import Result
from mlviz.views import Grid, Panel
from mlviz.views.numbers import significant
from mlviz.views.replay import Check, Shot


def has_replay(reading: Reading) -> bool:
    return "textbook" in reading.engines


def has_comparison(reading: Reading) -> bool:
    return len(reading.engines) > 1


def _textbook(reading: Reading, defaults: Query = ()) -> Result:
    """Refuses a setting that the textbook version would otherwise pass over."""
    other = links.with_engine(reading, "textbook", defaults=defaults)
    for key, problem in other.rejected.items():
        if key not in reading.rejected:
            name = "replay.unsupported" if problem.key == "link.unsupported" else problem.key
            raise InputError(name, **problem.values)
    return Result(other)


def _ends_on_the_picture(reading: Reading, replayed: Result) -> bool:
    if reading.algorithm.engine == "textbook":
        return True
    if reading.algorithm.lane:  # a long random descent, and not worth waiting for
        return False
    shown = Result(reading)
    return shown.cards() == replayed.cards() and look_alike(
        shown.stage().figures[0], replayed.stage().figures[0]
    )


@quiet()
def replay(reading: Reading) -> tuple[Panel, list[Shot]]:
    """If the run would end on another picture, the panel asks the stage to follow it."""
    on_library = reading.algorithm.engine != "textbook"
    defaults = reading.engines["textbook"].replayed_with if on_library else ()
    result = _textbook(reading, defaults)
    scene, other = result.scene, result.reading
    algorithm, say = other.algorithm, scene.say
    if not _ends_on_the_picture(reading, result):
        follow = {key: spell(other.controls[key].value) for key in ("engine", *dict(defaults))}
        return Panel(caption=say("replay.differs"), follow=follow), []
    result.expect(fits=2, seconds=len(scene.data) * 2e-4)
    shots = algorithm.replay(scene) if algorithm.replay else other.task.replay(scene, algorithm)
    usual = {param.key for param in next(iter(other.engines.values())).params}
    own = [
        other.controls[p.key] for p in algorithm.params if p.key in other.controls.keys() - usual
    ]
    place_key, places = algorithm.placing(scene) or (None, ())
    captions = [
        say("replay.caption"),
        *([say("replay.place")] if place_key else []),
        *result.notices(),
    ]
    controls = [replace(c.param, default=c.value) for c in own if c.param.main]
    return Panel(
        caption=" ".join(captions), controls=controls, place_key=place_key, places=places
    ), shots


@quiet()
def checks(reading: Reading) -> tuple[Result, Result, list[Check]]:
    ours = _textbook(reading)
    # On the same rows, even where the library could take more.
    other = links.with_engine(ours.reading, "library", ours.reading.algorithm.most_rows)
    if other.algorithm.lane and other.visitor and (obstacle := other.algorithm.lane.obstacle()):
        raise InputError(obstacle)
    other.visitor = other.visitor and (other.visitor, "comparing")
    theirs, agreement = Result(other), ours.reading.algorithm.agreement
    assert agreement
    ours.expect(fits=2)
    return ours, theirs, list(agreement.checks(ours.scene, theirs.scene.fit))


def comparison(reading: Reading) -> Panel:
    ours, theirs, found = checks(reading)
    say, agreement = ours.scene.say, ours.reading.algorithm.agreement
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
        *[say("agreement.why_not")] * (not all(c.holds for c in found)),
    ]
    cards = {card.label: card.value for card in theirs.cards()}
    rows = [[card.label, card.value, cards.get(card.label, "–")] for card in ours.cards()]
    return Panel(
        figures,
        " ".join([*meaning, *ours.notices()]),
        lines,
        Grid([say("check.measure"), *titles], rows),
    )
