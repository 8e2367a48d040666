"""Downloads, against a repository on this disk."""

import subprocess
from dataclasses import replace

import pytest

from eventlib import InputError, MissingResourceError
from eventlib.corpora import fetch
from eventlib.corpora.sources import SOURCES, Source, content_digest, is_present, source_folder


@pytest.fixture
def data(tmp_path, monkeypatch):
    """A source "toy", pinned to the first of its repository's two commits."""
    repository = tmp_path / "upstream" / "owner" / "toy"
    (repository / "C++ data").mkdir(parents=True)

    def git(*arguments):
        command = ["git", "-c", "user.name=T", "-c", "user.email=t@example.org", *arguments]
        return subprocess.check_output(command, cwd=repository, text=True).strip()

    (repository / "C++ data" / "a.txt").write_bytes(b"first\r\n")
    (repository / "unwanted.txt").write_text("not asked for")
    git("init", "-q")
    git("config", "uploadpack.allowFilter", "true")
    git("add", ".")
    git("commit", "-qm", "first")
    paths = ("C++ data/*.txt",)
    digest = content_digest(repository, paths)
    source = Source("owner/toy", git("rev-parse", "HEAD"), paths, digest, "Nobody 2000", "free")
    (repository / "C++ data" / "a.txt").write_text("second")
    git("commit", "-qam", "second")

    monkeypatch.setitem(SOURCES, "toy", source)
    monkeypatch.setenv("EVENTLIB_UPSTREAM", str(tmp_path / "upstream"))
    monkeypatch.setenv("EVENTLIB_DATA", str(tmp_path / "data"))
    monkeypatch.delenv("EVENTLIB_OFFLINE")
    return tmp_path / "data"


def test_fetches_only_the_pinned_files(data, capsys):
    folder = fetch.fetch_source("toy")
    assert [path for path in data.rglob("*") if path.is_file()] == [folder / "C++ data" / "a.txt"]
    assert (folder / "C++ data" / "a.txt").read_bytes() == b"first\r\n"
    assert "Nobody 2000" in capsys.readouterr().err


def test_what_is_there_is_not_fetched_again(data, monkeypatch):
    fetch.fetch_source("toy")
    monkeypatch.setenv("EVENTLIB_UPSTREAM", str(data))
    assert fetch.fetch_missing(["toy"]) == []


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"digest": "0" * 64}, "digest"),
        ({"commit": "1" * 40}, "git fetch failed"),
        ({"repository": "owner/gone"}, "does not appear to be a git repository"),
    ],
)
def test_a_failed_download_leaves_nothing(data, change, cause):
    SOURCES["toy"] = replace(SOURCES["toy"], **change)
    (failure,) = fetch.fetch_missing(["toy"])
    assert "toy" in failure and cause in failure
    assert list(data.iterdir()) == []


def test_an_interrupted_download_leaves_nothing(data, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(fetch, "content_digest", interrupt)
    with pytest.raises(KeyboardInterrupt):
        fetch.fetch_source("toy")
    assert list(data.iterdir()) == []


def test_offline_attempts_nothing(data, monkeypatch):
    monkeypatch.setenv("EVENTLIB_OFFLINE", "1")
    assert "EVENTLIB_OFFLINE" in fetch.fetch_missing(["toy"])[0]
    assert not data.exists()


def test_a_changed_copy_is_refused_and_kept(data):
    file = fetch.fetch_source("toy") / "C++ data" / "a.txt"
    file.write_text("edited")
    with pytest.raises(MissingResourceError, match="digest"):
        fetch.fetch_source("toy")
    assert file.read_text() == "edited"


def test_an_unknown_name_is_an_error():
    with pytest.raises(InputError, match="cassie"):
        fetch.fetch_source("cassie")


@pytest.mark.parametrize("name", SOURCES)
def test_registry_digests_match_the_real_files(name):
    if not is_present(name):
        pytest.skip(f"{name} is not fetched")
    assert source_folder(name).name == name
