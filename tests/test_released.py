"""Programs written against release 0.1.0 still run, and the files that it wrote open whole.

released/notebooks holds the code cells of that release's notebooks, and released/files what it
wrote from the sample. Neither is ever edited.
"""

import json
import re
from importlib import import_module
from pathlib import Path

import pytest
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine

import eventlib
from eventlib.io import read_articles, read_extracts
from eventlib.study.aliases import ALIASES

RELEASED = Path(__file__).parent / "released"
FILES = RELEASED / "files"
QUICK = {"corpus": "sample", "runs": 1, "max_states": 5, "folds": 2, "verbs": "identical"}
each_notebook = pytest.mark.parametrize(
    "notebook", sorted(RELEASED.glob("notebooks/*.ipynb")), ids=lambda path: path.stem
)


def code_cells(notebook):
    """The source of the cell of parameters, then that of each later cell."""
    cells = json.loads(notebook.read_text(encoding="utf-8"))["cells"]
    start = ["parameters" in cell["metadata"].get("tags", ()) for cell in cells].index(True)
    return ["".join(cell["source"]) for cell in cells[start:] if cell["cell_type"] == "code"]


def parameters(notebook):
    names = {}
    exec(code_cells(notebook)[0], {}, names)
    return names


def records(name):
    return list(map(json.loads, (FILES / name).read_text(encoding="utf-8").splitlines()))


@each_notebook
def test_released_notebook_runs(notebook, tmp_path, monkeypatch):
    # Figures are still built and saved. Painting them is slow, and today's notebooks test it.
    monkeypatch.setattr(Figure, "draw", lambda figure, renderer: None)
    monkeypatch.setattr(ConstrainedLayoutEngine, "execute", lambda engine, figure: None)
    names = parameters(notebook) | QUICK | {"output": str(tmp_path)}
    for number, source in enumerate(code_cells(notebook)[1:], start=1):
        exec(compile(source, f"{notebook.stem}, cell {number}", "exec"), names)
    if "results" in names:
        assert (tmp_path / "manifests" / f"{notebook.stem}.json").exists()


@each_notebook
def test_released_parameters_are_still_taken(notebook, root):
    assert parameters(notebook).keys() <= parameters(root / "notebooks" / notebook.name).keys()


@pytest.mark.parametrize("old", ALIASES)
def test_an_old_path_leads_to_each_moved_name(old):
    moved = vars(import_module(ALIASES[old]))
    assert [
        name for name in moved if name[0] != "_" and not hasattr(import_module(old), name)
    ] == []
    assert not hasattr(import_module(old), "no_such_name")


def test_only_the_table_of_aliases_names_the_old_code(root):
    files = [*root.glob("eventlib/**/*.py"), *root.glob("notebooks/*.ipynb")]
    current = (path for path in files if "_v01" not in path.parts)
    naming = [path.name for path in current if re.search(r"\b_v01\b", path.read_text("utf-8"))]
    assert naming == ["aliases.py"]


def test_an_old_verdict_says_that_its_rule_is_superseded(caplog):
    from eventlib._v01 import verdicts
    from eventlib.study.naughton import claims

    verdicts._say_once.cache_clear()
    assert ["superseded" in claim.ours for claim in claims.of_agreement()] == [True, True]
    assert caplog.text.count("superseded") == 1


def test_released_automaton_gives_the_same_probabilities():
    automaton = eventlib.Automaton.load(FILES / "automaton.json")
    (expected,) = records("automaton_log_probs.json")
    assert {string: automaton.log_prob(string) for string in expected} == pytest.approx(expected)


@pytest.mark.parametrize("name", ["articles.jsonl", "articles.csv"])
def test_released_model_groups_released_articles_as_it_did(name):
    again = eventlib.cluster(FILES / name, model=FILES / "model.json")
    for new, old in zip(again, records("articles.jsonl"), strict=True):
        if name.endswith("csv"):  # a table of sentences never held the article's text
            old = {key: old[key] for key in old.keys() - {"text", "offsets"}}
        assert {key: new[key] for key in old} == old


@pytest.mark.parametrize("name", ["articles.jsonl", "articles.csv"])
def test_released_articles_keep_their_labels(name):
    for article, old in zip(read_articles(FILES / name), records("articles.jsonl"), strict=True):
        assert (article.id, list(article.events)) == (old["id"], old["events"])


@pytest.mark.parametrize("name", ["extracts.jsonl", "extracts.csv"])
def test_released_extracts_keep_their_order_and_sources(name):
    (extract,), (old,) = read_extracts(FILES / name), records("extracts.jsonl")
    assert (extract.id, extract.topic) == (old["id"], old["topic"])
    for pick, (document, place) in zip(extract.picks, old["extract"], strict=True):
        article, source = extract.documents[pick[0]], old["documents"][document]
        assert extract.sentence(pick) == source["sentences"][place]
        assert (article.id, str(article.date)) == (source["id"], source["date"])
    assert eventlib.score(FILES / "extracts.jsonl", FILES / name)["tau"] == 1
