import tomllib
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from arena.model.errors import InputError
from arena.model.tomlfile import MOST_BYTES, read_toml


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
        (
            "b = 1\na = “x”".encode(),
            None,
            "is not valid TOML: Invalid value (at line 2, column 5); that line has a left double",
        ),
        (b"a = " + b"[" * 5000, None, "is nested more than 16 deep"),
        (b"#" * (MOST_BYTES + 1), None, "is larger than the limit of 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_error_names_the_file_the_key_and_the_cause(data, read, message):
    with pytest.raises(InputError) as error:
        read(read_toml("cup.toml", data))
    assert str(error.value).startswith(f"cup.toml: {message}")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("command=0x" + "f" * 5000, "number longer than the limit of 100"),
        ("a = " + "9" * 5000, "number longer than the limit of 100"),
        ("[" + "a." * 3000 + "a]", "nested more than 16"),
        ("a." * 30_000 + "a = 1", "nested more than 16"),
        ("'a' . \"#\" . " * 9000 + "a = 1", "nested more than 16"),
        ('a = """x""""\n' + "b." * 30_000 + "a = 1", "nested more than 16"),
        ("[a.a.a.a.a.a.a.a.a]\nb.b.b.b.b.b.b.b.b.b = 1", "nested more than 16"),
        ("a = " + "{a = " * 50 + "1" + "}" * 50, "nested more than 16"),
        ("".join(f"[t{n}]\n" for n in range(30_000)), "limit of 20,000 tables"),
        ("a = '" + "x" * 500_000 + "'", "text longer than the limit"),
        ('a = "' + '\\"' * 45_000, "not valid TOML"),
    ],
    ids=range(11),
)
def test_a_bomb_is_refused_in_little_memory(text, cause):
    read_toml("loads the decoder", b"a = 1")
    tracemalloc.start()
    with pytest.raises(InputError, match=cause):
        read_toml("bot.toml", text.encode())
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 40 * 2**20


@settings(max_examples=150, deadline=None, derandomize=True, database=None)
@given(
    st.lists(st.sampled_from(["a." * 20, "9" * 120, *"\"'\\#[{ \n", '""', "''"])).map("".join),
    st.sampled_from(['"', "'", '"""', "'''"]),
)
def test_the_limits_pass_over_whatever_is_in_a_text_or_a_comment(body, quote):
    line = body.replace("\n", "")
    text = f"a = {quote}{body}{quote} # {line}\n"
    try:
        expected = tomllib.loads(text)
    except ValueError:
        with pytest.raises(InputError):
            read_toml("a.toml", text.encode())
    else:
        assert read_toml("a.toml", text.encode()).values == expected
        with pytest.raises(InputError, match="number longer"):
            read_toml("a.toml", f"{text}b = 0x{'f' * 200}".encode())
