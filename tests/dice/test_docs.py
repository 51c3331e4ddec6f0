import doctest
from pathlib import Path


def test_the_examples_in_the_notation_page_hold():
    page = Path(__file__).parents[2] / "docs" / "notation.md"
    failed, tried = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert tried
    assert not failed
