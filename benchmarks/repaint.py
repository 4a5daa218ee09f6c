"""Key press to paint against the baseline, far and near: python -m benchmarks.repaint [ALGO ...]"""

import sys
from statistics import median

from playwright.sync_api import Browser

from benchmarks.classifiers import CLASSIFIERS
from benchmarks.harness import baseline, chromium, serving, streamlit
from benchmarks.relay import relayed
from benchmarks.stopwatch import Press, looked_at, opened, presses, unused_seed

PRESSES = 7
HIDDEN = "Object.defineProperty(document, 'hidden', { value: true })"
"""A hidden tab fetches nothing ahead."""


def pressed(browser: Browser, url: str, slider: str, ahead: bool = True) -> list[Press]:
    with opened(browser, url) as page:
        if not ahead:
            page.evaluate(HIDDEN)
        looked_at(page, slider)
        presses(page, 0 if ahead else 3)  # past the neighbours that came while it loaded
        return presses(page, PRESSES)


def ms(found: list[Press]) -> float:
    return median(press.ms for press in found)


def main(algos: list[str]) -> None:
    with (
        chromium() as browser,
        baseline() as plain,
        serving(streamlit()) as ours,
        relayed(plain) as plain_far,
        relayed(ours) as ours_far,
    ):
        for algo in algos or CLASSIFIERS:
            chosen = CLASSIFIERS[algo]
            for place, theirs, url in (
                ("at 150 ms", plain_far.url, ours_far.url),
                ("on loopback", plain.url, ours.url),
            ):
                slow = ms(pressed(browser, f"{theirs}?algo={algo}", "input[type=range]"))
                for ahead in (True, False) if place == "on loopback" else (True,):
                    link = f"{url}{chosen.link(algo)}&seed={unused_seed()}"
                    found = pressed(browser, link, f"[name={chosen.key}]", ahead)
                    print(
                        f"{algo} {place}{'' if ahead else ', not fetched ahead'}: baseline "
                        f"{slow:.0f} ms, mlviz {ms(found):.0f}: ×{slow / ms(found):.1f}; "
                        f"{sum(press.missed for press in found)} of {len(found)} missed",
                        flush=True,
                    )


if __name__ == "__main__":
    main(sys.argv[1:])
