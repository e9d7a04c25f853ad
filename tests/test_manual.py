import doctest
from pathlib import Path

PAGE = Path(__file__).parent.parent / "docs" / "python.md"


def test_the_python_examples_give_what_the_manual_says(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    found = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert found.attempted and not found.failed
