import os
from pathlib import Path
from typing import Literal

import pytest
from msgspec import Struct

from siege.reading import Document, InputError, read_text


class Troop(Struct):
    count: int
    arm: Literal["foot", "light-horse"] = "foot"


class Army(Struct):
    troop: list[Troop]
    home_town: str = ""


@pytest.fixture
def read(tmp_path):
    def read(data):
        path = tmp_path / "army.toml"
        path.write_bytes(data if isinstance(data, bytes) else data.encode())
        return Document(str(path), read_text(path)).read(Army)

    return read


def test_case_separators_and_notepad_make_no_difference(read):
    typed = '\ufeffHome-Town = "ROMA"\r\n[[TROOP]]\r\nCount = 2\r\narm = "Light Horse"\r\n'
    assert read(typed) == Army([Troop(2, "light-horse")], "ROMA")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        (
            "[[troop]]\ncount = 1\n[[troop]]\ncuont = 1",
            'line 4, troop 2, cuont: unknown key .cuont.; did you mean "count"',
        ),
        ("[[troop]]\ncount = 1.5", "line 2, troop 1, count: expected a whole number"),
        ('[[troop]]\ncount = 1\narm = "fot"', 'line 3, troop 1, arm: .*did you mean "foot"'),
        ("[[troop]]\ncount = 1\nCOUNT = 2", '"count" is given twice'),
        ("\n[[troop]]", 'line 2, troop 1: "count" is missing'),
        ("[[troop]]\ncount = nan", "line 2, troop 1, count: nan"),
        ("\nhome_town = “Roma”", "line 2, column 13: not valid TOML.*straight quotes"),
        ("[[troop]]\ncount =", "line 2: not valid TOML"),
        ("troop = " + "[" * 5000, "nested too deeply"),
        ('\nhome_town = "Café"'.encode("cp1252"), "line 2: this is not UTF-8"),
        ("#" * 1_100_000, "larger than the limit of 1 MB"),
        ("\n" + "a." * 400_000 + "a = 1", "line 2: a key is nested too deeply"),
        ("troop = [{" + "'a'." * 99 + "a = 1}]", "line 1: a key is nested too deeply"),
        ("#\ntroop = [" + "1," * 400_000 + "]", "line 2: this list is too long"),
        ("[[troop]]\ncount = " + "9" * 5000, "line 2: a number is far too long"),
        ("[[troop]]\n" * 30_000, "line 20002: the limit of 20,000 keys"),
        ("\r\rhome_town = 'Café'".encode("mac-roman"), "line 3: this is not UTF-8"),
        ("\rhome_town\xa0= 'Roma'", "line 2, .*no-break space"),
    ],
    ids=range(18),
)
def test_an_error_names_the_file_the_place_and_the_cause(read, typed, message):
    with pytest.raises(InputError, match=f"army.toml: .*{message}"):
        read(typed)


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_any_line_end_reads_the_same(read, end):
    typed = 'home_town = """a\nb\\r"""\n[[troop]] # c\ncount = 2\n'
    assert read(typed.replace("\n", end)) == Army([Troop(2)], "a\nb\r")


@pytest.mark.parametrize("quote", ['"', "'", '"""', "'''"])
def test_what_is_in_strings_and_comments_counts_against_no_limit(read, quote):
    text = "a." * 50 + "#" + "," * 4000 + "=" * 30_000
    assert read(f'troop = [] # {text} "\nhome_town = {quote}{text}{quote}').home_town == text


def test_what_is_not_a_file_is_refused_unread(tmp_path):
    for path, cause in ((tmp_path, "a folder"), (Path(os.devnull), "a device or a pipe"), (Path("a\0"), "that name")):
        with pytest.raises(InputError, match=cause):
            read_text(path)


def test_tables_of_one_list_keep_their_order_however_each_header_is_cased(read):
    typed = "[[troop]]\ncount = 1\n[[Troop]] # b\r\ncount = 2\n[[ TROOP ]]\ncount = 3\n[[troop]]\ncount = 4"
    assert read(f'home_town = """\n[Troop]\n[troop]\n"""\n{typed}') == Army(
        [Troop(count) for count in (1, 2, 3, 4)], "[Troop]\n[troop]\n"
    )
