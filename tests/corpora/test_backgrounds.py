"""The Backgrounds corpus, on an archive of our own that is fetched from a local repository."""

import csv
import datetime
import io
import subprocess
import tarfile
from dataclasses import replace

import pytest

from eventlib import MissingResourceError, compare_orderers
from eventlib.corpora import cache
from eventlib.corpora.backgrounds import ARCHIVE, read_backgrounds, read_timelines
from eventlib.corpora.fetch import fetch_source
from eventlib.corpora.sources import SOURCES, content_digest

TOLD = [0, 2, 5, 4, 9]


def update(day):
    mark = chr(ord("a") + day)  # so that no two days share a content word
    return f"Crew{mark} raised{mark} the barge{mark} from pier{mark} at dawn{mark}."


def timeline(days=21):
    """Each background retells five of the first ten days, then its own day and the next."""
    table = io.StringIO()
    writer = csv.writer(table, delimiter="\t")
    writer.writerow(["Date", "Update", "Background"])
    for day in range(days):
        background = " \\n".join(update(each) for each in [*TOLD, day, day + 1])
        writer.writerow(
            [f"[2020-03-{day + 1:02}]", f'{update(day)}\\n"Good," she said.', background]
        )
    return table.getvalue().encode()


def write_archive(folder, members):
    (folder / ARCHIVE).parent.mkdir(parents=True)
    with tarfile.open(folder / ARCHIVE, "w:gz") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            if isinstance(content, str):
                member.type, member.linkname = tarfile.SYMTYPE, content
                archive.addfile(member)
            else:
                member.size = len(content)
                archive.addfile(member, io.BytesIO(content))
    return folder


@pytest.fixture
def upstream(tmp_path, monkeypatch):
    source = SOURCES["backgrounds"]
    members = {f"events/{story}/annotator1.tsv": timeline() for story in ("wreck", "salvage")}
    repository = write_archive(tmp_path / "upstream" / source.repository, members)
    (repository / "README.md").write_text("not wanted")
    git = ["git", "-C", repository, "-c", "user.name=T", "-c", "user.email=t@example.org"]
    for command in "init -q", "config uploadpack.allowFilter true", "add .", "commit -qm files":
        subprocess.run([*git, *command.split()], check=True)
    commit = subprocess.check_output([*git, "rev-parse", "HEAD"], text=True).strip()
    pinned = replace(source, commit=commit, digest=content_digest(repository, source.paths))
    monkeypatch.setitem(SOURCES, "backgrounds", pinned)
    monkeypatch.setenv("EVENTLIB_UPSTREAM", str(tmp_path / "upstream"))
    monkeypatch.setenv("EVENTLIB_DATA", str(tmp_path / "data"))
    monkeypatch.setenv("EVENTLIB_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("EVENTLIB_OFFLINE")
    return repository


def test_every_tenth_background_is_aligned_to_the_days_before_it(tmp_path):
    write_archive(tmp_path, {"events/wreck/annotator2.tsv": timeline()})
    tenth, twentieth = read_backgrounds(tmp_path)["backgrounds"]
    assert tenth.picks == twentieth.picks == tuple((day, 0) for day in TOLD)
    assert [len(each.documents) for each in (tenth, twentieth)] == [10, 20]
    assert (tenth.id, tenth.topic) == ("backgrounds-wreck-annotator2-10", "wreck")
    assert tenth.documents[2].sentences == (update(2), '"Good," she said.')
    assert tenth.documents[2].date == datetime.date(2020, 3, 3)


def test_nothing_in_the_archive_reaches_the_disk_and_links_are_not_followed(tmp_path):
    (tmp_path / "outside.tsv").write_bytes(timeline())
    members = {
        "../../escaped.txt": b"no",
        "events/linked/annotator1.tsv": str(tmp_path / "outside.tsv"),
        "events/wreck/annotator1.tsv": timeline(3),
    }
    folder = write_archive(tmp_path / "deep" / "corpus", members)
    before = sorted(tmp_path.rglob("*"))
    assert [len(days) for days in read_timelines(folder)] == [3]
    assert sorted(tmp_path.rglob("*")) == before


def test_the_fetch_keeps_only_the_archive_and_checks_its_digest(upstream, monkeypatch):
    pinned = SOURCES["backgrounds"]
    monkeypatch.setitem(SOURCES, "backgrounds", replace(pinned, digest="0" * 64))
    with pytest.raises(MissingResourceError, match="digest"):
        fetch_source("backgrounds")
    monkeypatch.setitem(SOURCES, "backgrounds", pinned)
    folder = fetch_source("backgrounds")
    assert [path for path in folder.rglob("*") if path.is_file()] == [folder / ARCHIVE]
    assert (folder / ARCHIVE).read_bytes() == (upstream / ARCHIVE).read_bytes()


def test_cached_extracts_are_the_extracts_themselves(upstream, tmp_path, monkeypatch):
    fresh = read_backgrounds(fetch_source("backgrounds"))
    assert cache.public_extracts("backgrounds") == fresh
    (stored,) = (tmp_path / "cache").rglob("*.pkl")
    stored.write_text('{"articles": {')
    assert cache.public_extracts("backgrounds") == fresh
    monkeypatch.setitem(cache.ALIGNED_BY_RULE, "backgrounds", lambda folder: None)
    assert cache.public_extracts("backgrounds") == fresh


def test_compare_orderers_fetches_and_scores_it(upstream):
    table = compare_orderers({}, "backgrounds", ours=["chronological", "learned"])
    taus = table.set_index("method").tau
    assert set(table.cases) == {4}
    assert taus["chronological"] == taus["learned"] == pytest.approx(0.8)  # one pair in ten
