"""A host with no Streamlit: a plain page, two stages, and a session for each."""

import json
import threading
from base64 import b64encode
from collections import defaultdict
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

from mlviz.hosts.bundle import PLOTLY, bundle
from mlviz.screens.session import Session

_PAGE = """<!doctype html><html lang="en"><title>Slides</title>
<div class="header"><a class="links" href="#top">Outside</a><p class="caption">Text</p></div>
<div class="stage"><button class="primary card">Press</button><h1>Title</h1></div>
<div id="wide" style="width: 1180px; height: 640px"></div>
<div id="slim" style="width: 380px; height: 640px"></div>
<script type="module">
window.start = async () => {
  const { default: load } = await import("/mlviz.js");
  const paths = ["core/app.js", "core/bytes.js", "transports/replies.js"];
  const [{ mount }, { fromBase64 }, { unpacked }] = await Promise.all(paths.map(load));
  function transport(name) {
    let [receive, turn] = [null, Promise.resolve()];
    async function exchange(request) {
      const answer = await fetch(`/${name}`, { method: "POST", body: JSON.stringify(request) });
      for (const reply of await answer.json()) receive(await unpacked(fromBase64(reply)));
    }
    return {
      send: (request) => { turn = turn.then(() => exchange(request)); },
      listen: (onreply) => { receive = onreply; },
      plotly: () => fetch("/plotly.js"),
    };
  }
  const links = { wide: "classification?algo=knn", slim: "classification?algo=knn&lang=zh" };
  window.stages = Object.entries(links).map(([name, link]) =>
    mount(document.getElementById(name), { link, transport: transport(name) }));
};
</script>"""


@contextmanager
def hosting():
    sessions = defaultdict(Session)
    scripts = {"/mlviz.js": bundle().encode(), "/plotly.js": PLOTLY.read_bytes()}

    class Handler(BaseHTTPRequestHandler):
        def answer(self, kind, content):
            self.send_response(200)
            self.send_header("Content-Type", kind)
            self.end_headers()
            self.wfile.write(content)

        def do_GET(self):
            script = scripts.get(self.path)
            self.answer("text/javascript" if script else "text/html", script or _PAGE.encode())

        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            replies = [b64encode(r.packed()).decode() for r in sessions[self.path].handle(request)]
            self.answer("application/json", json.dumps(replies).encode())

        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}/"
        server.shutdown()
