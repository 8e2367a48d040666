from pathlib import Path

import pytest
from bs4 import BeautifulSoup

import eventlib


@pytest.fixture
def in_an_empty_folder(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.setenv("EVENTLIB_CACHE", str(tmp_path_factory.getbasetemp() / "cache"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def page_of(in_an_empty_folder):
    """The page that `show` writes of a source, parsed."""

    def page(source, **options):
        eventlib.show(source, output="page.html", **options)
        return BeautifulSoup(Path("page.html").read_text(encoding="utf-8"), "html.parser")

    return page


@pytest.fixture(scope="session")
def stored_files():
    """The folder of files that earlier releases wrote."""
    return Path(__file__).parents[1] / "stored"
