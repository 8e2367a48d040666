"""Planning a run, assembling its report, and verifying it."""

import json
import shutil
import subprocess
from pathlib import Path

import pandas as pd
import pytest

from eventlib import InputError, MissingResourceError
from eventlib.study.claims import Claim
from eventlib.study.plan import plan
from eventlib.study.report import write_report
from eventlib.study.results import Results
from eventlib.study.verify import differences


@pytest.fixture
def notebooks(root, tmp_path, monkeypatch):
    """A working folder with no corpora."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("EVENTLIB_DATA", str(tmp_path / "empty"))
    return sorted((root / "notebooks").glob("*.ipynb"))


def planned(folder):
    return {p.stem[:2]: json.loads(p.read_text()) for p in folder.glob("notebooks/*.json")}


def test_without_corpora_the_sample_runs_elsewhere(notebooks, capsys):
    assert plan(notebooks, {}) == Path("runs/sample")
    assert not Path("figures").exists()
    said = capsys.readouterr().err
    assert all(f"Could not get {name}" in said for name in ("casie", "gvc", "spark", "ecbplus"))
    assert len(planned(Path("runs/sample"))) == len(notebooks)
    with pytest.raises(MissingResourceError):
        plan(notebooks, {}, into=Path("verify"))


def test_a_users_file_picks_its_notebooks_and_is_watched(notebooks):
    path = Path("my labels.jsonl")
    path.write_text('{"id": "a", "sentences": ["One."], "events": [1]}\n')
    folder = plan(notebooks, {"corpus": str(path)})
    before = planned(folder)
    assert " " not in str(folder) and "02" in before and "07" not in before
    path.write_text('{"id": "a", "sentences": ["One."], "events": [0]}\n')
    after = planned(plan(notebooks, {"corpus": str(path)}))
    assert after["02"] != before["02"] and after["11"] == before["11"]

    assert list(planned(plan(notebooks, {"input_path": str(path)}))) == ["11"]
    path.write_text('{"id": "a", "text": "One. Two."}\n')
    with pytest.raises(InputError, match="INPUT="):
        plan(notebooks, {"corpus": str(path)})
    with pytest.raises(InputError, match="cassie"):
        plan(notebooks, {"corpus": "cassie"})


def test_make_reruns_only_what_a_change_affects(root, notebooks):
    for name in ("eventlib", "notebooks"):
        shutil.copytree(root / name, name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(root / "Makefile", ".")
    folder = plan(notebooks, {"corpus": "sample"})
    for notebook in notebooks:
        (folder / "notebooks" / f"{notebook.stem}.html").touch()

    def rerun_after(changed):
        installed = "INSTALLED=Makefile"
        command = [
            "make",
            "-n",
            "-o",
            "Makefile",
            "-W",
            changed,
            "study",
            f"OUT={folder}",
            installed,
        ]
        lines = subprocess.check_output(command, text=True).splitlines()
        return sorted(line.split("/")[1][:2] for line in lines if "Running" in line)

    assert rerun_after("eventlib/study/report.py") == []
    assert rerun_after("notebooks/03_naughton_automaton.ipynb") == ["03"]
    assert rerun_after("eventlib/ordering/greedy.py") == ["00", "06", "07", "08", "10", "11"]
    assert len(rerun_after("eventlib/documents.py")) == len(notebooks)


def test_report_follows_the_results_and_keeps_text_as_text(notebooks):
    Path("mine.jsonl").write_text("{}")
    results = Results("02_naughton_table1", task="clustering", output="out", corpus="mine.jsonl")
    hostile = "<script>x</script> | *y* [z](u) ![w](v)"
    results.show_table("t", pd.DataFrame({"text": [hostile]}), title="T", caption=hostile)
    results.judge(
        [Claim("N1", "naughton", "Pigs fly.", "yes", "no", "contradicted", "height", "t")]
    )
    results.finish()
    page = write_report(Path("out"), notebooks[0].parent).read_text()
    assert page.count("&lt;script&gt;x&lt;/script&gt; | *y* [z](u) ![w](v)") == 2
    assert "The data contradict the claims that pigs fly" in page
    assert "your own data, mine.jsonl" in page
    (claim,) = pd.read_csv("out/claims.csv").itertuples()
    assert (claim.verdict, claim.notebook) == ("contradicted", "02_naughton_table1")


@pytest.mark.parametrize(
    ("fresh", "complaint"),
    [
        ("id,f1,verdict\nN1,0.505,supported\n", None),
        ("id,f1,verdict\nN1,0.55,supported\n", "f1 was 0.5, is 0.55"),
        ("id,f1,verdict\nN1,,supported\n", "f1 was 0.5, is nan"),
        ("id,f1,verdict\nN1,0.5,not supported\n", "verdict was supported"),
        ("id,f1,verdict\n", "number of rows"),
        (None, "not in"),
    ],
)
def test_verify(fresh, complaint, tmp_path):
    for folder, text in (("old", "id,f1,verdict\nN1,0.5,supported\n"), ("new", fresh)):
        (tmp_path / folder).mkdir()
        if text:
            (tmp_path / folder / "claims.csv").write_text(text)
    found = list(differences(tmp_path / "old", tmp_path / "new"))
    assert [complaint in line for line in found] == ([True] if complaint else [])
