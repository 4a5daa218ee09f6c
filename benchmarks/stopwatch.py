"""Times a key press in a real browser, from its event until another picture is painted."""

import random
from dataclasses import dataclass

from playwright.sync_api import Browser, Page

DISPLAY_FRAME_MS = 1000 / 60
LOOK_MS = 2000
"""How long a visitor looks at a screen before touching it."""

PICTURE = """() => {
  const chart = document.querySelector(".js-plotly-plot");
  const marks = [...(chart?.querySelectorAll("path, image") ?? [])];
  const names = ["d", "transform", "href"];
  const drawn = marks.map((mark) => names.map((name) => mark.getAttribute(name)));
  return marks.length ? drawn.join() + chart.textContent : "";
}"""
# The picture is read only after a change in it, so that the stopwatch costs next to nothing.
_STOPWATCH = f"""() => {{
  const picture = {PICTURE};
  const before = picture();
  window.elapsed = new Promise((resolve) => {{
    const start = ({{ timeStamp }}) => {{
      let [changed, missed, idleSince] = [false, false, null];
      const watcher = new MutationObserver(() => {{ changed = true; }});
      const attributeFilter = ["d", "href", "transform"];
      watcher.observe(document.body, {{ subtree: true, childList: true, attributeFilter }});
      const end = (ms) => {{ watcher.disconnect(); resolve([ms, missed]); }};
      const check = () => {{
        const [now, stage] = [performance.now(), document.querySelector(".mlviz")];
        missed ||= stage?.dataset.lacks?.includes("main") ?? true;
        idleSince = stage?.ariaBusy === "false" ? (idleSince ?? now) : null;
        if (changed && ![before, ""].includes(picture()))
          return setTimeout(() => end(performance.now() - timeStamp));
        changed = false;
        if (now - (idleSince ?? now) > 400 || now - timeStamp > 8000) end(null);
        else requestAnimationFrame(check);
      }};
      requestAnimationFrame(check);
    }};
    addEventListener("keydown", start, {{ once: true, capture: true }});
  }});
}}"""


@dataclass(frozen=True)
class Press:
    ms: float
    missed: bool
    """Its frame was not in the browser."""


def presses(page: Page, count: int, key: str = "ArrowRight", pause: int = 600) -> list[Press]:
    """On the focused control, leaving out any press that changes nothing in the figure."""
    found = []
    for _ in range(count):
        page.evaluate(_STOPWATCH)
        page.keyboard.press(key)
        ms, missed = page.evaluate("window.elapsed")
        found += [Press(ms, missed)] if ms is not None else []
        page.wait_for_timeout(pause)
    return found


def unused_seed() -> int:
    return random.SystemRandom().randrange(10**3, 10**9)


def opened(browser: Browser, url: str) -> Page:
    page = browser.new_page(viewport={"width": 1280, "height": 720})
    page.set_default_timeout(120_000)
    page.goto(url)
    page.wait_for_function(PICTURE)
    return page


def looked_at(page: Page, slider: str) -> Page:
    """The visitor rests on the screen, and then reaches for this slider."""
    page.wait_for_timeout(LOOK_MS)
    page.locator(slider).first.focus()
    page.wait_for_timeout(300)
    return page
