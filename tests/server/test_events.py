from itertools import islice

from companion.web.common.services import Services
from companion.web.live import streams
from companion.web.live.channels import MOST_STREAMS
from tests.support.apps import prepare
from tests.support.server import QUICK_HEARTBEAT, Server, newmarket_after, next_version


def test_a_stream_gives_the_version_on_connecting_after_each_move_and_as_a_heartbeat(tmp_path):
    server = Server(prepare(tmp_path / "data"), newmarket_after(QUICK_HEARTBEAT))
    with server, server.watch(code := server.new_game()) as stream:
        assert stream.headers["Content-Type"].startswith("text/event-stream")
        assert [next_version(stream) for _ in range(2)] == [0, 0]
        for player in (1, 2, 3):
            server.move(code, "sit_out", player=player)
        # A version may be said twice, as a heartbeat says it.
        told = list(iter(lambda: next_version(stream), 3))
        assert (sorted(told), set(told)) == (told, {1, 2})


def test_past_the_cap_screens_are_told_to_ask_again_and_taps_still_work(server):
    code = server.new_game()
    streams = [server.watch(code) for _ in range(MOST_STREAMS)]
    assert {next_version(stream) for stream in streams} == {0}
    server.move(code, "sit_out", player=1)
    assert {next_version(stream) for stream in streams} == {1}
    with server.watch(code) as extra:
        assert (extra.status, extra.read()) == (200, b"retry: 3000\ndata: 1\n\n")
    with server.watch(code, "stream") as extra:
        reply = extra.read().decode()
    assert "Ann sits this round out" in reply and reply.endswith("retry: 3000\nevent: beat\n\n")


def test_a_bankers_stream_ends_when_that_device_is_signed_out(app, banker, night, monkeypatch):
    monkeypatch.setattr(streams, "PAGE_HEARTBEAT_SECONDS", 0.01)
    with banker.get(f"/watch/{banker.host(night)}/results/stream") as stream:
        events = stream.iter_encoded()
        assert next(events).startswith(b"id: ")
        Services.of(app).keys.new_banker_key()
        assert list(islice(events, 5)) == []
