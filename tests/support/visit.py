"""What a browser has fetched to show a page, and how many bytes that takes."""

from contextlib import closing
from urllib.parse import urlsplit

FETCHED = "performance.getEntries().filter((each) => each.transferSize).map((each) => each.name)"


def fetched_besides_htmx(page):
    return [address for address in page.evaluate(FETCHED) if "/vendor/" not in address]


def size_of_visit(page, server):
    """The bytes of a page's files and their headers, without htmx or the page's stream."""
    # A whole browser fetches the icon, and the headless shell does not.
    icon = page.evaluate("document.querySelector('[rel=icon]').href")
    files = {icon, *(each for each in fetched_besides_htmx(page) if "/stream" not in each)}
    return sum(_size_with_headers(server, file) for file in files)


def _size_with_headers(server, address):
    parts = urlsplit(address)
    with closing(server.connection()) as connection:
        connection.request("GET", f"{parts.path}?{parts.query}", None, {"Accept-Encoding": "gzip"})
        reply = connection.getresponse()
        headers = "".join(f"{name}: {value}\r\n" for name, value in reply.getheaders())
        return len(f"HTTP/1.1 200 OK\r\n{headers}\r\n") + len(reply.read())
