"""Files on a small host: who is let in, who sees them, and when they are gone."""

import pytest
from playwright.sync_api import expect

from benchmarks import tables
from benchmarks.harness import serving, streamlit
from tests.server.test_worker import until
from tests.ui.test_own_data import ROWS, upload

LINK = "classification?algo=bayes&data=file"


@pytest.fixture
def host(browser):
    command = [*streamlit(), "--server.disconnectedSessionTTL=6"]
    with serving(command, environment={"MLVIZ_MEMORY_MB": "240"}) as server:
        yield server


def test_forgetting_replacing_and_leaving_free_the_bytes(visit, host):
    first, second = tables.numbers(300, 3), tables.numbers(200, 2, seed=1)
    student = upload(visit(LINK, host.url), first).view("export", "rows")
    assert host.upload_bytes() == len(first)
    student.page.get_by_text("Use other data").click()
    upload(student, second).view("data", "columns").sees("Read as 200 rows")
    until(lambda: host.upload_bytes() == len(second))
    student.page.get_by_text("Use other data").click()
    student.wait().click("Forget this data").sees("a link never holds")
    expect(student.page.locator(".stage .point")).to_have_count(0)
    until(lambda: host.upload_bytes() == 0)
    upload(student, first).view("export", "save")
    assert host.upload_bytes() == len(first)
    student.page.close()
    until(lambda: host.upload_bytes() == 0)


def test_two_files_at_one_link_never_cross_even_in_the_worker(visit):
    files = [tables.numbers(12_000, 10, seed=seed) for seed in (1, 2)]
    students = [upload(visit(LINK), raw).sees("Validation accuracy") for raw in files]
    assert students[0].headline != students[1].headline
    visit(LINK).sees("a link never holds")
    for student, raw in zip(students, files, strict=True):
        student.view("export", "rows")
        with student.page.expect_download() as download:
            student.click("Download as CSV")
        lines = download.value.path().read_text("utf-8-sig").splitlines()
        assert len(lines) == 12_001 and lines[-1].startswith(raw.decode().splitlines()[-1])


def test_a_file_with_no_room_is_refused_and_nobody_loses_theirs(visit, host):
    large = tables.numbers(300, 3) + b" " * 5 * 2**20  # of the 14 MB that there is room for
    holders = [upload(visit(LINK, host.url), large)]
    late = upload(visit(LINK, host.url), tables.numbers(50, 2)).sees("Validation accuracy")
    late.page.get_by_text("Use other data").click()
    upload(late, large).sees("no room for a file of this size").sees("Validation accuracy")
    assert len(large) < host.upload_bytes() < 1.1 * len(large)
    holders[0].page.close()
    late.page.wait_for_timeout(1000)
    upload(late, large)
    assert not late.page.get_by_text("no room for a file").count()
    until(lambda: host.upload_bytes() == len(large))


def test_the_file_follows_its_visitor_to_the_leaderboard(visit):
    student = upload(visit(LINK), tables.numbers(60, 2)).sees("Validation accuracy")
    student.click("Compare", "link").click("Embeddings").click("Leaderboard").sees(
        "42 training rows"
    )
    assert student.query["data"] == "file"


def test_a_reload_and_then_a_restart_keep_the_file(visit):
    raw = tables.numbers(9000, 10)  # several parts each way
    with serving(streamlit()) as first:
        student = visit(None, first.url)
        recalled = []
        student.page.on(
            "websocket", lambda ws: ws.on("framesent", lambda m: recalled.append(b"recall" in m))
        )
        before = upload(student.open(LINK), raw, "survey.csv").headline
        student.page.reload()
        assert student.wait().sees("survey.csv").headline == before
        until(lambda: student.wait() and sum(recalled) == 2 and not recalled[-1])
        stored = student.page.evaluate("JSON.stringify([localStorage, sessionStorage])")
        assert raw.decode().splitlines()[1] not in stored and len(stored) < 3000
    with serving(streamlit(), port=first.port) as second:
        student.page.wait_for_selector("[data-test-connection-state=CONNECTED]", state="attached")
        student.view("data", "columns").sees("Read as 9,000 rows")
        assert student.headline == before and second.upload_bytes() == len(raw)


GIVE = """([kind, text, name]) => {
  const data = new DataTransfer();
  for (const each of name ?? []) data.items.add(new File([text], each));
  if (!name) data.setData("text/plain", text);
  const options = { bubbles: true, cancelable: true, dataTransfer: data, clipboardData: data };
  const event = new (kind === "drop" ? DragEvent : ClipboardEvent)(kind, options);
  document.querySelector(kind === "drop" ? ".panes" : "body").dispatchEvent(event);
}"""


def test_a_file_is_dropped_on_any_data_and_cells_are_pasted(visit):
    student = visit("classification?algo=bayes&data=wine&features=ash&features=hue&lang=zh")
    student.page.evaluate(GIVE, ["drop", ROWS, ["<b>成绩.csv"]])
    student.wait().sees("<b>成绩.csv").sees("kind")
    assert student.query == {"algo": "bayes", "data": "file", "lang": "zh"}
    student.page.evaluate(GIVE, ["drop", ROWS, ["a.csv", "b.csv"]])
    student.sees("一次只拖入一个文件").page.get_by_text("换一份数据").click()
    student.page.evaluate(GIVE, ["paste", ROWS.replace(",", "\t").replace("kind", "sort"), None])
    student.wait().sees("粘贴的文字").sees("sort")


def test_a_file_given_as_the_page_opens_is_never_missed(visit):
    student = visit(None)
    for seed in range(2):
        student.page.goto(f"{student.url}{LINK}&view=columns&seed={seed}")
        upload(student, tables.numbers(40 + seed, 2)).sees(f"Read as {40 + seed} rows")
        assert student.headline and student.query["seed"] == str(seed)
