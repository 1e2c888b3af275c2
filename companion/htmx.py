"""The release of htmx that the pages use. The build reads this too, so it imports nothing."""

PACKAGE = "htmx.org@4.0.1"
CDN = f"https://cdn.jsdelivr.net/npm/{PACKAGE}/dist/"
SPARE = "vendor/"
"""Where in `static/` the install puts a copy, for a room with no internet."""
FILES = {
    "htmx.min.js": "sha384-Qp9rdC8H7EqOoX+nR0P3RPG2Noji+qdwJlGpfzwQJsfOpp3sGwIdSP9xO3+UlEhn",
    "ext/hx-sse.min.js": "sha384-v8HvucQ+ohQhMg0arboXc5049yNR46QKMjphs7YDch+Wm7zpfK5XVS01f26mQDJV",
}
