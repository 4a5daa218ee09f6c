"""Visits, drags and bytes over a slow line: python -m benchmarks.distant"""

import time

from playwright.sync_api import Browser, Page

from benchmarks.classifiers import CLASSIFIERS
from benchmarks.harness import chromium, serving, streamlit
from benchmarks.relay import Relay, relayed
from benchmarks.repaint import HIDDEN
from benchmarks.stopwatch import LOOK_MS, PICTURE, looked_at, opened, presses, unused_seed

DRAGGED = (
    ("classification?algo=knn", "n_neighbors"),
    ("classification?algo=svm", "gamma"),
    ("classification?algo=logistic&degree=3", "C"),
    ("classification?algo=forest&max_depth=1", "max_depth"),
    ("regression?algo=linear", "degree"),
    ("clustering?algo=kmeans&n_clusters=2", "n_clusters"),
)
# Moves every 100 ms as a pointer does, and counts the positions drawn before the next move.
_DRAG = """async (slider) => {
  const [stage, start] = [slider.closest(".mlviz"), performance.now()];
  const until = (ms) => new Promise((done) => setTimeout(done, start + ms - performance.now()));
  let drawn = 0;
  for (let position = 1; position <= 10; position++) {
    slider.stepUp();
    slider.dispatchEvent(new Event("input", { bubbles: true }));
    const atHand = !stage.dataset.lacks.includes("main");
    await until(100 * position);
    drawn += atHand && performance.now() - start < 100 * (position + 1);
  }
  return drawn;
}"""


def visits(browser: Browser, relay: Relay) -> None:
    with browser.new_context(viewport={"width": 1280, "height": 720}) as context:
        for name in ("first", "second"):
            page, before, start = context.new_page(), relay.received, time.perf_counter()
            page.goto(f"{relay.url}classification?seed={unused_seed()}", wait_until="commit")
            page.wait_for_function(PICTURE, timeout=120_000)
            seconds, drawn = time.perf_counter() - start, relay.received - before
            page.wait_for_timeout(LOOK_MS)
            print(
                f"{name} visit: a figure after {seconds:.1f} s and {drawn / 1e6:.2f} MB; "
                f"{(relay.received - before) / 1e6:.2f} MB two seconds later",
                flush=True,
            )
            page.close()


def step_bytes(page: Page, relay: Relay, key: str) -> float:
    page.evaluate(HIDDEN)
    presses(looked_at(page, f"[name={key}]"), 3)
    before = relay.received
    presses(page, 5, pause=1200)
    return (relay.received - before) / 5


def main() -> None:
    with chromium() as browser, serving(streamlit()) as server, relayed(server) as relay:
        opened(browser, server.url + "classification").close()  # loads the libraries
        visits(browser, relay)
        for link, key in DRAGGED:
            with opened(browser, f"{relay.url}{link}&seed={unused_seed()}") as page:
                page.wait_for_timeout(LOOK_MS)
                page.locator(f"[name={key}]").hover()
                page.wait_for_timeout(1000)
                drawn = page.locator(f"[name={key}]").evaluate(_DRAG)
                print(f"a drag of {key} on {link}: {drawn} of 10 drawn", flush=True)
        for algo in ("knn", "svm", "forest"):
            chosen, sizes = CLASSIFIERS[algo], []
            for view in ("&view=none", ""):
                link = f"{relay.url}{chosen.link(algo)}&seed={unused_seed()}{view}"
                with opened(browser, link) as page:
                    sizes.append(step_bytes(page, relay, chosen.key) / 1000)
            print(
                f"a step of {algo}: {sizes[0]:.1f} kB, and {sizes[1]:.1f} with its view", flush=True
            )


if __name__ == "__main__":
    main()
