"""A link as a QR code, made without asking any other server."""

from mlviz.engine.keys import Query
from mlviz.protocol.encoding import EncodedFrame, encode
from mlviz.protocol.frames import QrFrame

MOST_BYTES = 900
"""About 100 modules a side, beyond which a phone in the back row cannot resolve them."""


def qr_code(link: str) -> str | None:
    """A data URI, or None if the link is too long to scan."""
    import segno

    if len(link.encode()) > MOST_BYTES:
        return None
    # Always dark on white: many scanners cannot read the reverse.
    return str(segno.make_qr(link, error="l").svg_data_uri(light="#fff", omitsize=True))


def frame(query: Query, _: object) -> EncodedFrame:
    code: QrFrame = {"picture": qr_code(dict(query).get("link", ""))}
    return encode(code)
