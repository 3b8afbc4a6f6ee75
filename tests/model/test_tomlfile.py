import pytest

from arena.model.errors import InputError
from arena.model.tomlfile import MOST_BYTES, parse_toml, read_toml


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252"])
def test_files_as_people_save_them(tmp_path, encoding):
    (tmp_path / "a.toml").write_bytes('name = "Zoë"\r\nrounds = 2\r\n'.encode(encoding))
    table = read_toml(tmp_path / "a.toml")
    assert (table.text("name"), table.integer("rounds"), table.flag("absent")) == ("Zoë", 2, None)


@pytest.mark.parametrize(
    ("data", "read", "message"),
    [
        (b"a = true", lambda t: t.integer("a"), "a: must be a whole number, not true"),
        (b"a = 0", lambda t: t.integer("a", least=1), "a: must be at least 1, not 0"),
        (b"a = ['x', 1]", lambda t: t.texts("a"), "a: must be a list of texts"),
        (b'a = "x \'y"', lambda t: t.command("a"), "a: can't split"),
        (b"a = []", lambda t: t.command("a"), "a: is empty"),
        (
            b"[[bots]]\n[[bots]]\nnmae = 1",
            lambda t: t.tables("bots")[1].allow_only(["name"]),
            "bots[2].nmae: unknown key; did you mean 'name'?",
        ),
        (b"\na = '\x81!'", None, "line 2: broken text: character 6 is not UTF-8"),
        (b"a = " + b"[" * 5000, None, "is nested too deeply"),
        (b"#" * (MOST_BYTES + 1), None, "is larger than the limit of 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_error_names_the_file_the_key_and_the_cause(data, read, message):
    with pytest.raises(InputError) as error:
        read(parse_toml(data, "cup.toml"))
    assert str(error.value).startswith(f"cup.toml: {message}")
