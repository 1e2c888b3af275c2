"""Reading a page's form as a browser would."""

import re
from html import escape, unescape
from html.parser import HTMLParser

_TEXTAREA = re.compile(r"<textarea([^>]*)>\n?(.*?)</textarea>", re.DOTALL)
_NEVER_SENT = ("submit", "button", "reset", "image", "file")


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values = {}
        self.fieldsets_disabled = []
        self.select = None
        self.text_goes_to = None

    def handle_starttag(self, tag, attributes):
        attributes = {name: value or "" for name, value in attributes}
        disabled = "disabled" in attributes or any(self.fieldsets_disabled)
        name = None if disabled else attributes.get("name")
        self.text_goes_to = None
        if tag == "fieldset":
            self.fieldsets_disabled.append(disabled)
        elif tag == "select":
            self.select = name
        elif tag == "option" and self.select and not disabled:
            self.read_option(attributes)
        elif tag == "textarea" and name:
            self.values[name] = attributes["text"]
        elif tag == "input" and name:
            self.read_input(name, attributes)

    def read_input(self, name, attributes):
        kind = attributes.get("type")
        if kind in ("radio", "checkbox"):
            if "checked" in attributes:
                self.values[name] = attributes.get("value", "on")
        elif kind not in _NEVER_SENT:
            self.values[name] = attributes.get("value", "")

    def read_option(self, attributes):
        if "selected" in attributes or self.select not in self.values:
            self.values[self.select] = attributes.get("value", "")
            if "value" not in attributes:
                self.text_goes_to = self.select

    def handle_data(self, text):
        if self.text_goes_to:
            self.values[self.text_goes_to] = " ".join(text.split())

    def handle_endtag(self, tag):
        self.text_goes_to = None
        if tag == "fieldset":
            self.fieldsets_disabled.pop()
        elif tag == "select":
            self.select = None


def _text_as_attribute(textarea):
    """A browser sees no tags in a text area, but Python's parser may, so move its text aside."""
    return f'<textarea text="{escape(unescape(textarea[2]))}"{textarea[1]}>'


def fields_of(reply):
    """Return the fields that a browser would send from this page, if nothing were changed."""
    parser = _Fields()
    parser.feed(_TEXTAREA.sub(_text_as_attribute, reply.text))
    return parser.values
