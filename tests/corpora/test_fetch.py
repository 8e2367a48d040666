"""Downloads, against a repository on this disk."""

import json
import os
import signal
import subprocess
from dataclasses import replace

import pytest

from eventlib import InputError, MissingResourceError
from eventlib.corpora import fetch
from eventlib.corpora.sources import SOURCES, Source, content_digest, is_present, source_folder

TOY = {"C++ data/a.txt": b"first\r\n", "C++ data/b.txt": b"one\ntwo\n", "C++ data/0.txt": b""}


def git(repository, *arguments):
    command = ["git", "-c", "user.name=T", "-c", "user.email=t@example.org", *arguments]
    return subprocess.check_output(command, cwd=repository, text=True).strip()


def commit(repository, files):
    for name, content in files.items():
        (repository / name).parent.mkdir(parents=True, exist_ok=True)
        (repository / name).write_bytes(content)
    git(repository, "init", "-q")
    git(repository, "config", "uploadpack.allowFilter", "true")
    git(repository, "add", ".")
    git(repository, "commit", "-qm", "files")
    return git(repository, "rev-parse", "HEAD")


def files_in(folder):
    paths = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


@pytest.fixture
def data(tmp_path, monkeypatch):
    """A source "toy", pinned to the first of its repository's two commits."""
    repository = tmp_path / "upstream" / "owner" / "toy"
    first = commit(repository, {**TOY, "unwanted.txt": b"no", "C++ data/deep/c.txt": b"no"})
    paths = ("C++ data/*.txt",)
    digest = content_digest(repository, paths)
    source = Source("owner/toy", first, paths, digest, "Nobody 2000", "free")
    commit(repository, {"C++ data/a.txt": b"second"})

    monkeypatch.setitem(SOURCES, "toy", source)
    monkeypatch.setenv("EVENTLIB_UPSTREAM", str(tmp_path / "upstream"))
    monkeypatch.setenv("EVENTLIB_DATA", str(tmp_path / "data"))
    monkeypatch.delenv("EVENTLIB_OFFLINE")
    return tmp_path / "data"


def test_fetches_only_the_pinned_files(data, capsys):
    assert files_in(fetch.fetch_source("toy")) == TOY
    assert os.listdir(data) == ["toy"]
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


def test_a_mirror_that_cannot_filter_serves_too(data):
    git(data.parent / "upstream/owner/toy", "config", "uploadpack.allowFilter", "false")
    assert files_in(fetch.fetch_source("toy")) == TOY


def test_the_users_repository_and_settings_play_no_part(data, tmp_path, monkeypatch):
    own = tmp_path / "own"
    commit(own, {"notes.txt": b"mine"})
    before = files_in(own)
    (tmp_path / "attributes").write_text("* text eol=crlf\n")
    (tmp_path / "config").write_text(
        f"[core]\nautocrlf = true\nattributesFile = {(tmp_path / 'attributes').as_posix()}\n"
        "[init]\ndefaultObjectFormat = sha256\n[safe]\nbareRepository = explicit\n"
    )
    for name, value in {
        "GIT_DIR": own / ".git",
        "GIT_WORK_TREE": own,
        "GIT_INDEX_FILE": own / ".git/index",
        "GIT_OBJECT_DIRECTORY": own / ".git/objects",
        "GIT_DEFAULT_HASH": "sha256",
        "GIT_CONFIG_GLOBAL": tmp_path / "config",
    }.items():
        monkeypatch.setenv(name, str(value))
    assert files_in(fetch.fetch_source("toy")) == TOY
    assert files_in(own) == before


@pytest.mark.parametrize(("version", "said"), [("2.25.1", "2.25.1"), (None, "not installed")])
def test_an_old_or_missing_git_is_named(data, tmp_path, monkeypatch, version, said):
    if version:
        (tmp_path / "git").write_text(f"#!/bin/sh\necho git version {version}\n")
        (tmp_path / "git").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    (failure,) = fetch.fetch_missing(["toy"])
    assert "git 2.30" in failure and said in failure


def test_what_a_killed_fetch_left_is_removed(data):
    (data / ".toy-abc" / "objects.git").mkdir(parents=True)
    fetch.fetch_source("toy")
    assert os.listdir(data) == ["toy"]


def mirror(name, upstream, kept, tmp_path, monkeypatch):
    """Pin a real entry of the registry to files of ours, under its own patterns."""
    source = SOURCES[name]
    pinned = commit(tmp_path / "upstream" / source.repository, upstream)
    commit(tmp_path / "kept", kept)
    digest = content_digest(tmp_path / "kept", source.paths)
    monkeypatch.setitem(SOURCES, name, replace(source, commit=pinned, digest=digest))


def test_ceo_loses_the_folder_with_a_colon(data, tmp_path, monkeypatch):
    kept = {"ECB_CEO_t3/3_1ecb.xml.xml": b"<Document/>"}
    upstream = {f"ECB:CEO_EvaluationCorpus/{name}": kept[name] for name in kept}
    mirror("ceo", upstream, kept, tmp_path, monkeypatch)
    assert files_in(fetch.fetch_source("ceo")) == kept


@pytest.mark.parametrize("letters", ["\u0432", "\u251c\xad", "\xa0", os.fsdecode(b"\xed\xa1")])
def test_cstnews_loses_its_misencoded_letters(data, tmp_path, monkeypatch, letters):
    names = (
        "Textos-fonte segmentados/D1_C7_JB.txt.seg",
        "Sumarios/C7_extrato_humano.txt",
        "Sumarios/Novos sumarios/Extratos/Extrato 1.txt",
    )
    kept = {f"experiments/C7_Pol_tica/{name}": b"Ol\xe1.\r\n" for name in names}
    upstream = {name.replace("Pol_", f"Pol{letters}"): kept[name] for name in kept}
    upstream["experiments/C7_Outra/Sumarios/Novos sumarios/Abstracts/Abstract 1.txt"] = b"no"
    mirror("cstnews", upstream, kept, tmp_path, monkeypatch)
    assert files_in(fetch.fetch_source("cstnews")) == kept


@pytest.mark.parametrize(
    ("name", "wanted", "unwanted"),
    [
        ("conflict", "dataset/t17/SyrianCrisis_bbc/articles.json", "dataset/t17/x/articles.json"),
        (
            "mediqa",
            "Task2/Test/MEDIQA2021_Task2_MAS_TestSet_Answers.xlsx",
            "Task2/Test/MEDIQA2021_Task2_TestSet_MultiAbstrativeSummaries.txt",
        ),
    ],
)
def test_only_what_is_read_is_fetched(data, tmp_path, monkeypatch, name, wanted, unwanted):
    mirror(name, {wanted: b"yes", unwanted: b"no"}, {wanted: b"yes"}, tmp_path, monkeypatch)
    assert files_in(fetch.fetch_source(name)) == {wanted: b"yes"}


@pytest.fixture
def muc_kept(data, tmp_path, monkeypatch):
    address = "someone@example.org"
    annotation = {"result": [], "was_cancelled": False, "completed_by": 7, "username": address}
    export = [{"drafts": [{"user": address}], "data": {"text": "A."}, "annotations": [annotation]}]
    kept = {
        "triggers.json": b'[{"annotations": [{"completed_by": 7, "result": [], '
        b'"was_cancelled": false}], "data": {"text": "A."}}]\n'
    }
    upstream = {SOURCES["muc"].upstream_paths[0]: json.dumps(export).encode()}
    mirror("muc", upstream, kept, tmp_path, monkeypatch)
    return kept


def test_muc_keeps_no_address(data, muc_kept):
    fetch.fetch_source("muc")
    assert files_in(data) == {"muc/triggers.json": muc_kept["triggers.json"]}


@pytest.mark.parametrize("ending", ["digest", "SIGTERM", "SIGHUP"])
def test_a_failed_fetch_of_muc_keeps_nothing(data, muc_kept, monkeypatch, ending):
    def fail(*_):
        if ending != "digest":
            signal.raise_signal(signal.Signals[ending])

    monkeypatch.setattr(fetch, "content_digest", fail)
    hangup = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # It is ignored under nohup.
    try:
        with pytest.raises(MissingResourceError if ending == "digest" else SystemExit):
            fetch.fetch_source("muc")
    finally:
        signal.signal(signal.SIGHUP, hangup)
    assert os.listdir(data) == []
