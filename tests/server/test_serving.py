from contextlib import contextmanager
from queue import Queue
from types import SimpleNamespace

from companion import serving
from companion.storage.keys import Keys


def test_the_laptop_is_kept_awake_while_serving_and_opens_the_sign_in_link(tmp_path, monkeypatch):
    happened, opened = [], Queue()

    @contextmanager
    def running(on_fail):
        happened.append(f"awake, or else {on_fail}")
        yield
        happened.append("may sleep")

    waitress = SimpleNamespace(run=lambda: happened.append("serving"))
    monkeypatch.setattr(serving, "keep", SimpleNamespace(running=running))
    monkeypatch.setattr(serving, "create_server", lambda *_, **__: waitress)
    monkeypatch.setattr(serving.signal, "signal", lambda *_: None)
    monkeypatch.setattr(serving.webbrowser, "open", opened.put)
    serving.serve(tmp_path, serving.Options("127.0.0.1", 0, None, browser=True))
    assert happened == ["awake, or else pass", "serving", "may sleep"]
    assert opened.get(timeout=10).endswith(f"/signin?key={Keys(tmp_path).banker_key()}")
