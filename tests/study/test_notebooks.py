"""Every notebook runs on the sample, as it does where no corpus can be had."""

import base64
import json
import logging
import os
import re
import shutil
import string
import subprocess
import sys
import warnings
from pathlib import Path

import nbformat
import papermill
import pytest
from matplotlib.figure import Figure
from matplotlib.text import Text
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from report_checks import OF_ONE_RUN, faults_when_served_alone, soup_of, without_images

from eventlib import InputError
from eventlib.study.declared import find_notebooks, tasks_of
from eventlib.study.notebooks import run_notebook
from eventlib.study.parameters import declared_parameters, parse_parameters
from eventlib.study.report.assemble import write_report
from eventlib.study.report.pages import write_notebook_page
from eventlib.study.results import DPI

FOLDER = Path(__file__).parents[2] / "notebooks"
NOTEBOOKS = find_notebooks(FOLDER)
each_notebook = pytest.mark.parametrize("notebook", NOTEBOOKS, ids=lambda path: path.stem)


def run(notebook, output, hash_seed):
    quick = {"corpus": "sample", "runs": "1", "other_seeds": "1", "max_states": "20"}
    given = [f"{name}={quick[name]}" for name in quick if name in declared_parameters(notebook)]
    command = [sys.executable, "-m", "eventlib.study.notebooks", notebook, output, *given]
    environment = os.environ | {"PYTHONHASHSEED": hash_seed}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 0 and "Warning" not in done.stderr, done.stderr
    files = filter(Path.is_file, output.rglob("*"))
    return {path.relative_to(output): path.read_bytes() for path in files}


def smallest_text_on_a_phone(figure):
    """In pixels, when a screen of 375 shows the figure between its margins."""
    points = min(text.get_fontsize() for text in figure.findobj(Text) if text.get_text())
    return points / 72 * 343 / max(figure.get_figwidth(), 343 / DPI)


def run_in_this_process(notebook, output, monkeypatch, corpus="sample"):
    """Run the cells with no kernel, whose start and imports cost more than most notebooks do."""
    record = nbformat.read(notebook, as_version=4)
    declared = declared_parameters(notebook)
    quick = {"corpus": corpus, "runs": 1, "other_seeds": 1, "max_states": 20, "output": str(output)}
    monkeypatch.setattr(logging, "basicConfig", lambda **options: None)
    names = {"__name__": "__main__"}
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        for number, cell in enumerate(record.cells):
            if cell.cell_type == "code":
                exec(compile(cell.source, f"{notebook.stem}, cell {number}", "exec"), names)
            if "parameters" in cell.metadata.get("tags", ()):
                names |= {name: quick[name] for name in quick if name in declared}
    for name, shown in names["results"]._shown.items() if "results" in names else ():
        if isinstance(shown, Figure):
            assert smallest_text_on_a_phone(shown) >= 9, name
    (output / "notebooks").mkdir(parents=True, exist_ok=True)
    shutil.copy(notebook, output / "notebooks")


@each_notebook
def test_runs_on_the_sample_and_reports_no_verdict(notebook, tmp_path, monkeypatch):
    folder = tmp_path / "first"
    if "table" in notebook.stem:
        files = run(notebook, folder, hash_seed="1")
        again = run(notebook, tmp_path / "again", hash_seed="2")
        assert [name for name in files | again if files.get(name) != again.get(name)] == []
    else:
        run_in_this_process(notebook, folder, monkeypatch)

    (tmp_path / "notebooks").mkdir()
    shutil.copy(notebook, tmp_path / "notebooks")
    first_page = write_report(folder, tmp_path / "notebooks")
    listing = folder / "about.html" if any(folder.glob("manifests/*")) else first_page
    report = listing.read_text(encoding="utf-8")
    assert f'href="notebooks/{notebook.stem}.html"' in report
    assert faults_when_served_alone(folder) == []
    assert not OF_ONE_RUN.search(without_images(folder / "notebooks" / notebook.name))
    for path in folder.glob("manifests/*.json"):
        manifest = json.loads(path.read_bytes())
        assert set(manifest["tasks"]) == tasks_of(notebook)
        assert {claim["verdict"] for claim in manifest["claims"]} <= {"not testable"}
        assert [name for name, shown in manifest["exhibits"].items() if not shown["caption"]] == []
        assert {claim["evidence"] for claim in manifest["claims"]} <= manifest["exhibits"].keys()


@each_notebook
def test_is_committed_clean(notebook):
    record = json.loads(notebook.read_bytes())
    assert record["metadata"]["kernelspec"]["name"] == "python3"
    code = [cell for cell in record["cells"] if cell["cell_type"] == "code"]
    assert not any(cell["outputs"] or cell["execution_count"] for cell in code)
    assert "output" in declared_parameters(notebook)
    assert notebook.name in NOTEBOOKS[0].read_text("utf-8") or notebook == NOTEBOOKS[0]


@each_notebook
def test_no_cell_passes_thirty_lines(notebook):
    cells = json.loads(notebook.read_bytes())["cells"]
    lengths = {
        n: len(cell["source"]) for n, cell in enumerate(cells) if cell["cell_type"] == "code"
    }
    assert {number: lines for number, lines in lengths.items() if lines > 30} == {}


def stripped_escapes(markdown):
    """In formulas, the backslashes before punctuation, which GitHub reads as Markdown's escapes."""
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", markdown, flags=re.DOTALL)
    formulas = re.findall(r"\$\$.+?\$\$|(?<!\\)\$[^$\n]+\$", prose, flags=re.DOTALL)
    return re.findall(rf"\\[{re.escape(string.punctuation)}]", " ".join(formulas))


def test_no_formula_has_an_escape_that_github_strips():
    assert stripped_escapes(r"$a\,b$ `$\;$` \* $$\{ \quad \\$$") == [r"\,", r"\{", r"\\"]
    pages = [*FOLDER.parent.glob("*.md"), *FOLDER.parent.glob("docs/*.md")]
    texts = [(page.name, page.read_text(encoding="utf-8")) for page in pages]
    for notebook in NOTEBOOKS:
        cells = json.loads(notebook.read_bytes())["cells"]
        texts += [(notebook.name, "".join(c["source"])) for c in cells if c["cell_type"] != "code"]
    assert [(name, found) for name, text in texts if (found := stripped_escapes(text))] == []


def test_previous_and_next_follow_the_index_at_both_ends_of_each_notebook():
    index = "\n".join(cell.source for cell in nbformat.read(NOTEBOOKS[0], as_version=4).cells)
    listed = re.findall(r"^\|.*?\]\(([\w/]+\.ipynb)\)", index, re.MULTILINE)
    assert [FOLDER / link for link in listed] == NOTEBOOKS[1:]
    for place, notebook in enumerate(NOTEBOOKS):
        before, after = NOTEBOOKS[:place][-1:], NOTEBOOKS[place + 1 :][:1]
        wanted = {"Previous": before, "Next": after}
        cells = nbformat.read(notebook, as_version=4).cells
        for text in (cells[0].source, cells[-1].source):
            for word, targets in wanted.items():
                links = re.findall(rf"{word}: \[.*?\]\((.*?)\)", text)
                assert [(notebook.parent / link).resolve() for link in links] == targets
            assert re.search(r"\[The report\]\([./]+figures/README.md\)", text)


@pytest.mark.parametrize(
    "notebook",
    [each for each in NOTEBOOKS if "corpus" in declared_parameters(each)],
    ids=lambda path: path.stem,
)
def test_a_corpus_that_a_notebook_cannot_use_is_refused(notebook, tmp_path, monkeypatch):
    labelled = tmp_path / "mine.jsonl"
    labelled.write_text('{"id": "a", "sentences": ["One."], "events": [1]}\n')
    corpus = "spark" if tasks_of(notebook) == {"clustering"} else str(labelled)
    with pytest.raises(InputError, match="cannot use the corpus"):
        run_in_this_process(notebook, tmp_path / "out", monkeypatch, corpus=corpus)
    assert not (tmp_path / "out").exists()


@each_notebook
def test_its_mathematics_is_drawn_and_its_links_lead_to_files(notebook, tmp_path):
    record = nbformat.read(notebook, as_version=4)
    record.cells = [cell for cell in record.cells if cell.cell_type == "markdown"]
    nbformat.write(record, tmp_path / notebook.name)
    page = soup_of(write_notebook_page(tmp_path / notebook.name))
    for code in page.select("code, pre, style"):
        code.decompose()
    assert re.findall(r"\\[a-zA-Z]+|\$\$|\$\\", page.text) == []
    assert not page.find("mi", string="&")
    prose = "\n".join(cell.source for cell in record.cells)
    assert len(page.select("math[display=block]")) == prose.count("$$") // 2
    links = re.findall(r"\]\(([\w./-]+)[#)]", prose)
    assert [link for link in links if not (notebook.parent / link).exists()] == []


PROSE = r"""# A trial

If $a<b$, then `$HOME` costs \$5:

$$\begin{aligned} x &= \frac{a}{b} \cr
- y &= \arg\max_i z_i \end{aligned} \tag{7}$$

[guide](../docs/guide.md), [report](../figures/README.md), [absent](02_absent.ipynb)"""
UNSTEADY = """import random, sys, time
import pandas as pd
from IPython.display import Image, display
from PIL import Image as Picture

for letter in "abcdefgh":
    print(letter, end="", flush=random.random() < 0.5)
    print(time.time(), output, file=sys.stderr, flush=True)
shades = map(Picture.linear_gradient("L").rotate, (0, 90, 0))
Picture.merge("RGB", list(shades)).save(f"{output}/shades.png")
display(pd.DataFrame({"x": [1]}).style, Image(f"{output}/shades.png", alt="Many colours"))
assert seed < 5
object()"""


@pytest.fixture
def trial(tmp_path):
    parameters = new_code_cell('seed = 0\noutput = ""', metadata={"tags": ["parameters"]})
    notebook = new_notebook(cells=[new_markdown_cell(PROSE), parameters, new_code_cell(UNSTEADY)])
    notebook.metadata = nbformat.read(NOTEBOOKS[0], as_version=4).metadata
    (tmp_path / "notebooks").mkdir()
    nbformat.write(notebook, tmp_path / "notebooks" / "01_trial.ipynb")
    return tmp_path / "notebooks" / "01_trial.ipynb"


def test_an_executed_notebook_is_the_same_each_time_and_survives_a_failure(trial, tmp_path, capfd):
    page = soup_of(run_notebook(trial, tmp_path / "figures", {"seed": 1}))
    assert str(tmp_path / "figures") in capfd.readouterr().err
    run_notebook(trial, tmp_path / "again", {"seed": 1})
    with pytest.raises(papermill.PapermillExecutionError):
        run_notebook(trial, tmp_path / "again", {"seed": 5})
    first, again = (tmp_path / name / "notebooks" / trial.name for name in ("figures", "again"))
    assert first.read_bytes() == again.read_bytes()

    executed = nbformat.read(first, as_version=4)
    nbformat.validate(executed)
    prose, _, given, code = executed.cells
    assert "[guide](../../docs/guide.md), [report](../README.md)" in prose.source
    assert given.source.splitlines()[1:] == ["seed = 1"]
    assert code.outputs[0].text == "abcdefgh"
    assert page.find("img")["alt"] == "Many colours"
    picture = base64.b64decode(code.outputs[2].data["image/png"])
    assert picture == (tmp_path / "figures" / "shades.png").read_bytes()
    inline, block = page.select("math")
    assert inline.text == "a<b" and block.mfrac.text == "ab" and len(block.select("mtr")) == 2
    assert block.text.endswith("argmaxizi(7)")
    assert "$HOME costs $5" in page.text and "guide (docs/guide.md), report" in page.text
    assert page.select("main a") == []


def test_a_notebook_is_never_written_over_its_source(trial, tmp_path):
    with pytest.raises(InputError, match="overwritten"):
        run_notebook(trial, tmp_path, {})


def test_parameters_are_checked_by_name_and_type():
    parsed = parse_parameters(NOTEBOOKS, {"alpha": "1", "skip_bad": "false"})
    assert parsed[FOLDER / "02_naughton_table1.ipynb"] == {"alpha": 1.0}
    assert parsed[FOLDER / "templates" / "14_your_own_articles.ipynb"]["skip_bad"] is False
    for name, text in {"aplha": "1", "seed": "one", "skip_bad": "0", "runs": "0"}.items():
        with pytest.raises(InputError, match=name):
            parse_parameters(NOTEBOOKS, {name: text})
