"""The app in a sandboxed frame under /~/+/, which is how Community Cloud shows it."""

from playwright.sync_api import expect

from benchmarks.harness import serving, streamlit
from tests.ui.test_stage import KNN, headline_of
from tests.ui.visitor import Visitor

SANDBOX = "allow-forms allow-modals allow-popups allow-same-origin allow-scripts allow-downloads"
FILE = "x,y,kind\n" + "".join(f"{i % 7},{i % 5},{'ab'[i % 7 > 3]}\n" for i in range(60))


def test_dragging_sharing_other_pages_and_files_work_in_the_frame(visit):
    with serving(streamlit(), prefix="~/+") as server:
        public = server.url.removesuffix("~/+/")
        page = visit(None, url=public).page
        outer = f'<iframe src="/~/+/{KNN}" sandbox="{SANDBOX}" width=1250 height=700></iframe>'
        outer += """<script>onmessage = ({ data }) => {
          if (data.type === "SET_QUERY_PARAM") window.told = data.queryParams;
        }</script>"""
        page.route(
            lambda url: "/~/+/" not in url,
            lambda r: r.fulfill(body=outer, content_type="text/html"),
        )
        page.goto(public + KNN)
        frame = page.main_frame.child_frames[0]
        frame.wait_for_selector(".js-plotly-plot")
        student = Visitor(frame, server.url).wait().press("n_neighbors", 2)
        assert student.headline == headline_of(f"{KNN}&n_neighbors=7")
        page.wait_for_function("window.told?.endsWith('n_neighbors=7')")

        shared = student.click("Share").page.locator("textarea.link").input_value()
        assert shared.startswith(f"{public}classification?") and "n_neighbors=7" in shared
        student.click("Close").click("Cluster", "link").sees("Silhouette")
        assert frame.url.startswith(f"{server.url}clustering")

        student.click("Upload").page.locator("input[type=file]").set_input_files(
            {"name": "mine.csv", "mimeType": "text/csv", "buffer": FILE.encode()}
        )
        expect(frame.get_by_text("Use other data").first).to_be_visible()
        student.wait().view("export", "save")
        with page.expect_download() as download:
            frame.get_by_role("button", name="Numbers as CSV").click()
        saved = download.value.path().read_text(encoding="utf-8-sig")
        assert f"{public}clustering?" in saved and "silhouette" in saved
