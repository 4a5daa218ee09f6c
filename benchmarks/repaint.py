"""Key press to repaint, in a real browser: python -m benchmarks.repaint [ALGO ...]"""

import sys
from statistics import median

from playwright.sync_api import Browser, Page

from benchmarks.classifiers import CLASSIFIERS
from benchmarks.harness import baseline, chromium, serving, streamlit

PRESSES, WARM_UP = 11, 3
DISPLAY_FRAME_MS = 1000 / 60
BOUNDARY = ".js-plotly-plot :is(.contourlevel path, .js-line)"

# From the key event until other lines have been painted.
_STOPWATCH = """(within) => {
  const place = (path) => path.getAttribute("d") + path.getAttribute("transform");
  const drawn = () => [...document.querySelectorAll(within)].map(place).join();
  const before = drawn();
  window.elapsed = new Promise((resolve) => {
    addEventListener("keydown", ({ timeStamp }) => {
      const check = () => {
        if (drawn() && drawn() !== before) setTimeout(() => resolve(performance.now() - timeStamp));
        else if (performance.now() - timeStamp > 4000) resolve(null);
        else requestAnimationFrame(check);
      };
      requestAnimationFrame(check);
    }, { once: true, capture: true });
  });
}"""


def presses_ms(
    page: Page, key: str = "ArrowRight", within: str = BOUNDARY, pause: int = 900
) -> float:
    """The median, leaving out any press that changes nothing in the figure."""
    times = []
    for _ in range(WARM_UP + PRESSES):
        page.wait_for_timeout(pause)
        page.evaluate(_STOPWATCH, within)
        page.keyboard.press(key)
        times.append(page.evaluate("window.elapsed"))
    return float(median(time for time in times[WARM_UP:] if time is not None))


def opened(browser: Browser, url: str, slider: str) -> Page:
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.goto(url)
    page.wait_for_selector(".js-plotly-plot .scatterlayer .point")
    page.locator(slider).first.focus()
    return page


def remembered_ms(browser: Browser, url: str) -> dict[str, float]:
    """Frames that the browser already has."""
    with opened(browser, url + CLASSIFIERS["knn"].link("knn"), "[name=n_neighbors]") as page:
        presses_ms(page)
        found = {"a value visited before": presses_ms(page, "ArrowLeft")}
    with opened(browser, f"{url}classification?view=replay", "input") as page:
        page.locator(".stage[aria-busy=false] [name=step]:visible").focus(timeout=120_000)
        found["a step of a replay"] = presses_ms(page, within=".view .scatterlayer path", pause=400)
    return found


def main(algos: list[str]) -> None:
    with chromium() as browser, baseline() as plain, serving(streamlit()) as ours:
        for algo in algos or CLASSIFIERS:
            slider = CLASSIFIERS[algo]
            with opened(browser, f"{plain.url}?algo={algo}", "input[type=range]") as page:
                slow = presses_ms(page)
            with opened(browser, ours.url + slider.link(algo), f"[name={slider.key}]") as page:
                quick = presses_ms(page)
            print(
                f"{algo}: baseline {slow:.0f} ms, mlviz {quick:.0f}: ×{slow / quick:.1f}",
                flush=True,
            )
        for name, ms in remembered_ms(browser, ours.url).items():
            print(f"{name}: {ms:.0f} ms, {ms / DISPLAY_FRAME_MS:.1f} display frames")


if __name__ == "__main__":
    main(sys.argv[1:])
