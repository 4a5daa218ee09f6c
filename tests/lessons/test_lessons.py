import json
import re
from pathlib import Path

import numpy as np
import pytest

import mlviz
from mlviz import cli
from mlviz.base.params import Float, spell
from mlviz.engine import links
from mlviz.lessons import checking, files, taking
from mlviz.screens.lesson import frame
from mlviz.screens.visit import Visit
from mlviz.studies import folds, sweep
from mlviz.text.words import Words
from tests.sampling import some

COURSE = files.course()
STORED = Path(__file__).parents[1] / "stored" / "lesson.toml"
each_lesson = pytest.mark.parametrize("lesson", COURSE.lessons.values(), ids=list(COURSE.lessons))


def remark(name, **changes):
    lesson = COURSE.lessons[name]
    return taking.screen_at(lesson, lesson.explore, list(changes.items())).verdict(lesson.explore)


def test_the_whole_course_is_there_in_both_languages():
    assert (len(COURSE.lessons), COURSE.problems) == (39, {})
    for lesson in COURSE.lessons.values():
        steps = (lesson.explore, lesson.challenge)
        remarks = [each.say for step in steps for each in (step, *step.otherwise)]
        for text in (
            lesson.title,
            lesson.question,
            lesson.homework.question,
            *(step.task for step in steps),
            *remarks,
        ):
            assert re.search("[一-鿿]|R²", text["zh"]) and not re.search("[一-鿿]", text["en"])


@each_lesson
@pytest.mark.slow
def test_the_claim_and_the_challenge_are_unmet_at_the_start_and_can_be_met(lesson):
    for step in (lesson.explore, lesson.challenge):
        assert not taking.screen_at(lesson, step, []).verdict(step)[0]
        met, said = taking.screen_at(lesson, step, step.solution).verdict(step)
        assert met and re.search(r"\d", said) and "–" not in said
    checking.check(lesson)


def reachable(lesson, step):
    """Each control at the values that a student can reach, from the start and the solution."""
    for start in ([], step.solution):
        controls = links.read(lesson.page, taking.query_at(lesson, step, start)).controls
        for key in step.controls.keys() & controls.keys():
            param = controls[key].param
            values = step.controls[key] or (
                sweep.values_of(param, 5)
                if isinstance(param, Float)
                else getattr(param, "options", ())
            )
            yield from ([*{**dict(start), key: spell(value)}.items()] for value in values)


@each_lesson
@pytest.mark.slow
def test_every_position_of_its_controls_gets_a_remark(lesson):
    for step in (lesson.explore, lesson.challenge):
        for changes in some(reachable(lesson, step), 2, lesson.name, step.name):
            screen = taking.screen_at(lesson, step, changes, "zh")
            assert screen.verdict(step)[1] and screen.cards(), changes


@pytest.mark.parametrize(
    ("name", "changes", "quoted"),
    [
        ("overfitting", {"max_depth": "none"}, ["100.0%", "90.0%", "84.7%"]),
        ("neighbours", {"n_neighbors": "349"}, ["85.3%", "91.3%", "70.0%"]),
        ("more-trees", {"algo": "boosting", "n_estimators": "300"}, ["0.31", "0.52", "80.7%"]),
        ("units", {"scale": "standard"}, ["66.7%", "96.3%"]),
        ("kernels", {"kernel": "poly", "degree": "2"}, ["100.0%", "68.9%"]),
        ("local-minima", {"model_seed": "1"}, ["8,123", "204"]),
        ("silhouette", {"algo": "dbscan"}, ["0.33", "0.49"]),
        ("pca-scaling", {"scale": "standard"}, ["99.8%", "36.2%"]),
        ("lift", {"rule": "5-1"}, ["milk → bread", "75%", "80%", "0.94"]),
        ("id-column", {"data": "tennis_day"}, ["0.94", "still picks “day”"]),
    ],
)
def test_remarks_quote_the_known_answers(name, changes, quoted):
    met, said = remark(name, **changes)
    assert met and all(number in said for number in quoted), said


def test_an_effect_is_not_claimed_where_it_does_not_show():
    assert "overfitting" in remark("overfitting", max_depth="none")[1]
    assert "overfitting" not in remark("overfitting", max_depth="8")[1]
    assert "better than" not in remark("neighbours", n_neighbors="200")[1]


def test_no_eps_finds_all_three_groups():
    lesson = COURSE.lessons["one-eps"]
    for eps in np.geomspace(0.05, 5, 60):
        sizes = taking.screen_at(lesson, lesson.explore, [("eps", f"{eps:.3g}")])["sizes"]
        assert len(sizes) < 3 or sizes[2] < 50


def test_only_the_steps_own_controls_count():
    lesson = COURSE.lessons["units"]
    asked = [("scale", "standard"), ("data", "iris"), ("algo", "forest")]
    assert taking.allowed(lesson.challenge, asked) == [("scale", "standard")]


def test_a_stored_lesson_file_still_opens_whole(capsys):
    assert cli.main(["check", str(STORED)]) == 0
    assert "lessons?lesson=lesson" in capsys.readouterr().out
    lesson = files.read(STORED)
    screen = taking.screen_at(lesson, lesson.explore, [("n_neighbors", "15")], "zh")
    assert screen.shows_view and screen.cards()[0].label == "提高"
    assert screen.verdict(lesson.explore)[1].startswith("15 neighbours score ")


@pytest.mark.parametrize(("start", "ending"), [("", "\r\n"), ("\ufeff", "\r\n"), ("\ufeff", "\n")])
def test_a_file_saved_by_notepad_works(tmp_path, start, ending):
    text = start + STORED.read_text(encoding="utf-8").replace("\n", ending)
    (file := tmp_path / "3-mine.toml").write_bytes(text.encode())
    assert (files.read(file).name, files.read(file).choices[1]["zh"]) == ("mine", "不会")


@pytest.mark.parametrize(
    ("old", "new", "named"),
    [
        ("title =", "titel =", "key title: It is missing"),
        ("answer = 1", "answer = 1\nhint = 2", "key predict.hint: A lesson has no such key"),
        ("answer = 1", "answer = 3", "key predict.answer: It must be from 1 to 2"),
        ("answer = 1", 'answer = "1"', "key predict.answer: It must be a whole number"),
        ('["No", "不会"]', '["No", "不", "Non"]', "key predict.choices[2]: Give one text"),
        ("/classification?", "/classify?", "key link: There is no page called “classify”"),
        ("noise=0.25", "noise=7", "key link: noise cannot be “7”"),
        ('"error_by_k"', '"errors"', "key view: This algorithm has no such view"),
        ('start = "n_neighbors=1"', 'start = "k=1"', "key runs.start: The link has an unknown key"),
        ('["n_neighbors"]', '["n_neighbors", "C"]', "key challenge.controls: This screen has no"),
        ("uniform,distance", "uniform,near", "key explore.controls: weights cannot be “near”"),
        ("accuracy < 0.6", "accuracy <", "key challenge.goal: “validation_accuracy <” is not"),
        (
            "validation_accuracy < 0.6",
            "score < 0.6",
            "key challenge.goal: This screen has no number",
        ),
        ("validation_accuracy < 0.6", "open('x')", "key challenge.goal: “open('x')” is not"),
        ("accuracy < 0.6", "accuracy < 1", "key challenge.goal: The goal is already met"),
        ("n_neighbors=210", "n_neighbors=16", "key challenge.solution: These settings do not"),
        ("n_neighbors=210", "noise=1", "key challenge.solution: It changes something"),
        ("{cv_score:.1%}", "{cv_score:.1%", "key explore.say: Its braces"),
        ("{cv_score:.1%}", "{cv_score:percent}", "key explore.say: “percent” is not a format"),
        ("== 1", "== 1 and tyop", "key explore.otherwise[1].when: This screen has no number"),
        ("No better.", "{tyop} is no better.", "key explore.otherwise[2].say: This screen has no"),
        ("== 1", "== 1 and weights == 'x' and tyop", "key explore.otherwise[1].when: This screen"),
        ("Raise k.", "Raise {kk}.", "key explore.task: This screen has no number"),
        ("help?", "beat {tyop}?", "key predict.question: This screen has no number"),
        ("ever best?", "{n_neighbors}?", "key title: A title is shown before"),
        (
            'start = "n_neighbors=1"',
            'start = "n_neighbors=400"',
            "key runs.start: n_neighbors is 400",
        ),
        ('"Raise k."', '"Raise k.', "cannot be read as TOML"),
    ],
)
def test_a_bad_file_is_named_with_its_key(tmp_path, old, new, named):
    text = STORED.read_text(encoding="utf-8")
    assert text.count(old) == 1
    (file := tmp_path / "mine.toml").write_text(text.replace(old, new), encoding="utf-8")
    with pytest.raises(mlviz.InputError, match=f"^mine.toml,? {re.escape(named)}"):
        checking.check(files.read(file))


def edited(folder, *pairs):
    text = STORED.read_text(encoding="utf-8")
    for old, new in pairs:
        text = text.replace(old, new)
    (file := folder / "mine.toml").write_text(text, encoding="utf-8")
    return files.read(file)


def test_a_number_must_exist_for_every_choice_that_can_reach_it(tmp_path):
    offer = 'controls = ["n_neighbors"]', 'controls = ["algo=knn,tree", "n_neighbors"]'
    quote = 'say = "Done."', 'say = "Done with {n_neighbors}."'
    guard = '"validation_accuracy < 0.6"', "\"algo == 'knn' and validation_accuracy < 0.6\""
    with pytest.raises(mlviz.InputError, match=r"key challenge\.say: .* “n_neighbors”"):
        checking.check(edited(tmp_path, offer, quote))
    checking.check(edited(tmp_path, offer, quote, guard))


def test_a_question_and_a_task_quote_the_numbers_at_their_start(tmp_path):
    lesson = edited(
        tmp_path,
        ("help?", "beat {validation_accuracy:.0%}?"),
        ("Raise k.", "Raise k from {n_neighbors} {{now}}."),
    )
    start = mlviz.run("classification?algo=knn&data=circles&noise=0.25&n_neighbors=1")

    def task(*query):
        return frame(lesson, query, Visit()).decoded()["lesson"]["words"]["task"]

    score = start.summary()["metrics"]["validation_accuracy"]
    assert task() == f"Will more neighbours beat {score:.0%}?"
    assert task(("guess", "1"), ("n_neighbors", "9")) == "Raise k from 1 {now}."


def test_a_bad_or_repeated_file_leaves_the_rest_of_the_course(tmp_path, monkeypatch):
    (tmp_path / "gbk.toml").write_bytes(STORED.read_text(encoding="utf-8").encode("gbk"))
    for name in ("7-lift.toml", "8-mine.toml", "mine.toml"):
        (tmp_path / name).write_bytes(STORED.read_bytes())
    monkeypatch.setenv("MLVIZ_LESSONS", str(tmp_path))
    found = files.course()
    assert list(found.lessons) == [*(n for n in COURSE.lessons if n != "lift"), "lift", "mine"]
    assert found.lessons["lift"].file.name == "7-lift.toml"
    assert list(map(Words().message, found.problems.values())) == [
        "gbk.toml is not UTF-8 text. Save it again as UTF-8.",
        "mine.toml has the same name as 8-mine.toml. Rename it.",
    ]


@pytest.mark.parametrize("selection", ["inside", "before"])
def test_choosing_columns_scores_as_in_plain_scikit_learn(selection):
    from sklearn.feature_selection import SelectKBest
    from sklearn.linear_model import LogisticRegression
    from sklearn.model_selection import StratifiedKFold, cross_val_score
    from sklearn.pipeline import make_pipeline

    X, y = np.random.default_rng(42).normal(size=(100, 2000)), np.arange(100) % 2
    if selection == "before":
        X = SelectKBest(k=20).fit_transform(X, y)
    model = make_pipeline(SelectKBest(k=20), LogisticRegression())
    expected = cross_val_score(model, X, y, cv=StratifiedKFold(5, shuffle=True, random_state=42))
    link = "classification?algo=logistic&data=wide_noise&holdout=0&k_best=20&selection="
    result = mlviz.run(link + selection)
    assert np.mean(folds.scores(result.resolved)) == pytest.approx(expected.mean())
    assert ("A mistake" in json.dumps(result.summary())) == (selection == "before")


def test_a_setting_is_compared_only_with_words_that_it_can_hold(tmp_path):
    with pytest.raises(mlviz.InputError, match="never tre"):
        checking.check(edited(tmp_path, ('"validation_accuracy < 0.6"', "\"algo == 'tre'\"")))


@each_lesson
@pytest.mark.slow
def test_a_bad_value_leaves_the_challenge_at_its_start(lesson):
    asked = [("guess", "1"), ("step", "challenge")]
    start = frame(lesson, asked, Visit()).decoded()
    for key in lesson.challenge.controls:
        shown = frame(lesson, [*asked, (key, "abc")], Visit()).decoded()
        assert shown["cards"] == start["cards"] and not shown["verdict"]["met"], key


def test_a_lesson_saved_among_ours_needs_no_restart(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "_BUILT_IN", tmp_path)
    monkeypatch.setattr(files, "_built_in", files._built_in.__wrapped__)
    assert not files.course().lessons
    (path := tmp_path / "mine.toml").write_text(text := STORED.read_text("utf-8"), "utf-8")
    first = files.course().lessons["mine"]
    path.write_text(text.replace("Now do worse", "Do worse"), "utf-8")
    second = files.course().lessons["mine"]
    assert second.challenge.task["en"].startswith("Do worse") and second.digest != first.digest
