"""Planning a run, and verifying it."""

import json
import os
import shutil
import subprocess
from functools import cache
from pathlib import Path

import pandas as pd
import pytest

from eventlib import InputError, MissingResourceError
from eventlib.study.declared import find_notebooks, tasks_of
from eventlib.study.plan import main, plan
from eventlib.study.results import Results
from eventlib.study.verify import differences


@pytest.fixture
def notebooks(root, tmp_path, monkeypatch):
    """A working folder with no corpora."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("EVENTLIB_DATA", str(tmp_path / "empty"))
    return find_notebooks(root / "notebooks")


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
    assert " " not in str(folder) and "02" in before and not {"04", "08", "13"} & set(before)
    path.write_text('{"id": "a", "sentences": ["One."], "events": [0]}\n')
    after = planned(plan(notebooks, {"corpus": str(path)}))
    assert after["02"] != before["02"]

    assert list(planned(plan(notebooks, {"input_path": str(path)}))) == ["14"]
    path.write_text('{"id": "a", "text": "One. Two."}\n')
    with pytest.raises(InputError, match="INPUT="):
        plan(notebooks, {"corpus": str(path)})
    with pytest.raises(InputError, match="cassie"):
        plan(notebooks, {"corpus": "cassie"})


def test_a_corpus_runs_only_the_notebooks_that_it_can_serve(notebooks):
    wanted = ("02", "08", "10", "12", "14", "15")
    copies = [
        Path(shutil.copy(each, f"{n}.ipynb"))
        for each in notebooks
        for n in wanted
        if each.name.startswith(n)
    ]
    Path("mine.jsonl").write_text('{"id": "a", "sentences": ["One."], "events": [1]}\n')
    assert sorted(planned(plan(copies, {"corpus": "mine.jsonl"}))) == ["02", "10"]
    folder = plan(copies, {"corpus": "sample"})
    assert len(planned(folder)) == len(wanted)

    (folder / "notebooks" / copies[0].name).touch()
    plan(copies[1:], {"corpus": "sample"})
    assert not list(folder.glob("*/02*"))


def test_a_corpus_that_serves_no_notebook_is_refused(notebooks, monkeypatch):
    monkeypatch.setattr("eventlib.study.corpus_choice.fetch_missing", lambda names: [])
    with pytest.raises(InputError, match="no notebook can run on the corpus 'cstnews'"):
        plan(notebooks, {"corpus": "cstnews"})


def test_tasks_come_from_the_metadata_and_are_checked(tmp_path):
    def tasks(metadata):
        cells = [{"cell_type": "code", "source": 'Results("n", task="story")'}]
        path = tmp_path / "20_naughton.ipynb"
        path.write_text(json.dumps({"cells": cells, "metadata": metadata}))
        return tasks_of(path)

    assert tasks({"eventlib": {"tasks": ["ordering"]}}) == {"ordering"}
    assert tasks({}) == set()
    for wrong in (["orderng"], "ordering"):
        with pytest.raises(InputError, match="eventlib.tasks"):
            tasks({"eventlib": {"tasks": wrong}})


def test_two_notebooks_of_one_name_are_refused(tmp_path):
    for folder in ("ours", ".ipynb_checkpoints", "."):
        (tmp_path / folder).mkdir(exist_ok=True)
        (tmp_path / folder / "20_mine.ipynb").touch()
    with pytest.raises(InputError, match="same name"):
        find_notebooks(tmp_path)
    (tmp_path / "20_mine.ipynb").unlink()
    assert find_notebooks(tmp_path) == [tmp_path / "ours" / "20_mine.ipynb"]


def test_a_file_that_any_parameter_names_is_watched(notebooks):
    plans = []
    for content in ("one", "two"):
        Path("mine.json").write_text(content)
        plans.append(planned(plan(notebooks, {"corpus": "sample", "model": "mine.json"})))
    assert plans[0]["14"] != plans[1]["14"] and plans[0]["02"] == plans[1]["02"]


def test_a_lost_result_is_made_again(notebooks):
    folder = plan(notebooks, {"corpus": "sample"})
    results = Results(notebooks[2].stem, task="clustering", output=str(folder), corpus="sample")
    table = pd.DataFrame({"x": [1]})
    results.show_table("t", table, title="T", caption="", data=table)
    results.finish()
    (folder / "notebooks" / notebooks[2].name).touch()
    inputs = folder / "notebooks" / f"{notebooks[2].stem}.json"

    def is_due():
        os.utime(inputs, (0, 0))
        plan(notebooks, {"corpus": "sample"})
        return inputs.stat().st_mtime > 0

    for lost in ("t.csv", "print/t.tex", f"notebooks/{notebooks[2].name}"):
        assert not is_due()
        (folder / lost).unlink()
        assert is_due()
        (folder / lost).touch()


@pytest.mark.parametrize(
    ("option", "value", "cause"),
    [
        ("--parameters", "about=o'clock", "apostrophe in double quotes"),
        ("--seed", "-1", "4294967295"),
        ("--seed", "4294967296", "4294967295"),
        ("--parameters", "seed=1.5", "'1.5'"),
    ],
)
def test_a_bad_setting_gets_one_line(option, value, cause, root, monkeypatch, capsys):
    monkeypatch.chdir(root)
    monkeypatch.setattr("sys.argv", ["plan", option, value])
    with pytest.raises(SystemExit, match="2"):
        main()
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line


def test_make_reruns_only_what_a_change_affects(root, notebooks):
    for name in ("eventlib", "notebooks", "data/examples", "benchmarks/results"):
        shutil.copytree(root / name, name, ignore=shutil.ignore_patterns("__pycache__"))
    shutil.copy(root / "Makefile", ".")
    folder = plan(notebooks, {"corpus": "sample"})
    for notebook in notebooks:
        (folder / "notebooks" / f"{notebook.stem}.done").touch()

    @cache
    def rerun_after(changed):
        assert Path(changed).exists()
        variables = [f"OUT={folder}", "INSTALLED=Makefile"]
        command = ["make", "-n", "-o", "Makefile", "-W", changed, "study", *variables]
        lines = subprocess.check_output(command, text=True).splitlines()
        assert "eventlib.study.report" in "".join(lines)
        return [line.split("/")[-1][:2] for line in lines if "Running" in line]

    def spared_by(changed):
        return {notebook.name[:2] for notebook in notebooks} - set(rerun_after(changed))

    assert rerun_after("eventlib/study/report/assemble.py") == []
    assert rerun_after("notebooks/03_naughton_automaton.ipynb") == ["03"]
    assert spared_by("eventlib/documents.py") == set()
    clustering, ordering = {"01", "02", "03", "04", "05", "06", "10"}, {"07", "08", "09", "11"}
    assert spared_by("eventlib/automata/learn.py") == ordering
    assert spared_by("eventlib/ordering/greedy.py") == clustering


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
