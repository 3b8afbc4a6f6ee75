"""How an upload arrives: too slowly, too late, or not whole. The server runs in this process."""

import json
import socket
import time
from datetime import UTC, datetime

from arena.ladder.store.uploads import UploadTable
from arena.ladder.web import upload
from arena.results.store import ORGANISER, Store
from tests.harness import wait_for


def begin(site, size=10):
    """Sends the headers and one byte, and waits until the ladder is reading."""
    arriving = len(files(site))
    connection = socket.create_connection(("127.0.0.1", site.port), timeout=30)
    connection.sendall(
        f"POST /api/submissions HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n"
        f"Authorization: Bearer {site.key}\r\nContent-Length: {size}\r\n\r\nx".encode()
    )
    wait_for(lambda: len(files(site)) > arriving)
    return connection


def files(site):
    return list(site.folder.glob("uploads/*/*"))


def queued(site):
    with Store.open(site.folder, ORGANISER) as store:
        return UploadTable(store).waiting()


def answer(connection):
    with connection, connection.makefile("rb") as file:
        head, _, body = file.read().partition(b"\r\n\r\n")
    return int(head.split()[1]), json.loads(body)


def test_an_upload_is_on_disk_and_queued_when_it_is_acknowledged(site):
    connection = begin(site)
    assert not queued(site)
    connection.sendall(b"123456789")
    status, body = answer(connection)
    assert (status, body) == (202, {"id": queued(site)[0].id})
    assert [file.read_bytes() for file in files(site)] == [b"x123456789"]


def test_a_stalled_upload_is_dropped_and_so_is_one_that_is_cut_off(site, monkeypatch):
    begin(site).close()
    wait_for(lambda: not files(site))
    monkeypatch.setattr(upload, "STALL_SECONDS", 1)
    assert answer(begin(site))[0] == 408
    assert not files(site) and not queued(site)


def test_an_upload_that_ends_after_closing_is_late_however_early_it_began(site):
    connection = begin(site)
    closes = datetime.fromtimestamp(time.time(), UTC)
    site.set(closes=closes)
    connection.sendall(b"123456789")
    assert answer(connection)[0] == 403
    assert not files(site) and not queued(site)


def test_uploads_side_by_side_do_not_get_round_the_hourly_limit(site):
    site.set(uploads_per_hour=1)
    connections = [begin(site), begin(site)]
    for connection in connections:
        connection.sendall(b"123456789")
    assert sorted(answer(connection)[0] for connection in connections) == [202, 429]
    assert len(files(site)) == len(queued(site)) == 1
