"""From starting the server to points on screen: python -m benchmarks.cold_start"""

import time
from contextlib import AbstractContextManager
from statistics import median

from playwright.sync_api import Browser

from benchmarks.harness import Server, baseline, chromium, serving, streamlit
from benchmarks.throughput import KNN

RUNS = 5


def seconds(browser: Browser, starting: AbstractContextManager[Server], link: str) -> float:
    with browser.new_page(viewport={"width": 1280, "height": 720}) as page:
        start = time.perf_counter()
        with starting as server:
            page.goto(server.url + link)
            page.wait_for_function("document.querySelector('.cloud path, .point')", polling=20)
            return time.perf_counter() - start


def main() -> None:
    with chromium() as browser:
        pairs = [
            (seconds(browser, baseline(), ""), seconds(browser, serving(streamlit()), KNN))
            for _ in range(RUNS)
        ]
    plain, ours = map(median, zip(*pairs, strict=True))
    print(f"cold start: baseline {plain:.2f} s, mlviz {ours:.2f} s: ×{ours / plain:.2f}")


if __name__ == "__main__":
    main()
