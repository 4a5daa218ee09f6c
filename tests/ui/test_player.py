from playwright.sync_api import expect

from benchmarks.repaint import HIDDEN


def test_frames_play_in_the_browser_without_the_server(visit):
    student, sent = visit(None), []
    student.page.on(
        "websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame))
    )
    student.page.add_init_script(HIDDEN)
    student.open("classification?algo=tree&max_depth=2").view("steps", "replay").sees("1 / 4")
    page, before = student.page, len(sent)
    student.click("One step forward").sees("Split 1:")
    page.keyboard.press("ArrowRight")
    student.sees("Split 2:").click("One step back").sees("2 / 4")
    page.get_by_label("Speed").select_option("4")
    student.click("Play").sees("4 / 4")
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()
    student.slider("step").press("Home")
    student.sees("start in one leaf")
    assert before > 0 and len(sent) == before


def test_starting_centres_are_placed_by_clicking(visit):
    student = visit("clustering?algo=kmeans").view("steps", "replay")
    for count, x in enumerate((60, 90), 1):
        student.page.locator(".main .nsewdrag").first.click(position={"x": x, "y": 60}, force=True)
        student.sees(f"{count} of them placed by you").wait()
    assert len(student.query["starts"].split("_")) == 4
    student.view("steps", "textbook").sees("Relative difference in inertia")


def test_the_stage_follows_a_replay_that_would_end_elsewhere(visit):
    student = visit("clustering?data=moons&n_clusters=7").view("steps", "replay")
    student.sees("come from our textbook version").slider("step").press("End")
    inertia = student.wait().headline[2]
    student.sees(f"converged, with an inertia of {inertia}")
    student.page.go_back()
    student.sees("it ends on another picture").wait()
    assert "engine" not in student.query and student.headline[2] != inertia
    assert student.click("Switch to that run, and play it").query["engine"] == "textbook"
