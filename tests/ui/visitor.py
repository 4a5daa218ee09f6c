"""What a test does in the browser, in a student's terms."""

from urllib.parse import parse_qs, urlsplit

from playwright.sync_api import Error, expect

CHART = "document.querySelector('.js-plotly-plot')"
_PAINTED = """() => {
  const stage = document.querySelector(".mlviz");
  const address = location.pathname.split("/").at(-1) + location.search;
  const spelled = (link) => `${link.split("?")[0]} ${new URL(link, location).searchParams}`;
  const painted =
    stage?.ariaBusy === "false" &&
    spelled(stage.dataset.painted) === spelled(address) &&
    !stage.querySelector("[aria-busy=true]");
  // For some frames in a row, since a paint may resize a figure, which is then drawn again.
  window.calm = painted ? (window.calm ?? 0) + 1 : 0;
  return window.calm > 3 && !(window.calm = 0);
}"""
expect.set_options(timeout=30_000)


class Visitor:
    def __init__(self, page, url):
        self.page, self.url = page, url

    def open(self, link):
        self.page.goto(self.url + link)
        return self.wait()

    def go(self, link):
        """As `open`, within the session, which is much quicker."""
        self.page.evaluate(
            """(url) => {
              history.pushState({}, "", url);
              dispatchEvent(new PopStateEvent("popstate"));
            }""",
            self.url + link,
        )
        return self.wait()

    def wait(self):
        """Until the address is written, and is the link that is painted."""
        try:
            self.page.wait_for_function(_PAINTED)
        except Error:
            state = self.page.evaluate("({ ...document.querySelector('.mlviz')?.dataset })")
            shown = self.page.locator("body").inner_text()
            raise AssertionError(f"{self.page.url} is still busy: {state} {shown}") from None
        return self

    def slider(self, key):
        return self.page.locator(f"input[type=range][name={key}]").first

    def press(self, key, times=1):
        for _ in range(times):
            self.slider(key).press("ArrowRight")
        return self.wait()

    def click(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=True).first.click()
        return self.wait()

    def view(self, group, name):
        """Opens a view with the switcher."""
        self.page.locator(f".switcher [value={group}]").click()
        self.page.locator(f".pills [value={name}]").click()
        return self.wait()

    def choose(self, key, value):
        self.page.locator(f"select[name={key}]").first.select_option(value)
        return self.wait()

    def set(self, key, value):
        """By whichever control the setting has."""
        fields = self.page.locator(f".stage [name={key}]")
        kind = fields.first.evaluate("field => field.tagName")
        if kind == "BUTTON":
            self.page.locator(f".stage [name={key}][value='{value}']").click()
        elif kind == "SELECT":
            fields.first.select_option(value)
        elif value == "none":
            fields.first.press("End")
            self.page.wait_for_url(lambda url: f"{key}=none" in url)
        else:
            readout = self.page.locator(f".stage .control:has([name={key}]) .readout")
            readout.fill(value)
            readout.press("Enter")
        return self.wait()

    def chart(self, expression):
        return self.page.evaluate(f"JSON.parse(JSON.stringify({CHART}.{expression}))")

    def at(self, x, y):
        """Where a place on the main figure is on the screen."""
        box = self.page.locator(".nsewdrag").first.bounding_box()
        (left, right), (low, high) = (self.chart(f"layout.{a}axis.range") for a in "xy")
        return (
            box["x"] + box["width"] * (x - left) / (right - left),
            box["y"] + box["height"] * (high - y) / (high - low),
        )

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=8)
        self.page.mouse.up()
        return self.wait()

    @property
    def query(self):
        found = parse_qs(urlsplit(self.page.url).query)
        return {key: values[0] if len(values) == 1 else values for key, values in found.items()}

    @property
    def headline(self):
        return self.page.locator(".card .value").all_inner_texts()

    def sees(self, text):
        expect(self.page.get_by_text(text).filter(visible=True).first).to_be_visible()
        return self
