import csv
import io
import json
import re
import zlib
from base64 import b64decode, b64encode
from itertools import islice
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest

import mlviz
from mlviz import cli
from mlviz.lessons import checking, files
from mlviz.lessons.homework import hand_ins, samples
from mlviz.lessons.taking import screen_at
from mlviz.screens import homework
from mlviz.screens.visit import Visit
from tests.lessons.test_lessons import COURSE, each_lesson, edited

STORED = Path(__file__).parents[1] / "stored" / "hand-in.json"
NAME, LESSONS = "Week 3", ["overfitting", "lift"]


def done_by(student, **changes):
    """A file with every answer right. The numbers are worked out without the lessons' own sums."""
    seeds = {name: samples.own_seed(NAME, student, COURSE.lessons[name]) for name in LESSONS}
    link = f"classification?algo=tree&n=500&noise=0.35&max_depth=3&seed={seeds['overfitting']}"
    found = mlviz.run(link).summary()["metrics"]
    gap = round(100 * (found["train_accuracy"] - found["validation_accuracy"]), 1)
    screens = {
        "overfitting": ("max_depth=3", gap),
        "lift": ("min_support=0.4&rule=2-1", 20 + seeds["lift"] % 80),  # its confidence is 100%
    }
    answers = {
        name: {"sample": seeds[name], "settings": at, "read_at": at, "number": number, **changes}
        for name, (at, number) in screens.items()
    }
    head = {"format": "mlviz hand-in", "version": 1, "homework": NAME, "lessons": LESSONS}
    return {**head, "student": student, "answers": answers}


@pytest.fixture
def sheet(tmp_path, capsys):
    def mark(**files):
        for name, content in files.items():
            raw = content if isinstance(content, bytes) else json.dumps(content).encode()
            (tmp_path / name).write_bytes(raw)
        assert cli.main(["mark", str(tmp_path), "--site", "https://example.org/app"]) == 0
        printed = capsys.readouterr().out.removeprefix("\ufeff")
        return {row["File"]: row for row in csv.DictReader(io.StringIO(printed))}

    return mark


@each_lesson
@pytest.mark.slow
def test_a_students_sample_bears_the_lesson_out(lesson):
    own = samples.with_sample(lesson, samples.own_seed("Spring", "s1", lesson))
    for step in (own.explore, own.challenge):
        assert not screen_at(own, step, []).verdict(step)[0]
        solved = screen_at(own, step, step.solution)
        assert solved.verdict(step)[0]
    assert solved.expected() is not None
    varies = len(own.homework.given) > 1 or "seed" in solved.result.resolved.controls
    assert varies


def test_a_question_quotes_the_students_own_sample():
    lesson = COURSE.lessons["step-size"]
    own = samples.with_sample(lesson, samples.own_seed(NAME, "ann", lesson))
    usual, theirs = (screen_at(each, each.explore, []) for each in (lesson, own))
    assert f"below {theirs['critical_rate']:.3f} " in theirs.words(own.question)
    assert theirs.words(own.question) != usual.words(lesson.question)


def test_a_sample_follows_the_id_and_the_name_but_not_how_they_are_typed():
    def first(*named):
        return list(islice(samples.seeds(*named, "lift"), 3))

    assert first("Week 3", "ab12") == first(" week3", "ＡＢ 12 ")
    assert not {*first("Week 3", "ab12")} & {*first("Week 3", "ab13"), *first("Week 4", "ab12")}


def test_right_wrong_and_copied_work(sheet):
    right = done_by("ann", words='=SUM(A1), "深"\n树')
    wrong = done_by("bo", settings="", number=-77.0, met=True, marks=4)
    rows = sheet(a=right, b=wrong, c={**right, "student": "cy"}, again=right)
    assert {name: (row["Student"], row["Marks"], row["Out of"]) for name, row in rows.items()} == {
        "a; again": ("ann", "4", "4"),
        "b": ("bo", "0", "4"),
        "c": ("cy", "0", "4"),
    }
    assert rows["a; again"]["lift: words"] == '\'=SUM(A1), "深"\n树'
    assert rows["a; again"]["Notes"].startswith("These 2 files are identical")
    assert rows["b"]["Notes"] == ""
    assert "looks copied: its sample is that of ann." in rows["c"]["Notes"]


def test_the_link_opens_the_students_screen(sheet):
    row = sheet(a=done_by("ann"))["a"]
    assert row["overfitting: screen"].startswith("https://example.org/app/lessons?")
    query = parse_qsl(urlsplit(row["overfitting: screen"]).query)
    assignment, visit = homework.Assignment.in_link(query), Visit()
    shown = homework.frame(assignment, assignment.lessons[0], "main", query, visit).decoded()
    held_out, trained = (float(card["value"][:-1]) for card in shown["cards"][:2])
    assert shown["verdict"]["met"]
    assert trained - held_out == pytest.approx(float(row["overfitting: expected"]), abs=0.1)


def test_only_the_challenges_controls_count_and_a_number_keeps_its_own_screen(sheet):
    eased, moved = done_by("ann"), done_by("bo")
    eased["answers"]["overfitting"]["settings"] = "noise=0&data=linear"
    moved["answers"]["overfitting"]["settings"] = "max_depth=1"
    rows = sheet(a=eased, b=moved)
    for row in rows.values():
        assert (row["overfitting: challenge"], row["overfitting: number"]) == ("0", "1")
        assert row["overfitting: number's screen, if another"].endswith("max_depth=3")


def test_a_sample_that_needs_no_work_earns_nothing(sheet):
    lesson, file = COURSE.lessons["neighbours"], done_by("ann")
    seed = next(
        seed
        for seed in samples.seeds(NAME, "ann", lesson.name)
        if screen_at(own := samples.with_sample(lesson, seed), own.challenge, []).holds(
            own.challenge.goal
        )
    )
    file |= {"lessons": [lesson.name], "answers": {lesson.name: {"sample": seed, "settings": ""}}}
    row = sheet(a=file)["a"]
    assert row["Marks"] == "0" and "would not have given" in row["Notes"]


def test_odd_files_are_named_and_the_rest_are_marked(sheet):
    good = done_by("ann")
    text = json.dumps(done_by("bo"), indent=1)
    rows = sheet(
        good=good,
        notepad=b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode(),
        cut=text[:90].encode(),
        empty=b"",
        picture=b"\x89PNG\xff",
        large=b" " * 300_000,
        later={**good, "version": 2},
        worded=done_by("cy", number="many"),
        other={**done_by("di"), "homework": "Week 4"},
        shorter={**done_by("ed"), "lessons": ["lift"], "answers": {}},
        illegal=done_by("fay", settings="max_depth=-4&min_support=9"),
        second=done_by("ANN", number=None),
    )
    assert {name: row["Marks"] for name, row in rows.items() if row["Marks"]} == {
        "good": "4",
        "notepad": "4",
        "shorter": "0",
        "illegal": "0",
        "second": "2",
    }
    notes = {
        "cut": "damaged",
        "empty": "damaged",
        "picture": "damaged",
        "large": "200 kB",
        "later": "version",
        "worded": "answers.overfitting.number",
        "other": "Week 4",
        "shorter": "differs",
        "second": "Another file",
        "good": "Another file",
    }
    assert all(word in rows[name]["Notes"] for name, word in notes.items())


def test_a_folder_with_nothing_to_mark_is_refused(tmp_path, capsys):
    (tmp_path / "essay.txt").write_text("Dear teacher")
    assert cli.main(["mark", str(tmp_path)]) == cli.main(["mark", str(tmp_path / "no")]) == 2
    said = capsys.readouterr().err
    assert "essay.txt: Not marked" in said and "is not a folder" in said


def test_a_stored_hand_in_keeps_its_marks(sheet):
    row = sheet(a=STORED.read_bytes())["a"]
    assert (row["Marks"], row["Out of"], row["Notes"]) == ("4", "4", "")


def test_the_page_marks_in_slices_and_agrees_with_the_command(sheet, monkeypatch):
    files = {student: done_by(student, words=student) for student in ("gil", "hu")}
    bundle = json.dumps({name: json.dumps(each) for name, each in files.items()})
    visit = Visit(site="https://example.org/app/", attachment=b64encode(bundle.encode()))
    monkeypatch.setattr(homework, "_SLICE", -1)
    assert homework.mark_sheet([], visit).status == "pending"
    monkeypatch.setattr(homework, "_SLICE", 600)
    sent = homework.mark_sheet([], visit).decoded()["download"]["content"]
    saved = zlib.decompress(b64decode(sent)).decode("utf-8-sig")
    assert list(csv.DictReader(io.StringIO(saved))) == list(sheet(**files).values())


@pytest.mark.parametrize(
    ("query", "named"),
    [
        ({"homework": " ", "lessons": "lift"}, "incomplete"),
        ({"homework": "a"}, "incomplete"),
        ({"homework": "a", "lessons": "lfit"}, "“lfit”"),
        ({"homework": "a", "lessons": "lift", "student": "x" * 81}, str(hand_ins.LONGEST_NAME)),
    ],
)
def test_a_broken_homework_link_names_its_fault(query, named):
    with pytest.raises(mlviz.InputError, match=named):
        homework.Assignment.in_link(parse_qsl(urlencode(query)))


@pytest.mark.parametrize(
    ("table", "named"),
    [
        ('answer = "weights"', "homework.answer: It is not a number"),
        ('answer = "tyop"', "homework.answer: This screen has no number"),
        ('answer = "1"\ngiven = [9, 2]', "homework.given: Give the least"),
        ('answer = "1"\nwithin = -1', "homework.within: It must be a number"),
    ],
)
def test_a_bad_homework_question_is_named(tmp_path, table, named):
    added = "[challenge]", f'[homework]\nquestion = "What?"\n{table}\n[challenge]'
    with pytest.raises(mlviz.InputError, match=named):
        checking.check(edited(tmp_path, added))


@pytest.mark.parametrize(
    ("name", "figure", "scale"),
    [("credit-risk", r"costs ([\d.]+),", 1), ("diagnosis", r"Now ([\d.]+)%", 100)],
)
def test_the_figure_above_the_question_earns_the_mark(name, figure, scale):
    lesson = COURSE.lessons[name]
    for seed in range(5, 900, 60):
        own = samples.with_sample(lesson, seed)
        screen = screen_at(own, own.challenge, own.challenge.solution)
        printed = float(re.search(figure, screen.words(own.challenge.say))[1]) / scale
        assert abs(round(screen["given"] * printed) - screen.expected()) <= own.homework.within


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        ("credit-risk", "costs {validation_cost:.3f},", "costs {validation_cost:.2f},", "off by 5"),
        ("overfitting", "within = 0.15", "within = 0.05", "off by 0.1"),
    ],
)
def test_the_checker_refuses_a_figure_too_coarse_for_the_mark(tmp_path, name, old, new, said):
    text = COURSE.lessons[name].file.read_text("utf-8")
    (path := tmp_path / "mine.toml").write_text(text.replace(old, new), "utf-8")
    with pytest.raises(mlviz.InputError, match=f"homework.within.*{said}"):
        checking.check(files.read(path))


def test_a_teachers_coarse_figure_earns_the_mark_all_the_same(sheet, tmp_path_factory, monkeypatch):
    text = COURSE.lessons["diagnosis"].file.read_text("utf-8").replace(":.1%}", ":.0%}")
    ((folder := tmp_path_factory.mktemp("lessons")) / "coarse.toml").write_text(text, "utf-8")
    monkeypatch.setenv("MLVIZ_LESSONS", str(folder))

    def handed_in(student, share):
        sample, at = next(samples.seeds(NAME, student, "coarse")), "false_alarms=0.01"
        number = share * (100 + sample % 900)
        answer = {"sample": sample, "settings": at, "read_at": at, "number": number}
        return {
            **done_by("ann"),
            "student": student,
            "lessons": ["coarse"],
            "answers": {"coarse": answer},
        }

    # Of the positives, 0.018 / 0.0278 are ill, which is printed as 65%.
    shares = {"exact": 0.018 / 0.0278, "printed": 0.65, "wrong": 0.63}
    rows = sheet(**{name: handed_in(name, share) for name, share in shares.items()})
    assert [rows[name]["coarse: number"] for name in shares] == ["1", "1", "0"]
    assert (
        float(rows["printed"]["coarse: typed"]) - float(rows["printed"]["coarse: expected"]) > 0.5
    )
