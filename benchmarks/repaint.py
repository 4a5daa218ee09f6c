"""Key press to repaint, KNN on 300 moons: python -m benchmarks.repaint"""

from statistics import median

from playwright.sync_api import Browser

from benchmarks.harness import ROOT, chromium, serving, streamlit

PRESSES, WARM_UP = 15, 3
BASELINE = ROOT / "benchmarks" / "baseline" / "plain_app.py"

# From the key event until another boundary has been painted.
_STOPWATCH = """() => {
  const lines = ".js-plotly-plot :is(.contourlevel path, .js-line)";
  const path = (line) => line.getAttribute("d");
  const regions = () => [...document.querySelectorAll(lines)].map(path).join();
  const before = regions();
  window.elapsed = new Promise((resolve) => {
    addEventListener("keydown", ({ timeStamp }) => {
      const check = () => {
        if (!regions() || regions() === before) return requestAnimationFrame(check);
        setTimeout(() => resolve(performance.now() - timeStamp));
      };
      requestAnimationFrame(check);
    }, { once: true, capture: true });
  });
}"""


def repaint_ms(browser: Browser, url: str, slider: str) -> float:
    """The median over presses that each reach a value not visited before."""
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.goto(url)
    page.wait_for_selector(".js-plotly-plot .scatterlayer .point")
    page.locator(slider).first.focus()
    times = []
    for _ in range(WARM_UP + PRESSES):
        page.wait_for_timeout(1200)
        page.evaluate(_STOPWATCH)
        page.keyboard.press("ArrowRight")
        times.append(page.evaluate("window.elapsed"))
    page.close()
    return float(median(times[WARM_UP:]))


def main() -> None:
    with chromium() as browser:
        with serving(streamlit(BASELINE)) as server:
            plain = repaint_ms(browser, server.url, "[role=slider], input[type=range]")
        with serving(streamlit()) as server:
            link = server.url + "classification?algo=knn&data=moons&n=300"
            ours = repaint_ms(browser, link, "input[name=n_neighbors]")
    print(f"baseline {plain:.0f} ms, mlviz {ours:.0f} ms: {plain / ours:.1f} times faster")


if __name__ == "__main__":
    main()
