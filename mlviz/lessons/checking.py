"""Taking a lesson as students would, to find its first mistake before they do."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, product

from mlviz.base.errors import InputError
from mlviz.base.params import Choice, listing, spell
from mlviz.base.quiet import quiet
from mlviz.engine import links
from mlviz.engine.keys import Query
from mlviz.lessons.files import Lesson, Said, Step, fault
from mlviz.lessons.homework.rounding import worst_error
from mlviz.lessons.taking import Screen, allowed, changed, query_at, reading_at, screen_at
from mlviz.text.words import LANGUAGES, Message

_MOST_COMBINATIONS = 60


def check_links(lesson: Lesson) -> None:
    """Whatever can be checked without fitting. Raises an InputError that names file and key."""
    readings = [reading_at(lesson, "link", lesson.query)]
    for step in (lesson.explore, lesson.challenge):
        start, key = query_at(lesson, step, []), f"{step.name}.controls"
        own = [reading_at(lesson, f"{step.name}.start", start)]
        for change in ((name, text) for name, texts in step.controls.items() for text in texts):
            own.append(reading_at(lesson, key, changed(start, [change])))
        if allowed(step, step.solution) != step.solution:
            raise fault(lesson.file, f"{step.name}.solution", Message("lesson.out_of_reach"))
        own.append(reading_at(lesson, f"{step.name}.solution", changed(start, step.solution)))
        for name in step.controls:
            if not any(name in resolved.controls for resolved in own):
                raise fault(lesson.file, key, Message("lesson.no_such_control", name=name))
        readings += own
    names = sorted({name for resolved in readings for name in resolved.views})
    if lesson.view and lesson.view not in names:
        raise fault(lesson.file, "view", Message("lesson.no_such_view", options=listing(names)))


@quiet()
def _choices(lesson: Lesson, step: Step) -> list[Query]:
    """Each choice on offer alone, then their combinations, with any sliders as in the solution."""
    offered = {key: values for key, values in step.controls.items() if values}
    for start in ([], step.solution):
        controls = links.read(lesson.page, query_at(lesson, step, start)).controls
        for key in (key for key in step.controls if key in controls and key not in offered):
            if isinstance(param := controls[key].param, Choice):
                offered[key] = tuple(
                    v for v in map(spell, param.options) if v not in ("file", "drawn")
                )
    alone = [[(key, value)] for key, values in offered.items() for value in values]
    together = (list(zip(offered, each, strict=True)) for each in product(*offered.values()))
    queries = (changed(step.solution, q) for q in (*alone, *islice(together, _MOST_COMBINATIONS)))
    return list(dict.fromkeys(tuple(sorted(query)) for query in queries))


def _numbers(node: ast.AST) -> Iterator[ast.Name | ast.Attribute]:
    """What an expression looks up, such as n_leaves or shallow.n_leaves."""
    if isinstance(node, ast.Name | ast.Attribute):
        yield node
    else:
        for child in node.args if isinstance(node, ast.Call) else ast.iter_child_nodes(node):
            yield from _numbers(child)


class _Walk:
    """Looks up every number that some position of the sliders could need at these choices."""

    def __init__(self, screen: Screen, step: Step) -> None:
        controls = screen.result.resolved.controls
        self.screen = screen
        self.fixed = {key for key, control in controls.items() if isinstance(control.param, Choice)}
        self.fixed |= {key for key, values in step.controls.items() if values}

    def truth(self, said: Said, node: ast.expr) -> bool | None:
        """None unless the choices alone decide it."""
        if isinstance(node, ast.BoolOp):
            decisive, open_ended = isinstance(node.op, ast.Or), False
            for part in node.values:
                if (found := self.truth(said, part)) is decisive:
                    return decisive
                open_ended |= found is None
            return None if open_ended else not decisive
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            found = self.truth(said, node.operand)
            return None if found is None else not found
        if isinstance(node, ast.IfExp):
            test = self.truth(said, node.test)
            branches = {True: [node.body], False: [node.orelse], None: [node.body, node.orelse]}
            for branch in branches[test]:
                self.truth(said, branch)
            return None
        names = [ast.unparse(number) for number in _numbers(node)]
        for name in names:
            self.screen.value(said, name)
        value = self.screen.value(said, ast.unparse(node))
        return bool(value) if self.fixed.issuperset(names) else None

    def text(self, said: Said) -> None:
        for node in said.expressions():
            self.truth(said, node)
        for lang in LANGUAGES:
            self.screen.words(said, lang)

    def step(self, step: Step) -> None:
        for said in (said for card in self.screen.lesson.cards for said in card):
            self.text(said)
        for when, say in ((step.goal, step.say), *((r.when, r.say) for r in step.otherwise)):
            holds = self.truth(when, when.expressions()[0]) if when else True
            if holds is not False:
                self.text(say)
            if holds:
                return


def _check_options(said: Said, screens: list[Screen]) -> None:
    """A setting is compared only with words that it can hold."""
    tests = (n for root in said.expressions() for n in ast.walk(root) if isinstance(n, ast.Compare))
    for test in tests:
        sides = [test.left, *test.comparators]
        names = [side.id for side in sides if isinstance(side, ast.Name)]
        controls = (s.result.resolved.controls.get(name) for s in screens for name in names)
        choices = [c.param for c in controls if c and isinstance(c.param, Choice)]
        options = list(dict.fromkeys(spell(each) for choice in choices for each in choice.options))
        words = (n.value for side in sides for n in ast.walk(side) if isinstance(n, ast.Constant))
        for word in (word for word in words if options and isinstance(word, str)):
            if word not in options:
                problem = Message("lesson.never_holds", word=word, options=listing(options))
                raise fault(screens[0].lesson.file, said.key, problem)


def _check_spelling(step: Step, screens: list[Screen]) -> None:
    """Even what no choice reaches must name numbers that some screen has."""
    remarks = (said for remark in step.otherwise for said in (remark.when, remark.say) if said)
    for said in (step.goal, step.say, *remarks):
        for name in (ast.unparse(n) for node in said.expressions() for n in _numbers(node)):
            for screen in screens[1:]:
                with suppress(InputError):
                    screen.value(said, name)
                    break
            else:
                screens[0].value(said, name)
        _check_options(said, screens)


def check(lesson: Lesson) -> None:
    """Each goal is unmet at its start and met by its solution, and every text can be filled in."""
    check_links(lesson)
    for said in (lesson.title, lesson.topic):
        if said and said.expressions():
            raise fault(lesson.file, said.key, Message("lesson.blank_in_title"))
    for step in (lesson.explore, lesson.challenge):
        before, after = (screen_at(lesson, step, changes) for changes in ([], step.solution))
        asked = (lesson.question, *lesson.choices) if step is lesson.explore else ()
        for said in (*asked, step.task):
            _Walk(before, step).text(said)
        screens = [before, after]
        for changes in _choices(lesson, step):
            with suppress(InputError):  # a student is told why such settings cannot be fitted
                screens.append(screen_at(lesson, step, changes))
        for screen in screens:
            _Walk(screen, step).step(step)
        _check_spelling(step, screens)
        if before.verdict(step)[0]:
            raise fault(lesson.file, step.goal.key, Message("lesson.met_at_start"))
        if not after.verdict(step)[0]:
            raise fault(lesson.file, f"{step.name}.solution", Message("lesson.not_met"))
    if homework := lesson.homework:
        for screen in screens:
            _Walk(screen, lesson.challenge).text(homework.question)
        if after.expected() is None:
            raise fault(lesson.file, homework.answer.key, Message("lesson.no_answer"))
        error, figures = worst_error(after, homework)
        if error > homework.within + 1e-9:
            problem = Message("lesson.too_coarse", figures=listing(figures), error=f"{error:.2g}")
            raise fault(lesson.file, "homework.within", problem)
