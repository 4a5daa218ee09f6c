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


def test_the_headline_follows_the_step_and_the_link_keeps_it(visit):
    student = visit("regression?algo=boosting")
    final = student.headline
    student.view("steps", "replay").press("step", 3).sees("Round 3")
    assert student.headline[1] == "0.427" and student.query["replay_step"] == "4"
    shared = student.click("Share").page.locator("textarea.link").input_value()
    phone = visit(shared.removeprefix(student.url), width=360).sees("Round 3")
    assert phone.wait().headline[1] == "0.427"
    student.click("Close").press("learning_rate").sees("Round 3 adds 0.13")
    student.page.go_back()
    assert student.sees("Round 3 adds 0.1 ").wait().headline[1] == "0.427"
    assert student.view("scores", "residuals").headline == final
    assert "replay_step" not in student.query


def test_a_run_that_ends_elsewhere_is_named_and_gone_on_leaving(visit):
    student = visit("clustering?data=moons&n_clusters=7&present=true")
    own = student.headline
    student.view("steps", "replay").sees("plays our textbook version").slider("step").press("End")
    inertia = student.wait().headline[2]
    student.sees(f"converged, with an inertia of {inertia}")
    assert inertia != own[2] and student.view("scores", "silhouette").headline == own
    assert "engine" not in student.query


def test_a_drawing_starts_from_every_point_while_a_step_is_on_show(visit):
    student = visit("clustering?n=60&view=replay").sees("1 /").click("Draw")
    assert len(student.query["points"].split("_")) == 3 * 60


def test_a_pin_keeps_the_step(visit):
    student = visit("clustering?algo=kmeans&view=replay&replay_step=3")
    assert student.click("Pin").sees("3 / 6").query["replay_step"] == "3"
