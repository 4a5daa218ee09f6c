"""A browser tab that notes its faults, and knows whether another test could use it."""

from urllib.parse import urlsplit

from tests.ui.visitor import Visitor

_LASTING = (
    *("add_init_script", "add_style_tag", "emulate_media", "set_viewport_size", "set_content"),
    *("goto", "reload", "on", "route", "route_web_socket", "close"),
)
# The app also remembers a file, and what was typed into a dialog.
_NOTE_DIALOGS = "addEventListener('input', (e) => { window.typed ||= e.target.closest('dialog') })"
_IS_CLEAN = """() => navigator.onLine && !window.typed && !sessionStorage["mlviz file"]
  && !document.querySelector("dialog") && `${Storage.prototype.setItem}`.includes("native code")"""


class Tab:
    def __init__(self, browser, url, width, options):
        self.url, self.faults, self.changed = url, [], False
        context = browser.new_context(viewport={"width": width, "height": 720}, **options)
        self.page = page = context.new_page()
        page.set_default_timeout(30_000)
        page.add_init_script(_NOTE_DIALOGS)
        page.on("pageerror", lambda error: self.faults.append(f"{page.url} {error.stack}"))
        here = ("", urlsplit(url).netloc)
        for event in ("request", "websocket"):
            page.on(event, lambda r: urlsplit(r.url).netloc in here or self.faults.append(r.url))

    def watch_for_changes(self):
        def noting(method):
            def call(*arguments, **options):
                self.changed = True
                return method(*arguments, **options)

            return call

        for name in _LASTING:
            setattr(self.page, name, noting(getattr(self.page, name)))

    def reset(self):
        """Returns whether it is now as good as new."""
        page = self.page
        if self.changed or len(page.context.pages) > 1 or not page.evaluate(_IS_CLEAN):
            return False
        page.mouse.up()
        page.mouse.move(0, 0)
        Visitor(page, self.url).go("lessons?desk=true")  # a screen that keeps nothing
        page.evaluate("localStorage.clear(), sessionStorage.clear()")
        return True
