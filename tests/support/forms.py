"""Reading a page's form as a browser would."""

from html.parser import HTMLParser


class _Fields(HTMLParser):
    def __init__(self):
        super().__init__()
        self.values = {}
        self.select = self.textarea = None

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        name, value = attributes.get("name"), attributes.get("value", "on")
        is_a_choice = attributes.get("type") in ("radio", "checkbox")
        if tag == "input" and (not is_a_choice or "checked" in attributes):
            self.values[name] = value
        elif tag == "select":
            self.select = name
        elif tag == "option" and self.select:
            if "selected" in attributes or self.select not in self.values:
                self.values[self.select] = value
        elif tag == "textarea":
            self.textarea = name
            self.values[name] = ""

    def handle_data(self, text):
        if self.textarea:
            self.values[self.textarea] += text

    def handle_endtag(self, tag):
        if tag in ("select", "textarea"):
            self.select = self.textarea = None


def fields_of(reply):
    """Return the fields that a browser would send from this page, if nothing were changed."""
    parser = _Fields()
    parser.feed(reply.text)
    return parser.values
