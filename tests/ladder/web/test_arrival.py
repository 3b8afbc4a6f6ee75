"""How an upload arrives: too slowly, too late, or not whole. The server runs in this process."""

import json
import socket
import threading
import time
from dataclasses import replace
from datetime import UTC, datetime
from random import Random

import pytest

from arena.ladder.config import LadderSettings
from arena.ladder.keys import invite
from arena.ladder.requests import Requests
from arena.ladder.store import writer
from arena.ladder.store.uploads import UploadTable
from arena.ladder.web import upload
from arena.ladder.web.app import ladder_application, serve_ladder
from arena.results.store import ORGANISER, Store
from support.ladder.simulation import Simulation
from tests.harness import wait_for


class Site:
    def __init__(self, folder, port):
        self.requests = Requests(folder, LadderSettings(games=("ambush",), entrants=()))
        self.key, self.port = invite(folder, ["ada"]).invitations[0].key, port

    def begin(self, size=10):
        """Sends the headers and one byte, and waits until the ladder is reading."""
        arriving = len(self.files())
        connection = socket.create_connection(("127.0.0.1", self.port), timeout=30)
        connection.sendall(
            f"POST /api/submissions HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n"
            f"Authorization: Bearer {self.key}\r\nContent-Length: {size}\r\n\r\nx".encode()
        )
        wait_for(lambda: len(self.files()) > arriving)
        return connection

    def files(self):
        return list(self.requests.folder.glob("uploads/*/*"))

    def queued(self):
        with Store.open(self.requests.folder, ORGANISER) as store:
            return UploadTable(store).waiting()


def answer(connection):
    with connection, connection.makefile("rb") as file:
        head, _, body = file.read().partition(b"\r\n\r\n")
    return int(head.split()[1]), json.loads(body)


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.setattr(upload, "_LINGER_SECONDS", 0.05)
    with writer(tmp_path) as store, socket.create_server(("127.0.0.1", 0)) as listener:
        Simulation(store, Random(1))
        site, stopping = Site(tmp_path, listener.getsockname()[1]), threading.Event()
        server = threading.Thread(
            target=serve_ladder, args=(ladder_application(site.requests), listener, stopping)
        )
        server.start()
        yield site
        stopping.set()
        server.join()


def test_an_upload_is_on_disk_and_queued_when_it_is_acknowledged(site):
    connection = site.begin()
    assert not site.queued()
    connection.sendall(b"123456789")
    status, body = answer(connection)
    assert (status, body) == (202, {"id": site.queued()[0].id})
    assert [file.read_bytes() for file in site.files()] == [b"x123456789"]


def test_a_stalled_upload_is_dropped_and_so_is_one_that_is_cut_off(site, monkeypatch):
    site.begin().close()
    wait_for(lambda: not site.files())
    monkeypatch.setattr(upload, "STALL_SECONDS", 1)
    assert answer(site.begin())[0] == 408
    assert not site.files() and not site.queued()


def test_an_upload_that_ends_after_closing_is_late_however_early_it_began(site):
    connection = site.begin()
    closes = datetime.fromtimestamp(time.time(), UTC)
    site.requests.settings = replace(site.requests.settings, closes=closes)
    connection.sendall(b"123456789")
    assert answer(connection)[0] == 403
    assert not site.files() and not site.queued()


def test_uploads_side_by_side_do_not_get_round_the_hourly_limit(site):
    site.requests.settings = replace(site.requests.settings, uploads_per_hour=1)
    connections = [site.begin(), site.begin()]
    for connection in connections:
        connection.sendall(b"123456789")
    assert sorted(answer(connection)[0] for connection in connections) == [202, 429]
    assert len(site.files()) == len(site.queued()) == 1
