"""Every notebook runs on the sample, as it does where no corpus can be had."""

import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from eventlib import InputError
from eventlib.study.parameters import declared_parameters, parse_parameters
from eventlib.study.report import write_report

FOLDER = Path(__file__).parents[1] / "notebooks"
NOTEBOOKS = sorted(FOLDER.glob("*.ipynb"))
each_notebook = pytest.mark.parametrize("notebook", NOTEBOOKS, ids=lambda path: path.stem)


def run(notebook, output, hash_seed):
    quick = {"corpus": "sample", "runs": "1", "max_states": "20"}
    given = [f"{name}={quick[name]}" for name in quick if name in declared_parameters(notebook)]
    command = [sys.executable, "-m", "eventlib.study.notebooks", notebook, output, *given]
    environment = os.environ | {"PYTHONHASHSEED": hash_seed}
    subprocess.run(command, check=True, env=environment)
    return {path.name: path.read_bytes() for path in output.glob("*.csv")}


@each_notebook
def test_runs_on_the_sample_and_reports_no_verdict(notebook, tmp_path):
    tables = run(notebook, tmp_path, hash_seed="1")
    if "table" in notebook.stem:
        assert tables and tables == run(notebook, tmp_path / "again", hash_seed="2")

    executed = (tmp_path / "notebooks" / f"{notebook.stem}.html").read_text()
    report = write_report(tmp_path, FOLDER).read_text()
    for page in (executed, report):
        assert not re.search(r"<script|<link|src=\"(?!data:)", page)
    assert "Warning" not in executed
    assert f'href="notebooks/{notebook.stem}.html"' in report
    for path in tmp_path.glob("manifests/*.json"):
        manifest = json.loads(path.read_text())
        assert {claim["verdict"] for claim in manifest["claims"]} <= {"not testable"}
        assert all(exhibit["caption"] for exhibit in manifest["exhibits"].values())


@each_notebook
def test_is_committed_clean(notebook):
    record = json.loads(notebook.read_text())
    assert record["metadata"]["kernelspec"]["name"] == "python3"
    code = [cell for cell in record["cells"] if cell["cell_type"] == "code"]
    assert not any(cell["outputs"] or cell["execution_count"] for cell in code)
    assert {"seed", "output"} <= declared_parameters(notebook).keys()
    assert notebook.name in NOTEBOOKS[0].read_text() or notebook == NOTEBOOKS[0]


def test_parameters_are_checked_by_name_and_type():
    parsed = parse_parameters(NOTEBOOKS, {"alpha": "1", "skip_bad": "false"})
    assert parsed[FOLDER / "02_naughton_table1.ipynb"] == {"alpha": 1.0}
    assert parsed[FOLDER / "11_your_own_articles.ipynb"]["skip_bad"] is False
    with pytest.raises(InputError, match="'aplha'"):
        parse_parameters(NOTEBOOKS, {"aplha": "1"})
    with pytest.raises(InputError, match="seed.*'one'"):
        parse_parameters(NOTEBOOKS, {"seed": "one"})
