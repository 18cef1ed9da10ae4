import socket
import threading
import time

import pytest

from game.errors import UserError
from game.runs import livesplit
from game.runs.livesplit import LiveSplit, server_address

START = b"reset\r\nstarttimer\r\npausegametime\r\nsetgametime 0\r\n"


@pytest.fixture
def server():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        listener.settimeout(10)
        yield listener


def heard(server, length=-1):
    link, _ = server.accept()
    link.settimeout(10)
    with link, link.makefile("rb") as stream:
        return stream.read(length)


def test_a_run_is_sent_as_game_time_in_lines_that_end_in_crlf(server):
    server.listen()
    timer = LiveSplit(server.getsockname())
    timer.start()
    timer.split(852)
    timer.close()
    assert heard(server) == START + b"setgametime 14.200\r\nsplit\r\n"


def test_a_server_that_is_absent_or_vanishes_is_found_again(server):
    timer = LiveSplit(server.getsockname())
    timer.start()
    while timer.connected is None:
        time.sleep(0.005)
    assert not timer.connected
    server.listen()
    for _ in range(2):
        timer.start()
        assert heard(server, len(START)) == START
        time.sleep(0.02)
    timer.close()


def test_no_call_waits_for_a_server_that_never_answers(server, monkeypatch):
    released, callers = threading.Event(), []

    def hang(*_):
        callers.append(threading.current_thread())
        released.wait()
        raise TimeoutError

    monkeypatch.setattr(livesplit.socket, "create_connection", hang)
    timer = LiveSplit(server.getsockname())
    for tick in range(1000):
        timer.split(tick)
        timer.show(tick)
    timer.close()
    released.set()
    timer._thread.join()
    assert set(callers) == {timer._thread}


def test_the_server_is_on_this_machine_unless_another_is_named(monkeypatch):
    monkeypatch.delenv("TWOBURN_LIVESPLIT", raising=False)
    assert server_address() == ("127.0.0.1", 16834)
    monkeypatch.setenv("TWOBURN_LIVESPLIT", "localhost:99999")
    with pytest.raises(UserError, match="host:port"):
        server_address()
