"""Connections that say nothing, phones that vanish, and a system that allows few files."""

import ctypes
import socket
import struct
import sys
from contextlib import ExitStack

import psutil
import pytest

from companion.server.connections import WAITRESS
from companion.web.live.channels import MOST_STREAMS
from tests.support.apps import prepare
from tests.support.server import QUICK_HEARTBEAT, Server, newmarket_after, next_version, wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these use Linux's socket options")

SO_ATTACH_FILTER = 26


def vanish(phone):
    """Have the socket drop every packet unanswered, as a phone does that has left the Wi-Fi."""
    drop_all = ctypes.create_string_buffer(struct.pack("HBBI", 0x06, 0, 0, 0))
    program = struct.pack("HP", 1, ctypes.addressof(drop_all))
    phone.setsockopt(socket.SOL_SOCKET, SO_ATTACH_FILTER, program)


def sockets_of(server):
    return len(psutil.Process(server.process.pid).net_connections())


def test_phones_that_vanish_give_up_their_places_quietly(tmp_path):
    command = newmarket_after("companion.server.connections.SILENCE_SECONDS = 1", QUICK_HEARTBEAT)
    with Server(prepare(tmp_path / "data"), command) as server, ExitStack() as phones:
        code = server.new_game()
        for _ in range(MOST_STREAMS):
            phone = phones.enter_context(socket.create_connection(("127.0.0.1", server.port)))
            phone.sendall(f"GET /watch/{code}/events HTTP/1.1\r\nHost: localhost\r\n\r\n".encode())
            assert next_version(phones.enter_context(phone.makefile("rb"))) == 0
            vanish(phone)
        server.move(code, "sit_out", player=1)
        wait_until(lambda: sockets_of(server) == 1)
        server.move(code, "sit_out", player=2)

        def a_new_phone_may_stay():
            with server.watch(code) as stream:
                return next_version(stream) == next_version(stream) == 2

        wait_until(a_new_phone_may_stay)
        assert server.log.read_text() == ""


def test_idle_connections_are_dropped_even_where_few_files_are_allowed_as_on_a_mac(tmp_path):
    impatient = "companion.server.connections.WAITRESS['channel_timeout'] = 2"
    command = ["prlimit", "--nofile=256:", *newmarket_after(impatient)]
    with Server(prepare(tmp_path / "data"), command) as server, ExitStack() as idlers:
        code = server.new_game()
        phone = idlers.enter_context(server.watch(code))
        for _ in range(WAITRESS["connection_limit"]):
            idlers.enter_context(socket.create_connection(("127.0.0.1", server.port)))
        wait_until(lambda: sockets_of(server) > 256)
        assert server.move(code, "sit_out", player=1)["version"] == 1
        assert 1 in iter(lambda: next_version(phone), None)
    assert "Traceback" not in server.log.read_text()
