import io

import pytest

from arena.model import decoding
from arena.model.decoding import read_lines

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]


def read(data):
    return "".join(read_lines(io.BytesIO(data)))


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("text", ["a = 1\n", "white,black,result\nЮлия,cy,0–1\n", "😀,李明,½-½\n"])
def test_short_texts_are_not_misread(text, encoding):
    assert read(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", UNICODE)
def test_joined_files_lose_their_byte_order_marks(encoding):
    assert read('{"a": "é"}\r\n'.encode(encoding) * 2) == '{"a": "é"}\n' * 2


@pytest.mark.parametrize("encoding", UNICODE)
@pytest.mark.parametrize("padding", range(8))
def test_a_file_may_be_longer_than_the_sample(monkeypatch, encoding, padding):
    monkeypatch.setattr(decoding, "_SAMPLE_BYTES", 1024)
    text = "x" * padding + "ann,😀é,1-0\n" * 200
    assert read(text.encode(encoding)) == text


def test_windows_1252_is_read():
    assert read("name,id\nRené,1\nZoë,2\n".encode("cp1252")) == "name,id\nRené,1\nZoë,2\n"


def test_a_long_file_that_begins_as_ascii_is_utf_8(monkeypatch):
    monkeypatch.setattr(decoding, "_SAMPLE_BYTES", 1024)
    text = "abc,def\n" * 200 + "Zoë,李明\n"
    assert read(text.encode()) == text
