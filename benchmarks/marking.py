"""Times homework for a class: python -m benchmarks.marking [STUDENTS [LESSON...]]"""

import json
import subprocess
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from urllib.parse import urlencode

from benchmarks.harness import chromium, serving, streamlit
from benchmarks.stopwatch import unused_seed
from mlviz.base.threads import use_one_thread
from mlviz.lessons.files import course
from mlviz.lessons.homework import samples

_LESSONS = ("overfitting", "bias-variance", "precision-recall", "hidden-units")


def _hand_in(homework: str, student: str, names: tuple[str, ...], searches: list[float]) -> str:
    answers = {}
    for name in names:
        lesson, start = course().lessons[name], time.perf_counter()
        seed = samples.own_seed(homework, student, lesson)
        searches.append(time.perf_counter() - start)
        settings = urlencode(lesson.challenge.solution)
        answers[name] = {"sample": seed, "settings": settings, "read_at": settings, "number": 1}
    head = {"format": "mlviz hand-in", "version": 1, "homework": homework, "lessons": names}
    return json.dumps({**head, "student": student, "answers": answers})


def main(students: str = "120", *names: str) -> None:
    use_one_thread()
    homework, searches = f"Homework {unused_seed()}", list[float]()
    with TemporaryDirectory() as folder:
        files = [Path(folder, f"{number}.json") for number in range(int(students))]
        for file in files:
            file.write_text(_hand_in(homework, file.stem, names or _LESSONS, searches))
        print(f"Finding a sample: median {median(searches):.2f} s, most {max(searches):.2f} s")
        start, command = time.perf_counter(), [sys.executable, "-m", "mlviz", "mark", folder]
        subprocess.run(command, check=True, capture_output=True)
        print(f"mlviz mark: {time.perf_counter() - start:.0f} s", flush=True)
        with chromium() as browser, serving(streamlit()) as server:
            page = browser.new_page()
            page.goto(f"{server.url}lessons?desk=true")
            page.wait_for_selector(".teacher")
            start = time.perf_counter()
            with page.expect_download(timeout=600_000):
                page.locator("input[type=file]").set_input_files(files)
            print(f"In the page: {time.perf_counter() - start:.0f} s")


if __name__ == "__main__":
    main(*sys.argv[1:])
