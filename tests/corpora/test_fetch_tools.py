import os
import subprocess
import urllib.request
from pathlib import Path

import nltk
import pytest

from eventlib.cli import main
from eventlib.corpora import tools, wordnet
from eventlib.corpora.sources import SOURCES
from eventlib.errors import MissingResourceError


@pytest.fixture
def calls(tmp_path, monkeypatch):
    """A machine with neither tool, whose downloads are mocks that note each call."""
    calls = []

    def missing():
        raise MissingResourceError("missing")

    def download(name, *, download_dir, **_):
        calls.append(name)
        Path(download_dir, "corpora").mkdir()
        Path(download_dir, "corpora", "wordnet.zip").write_text("whole")

    def run(command, **_):
        calls.append(command[-1])
        return subprocess.CompletedProcess(command, 0, "", "")

    monkeypatch.setenv("EVENTLIB_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("EVENTLIB_OFFLINE", "0")
    monkeypatch.setattr(wordnet, "load_wordnet", missing)
    monkeypatch.setattr(nltk, "download", download)
    monkeypatch.setattr(tools, "find_spec", lambda _: None)
    monkeypatch.setattr(tools.subprocess, "run", run)
    monkeypatch.setattr(tools, "fetch_missing", lambda names: calls.extend(names) or [])
    return calls


@pytest.mark.parametrize(
    ("names", "fetched"),
    [
        (["tools"], ["wordnet", "en_core_web_sm"]),
        (["wordnet"], ["wordnet"]),
        (["spacy-model", "gvc"], ["gvc", "en_core_web_sm"]),
        ([], [*SOURCES, "wordnet", "en_core_web_sm"]),
    ],
)
def test_names(calls, tmp_path, names, fetched):
    assert main(["fetch", *names]) == 0
    assert calls == fetched
    assert (tmp_path / "data/nltk_data/corpora/wordnet.zip").exists() == ("wordnet" in fetched)


def test_nothing_is_fetched_twice(calls, monkeypatch):
    monkeypatch.setattr(wordnet, "load_wordnet", object)
    monkeypatch.setattr(tools, "find_spec", lambda _: object())
    assert (main(["fetch", "tools"]), calls) == (0, [])


def test_offline_attempts_nothing(calls, monkeypatch, capsys):
    monkeypatch.setenv("EVENTLIB_OFFLINE", "1")
    assert (main(["fetch", "tools"]), calls) == (1, [])
    assert capsys.readouterr().err.count("EVENTLIB_OFFLINE") == 2


def test_a_read_only_data_folder_sends_wordnet_to_nltks_own(calls, monkeypatch, tmp_path):
    monkeypatch.setattr(tools, "_is_writable", lambda _: False)
    monkeypatch.setattr(nltk.downloader.Downloader, "default_download_dir", lambda _: str(tmp_path))
    assert main(["fetch", "wordnet"]) == 0
    assert (tmp_path / "corpora" / "wordnet.zip").exists()


def test_failures_name_the_cause_and_leave_nothing(calls, monkeypatch, capsys, tmp_path):
    def cut_off(name, *, download_dir, **_):
        Path(download_dir, "wordnet.zip").write_text("half")
        raise ValueError("connection reset")

    failed = subprocess.CompletedProcess([], 1, "", "Traceback\nConnectionError: no route\n")
    monkeypatch.setattr(nltk, "download", cut_off)
    monkeypatch.setattr(tools.subprocess, "run", lambda *_, **__: failed)
    assert main(["fetch", "tools"]) == 1
    error = capsys.readouterr().err
    assert "wordnet: connection reset" in error and "no route" in error
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


@pytest.mark.parametrize(
    ("variables", "status"),
    [(["no_proxy"], 0), (["NO_PROXY", "ftp_proxy"], 0), (["no_proxy", "HTTPS_PROXY"], 1)],
)
def test_only_a_real_proxy_needs_consent(calls, monkeypatch, capsys, variables, status):
    opt_in, download = "NLTK_ALLOW_PROXIED_URLOPEN", nltk.download

    def as_in_3_10_3(*arguments, **options):
        assert opt_in not in os.environ
        if urllib.request.getproxies_environment():
            raise ValueError(f"Security Violation: opt in via {opt_in}=1")
        download(*arguments, **options)

    for name in [opt_in, *(name for name in os.environ if name.lower().endswith("_proxy"))]:
        monkeypatch.delenv(name, raising=False)
    for name in variables:
        monkeypatch.setenv(name, "localhost")
    monkeypatch.setattr(nltk, "download", as_in_3_10_3)
    assert main(["fetch", "wordnet"]) == status
    assert (f"with {opt_in}=1 set" in capsys.readouterr().err) == bool(status)
    assert all(os.environ[name] == "localhost" for name in variables)
