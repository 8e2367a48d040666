"""The cells of Naughton's notebooks, run on corpora with planted answers."""

import json
import random
from dataclasses import replace

import pytest
from matplotlib.figure import Figure

from eventlib import Article
from eventlib.study import labelled_corpora, people
from eventlib.study.naughton import label_models

WORDS = ["ant", "bee", "cat", "dog", "eel", "fox", "gnu", "hen"]


def edited(source, edits):
    for old, new in edits:
        source = source.replace(old, new)
    return source


@pytest.fixture
def run(root, tmp_path, monkeypatch):
    """Run a notebook's cells on a corpus; returns its variables and its manifest."""
    monkeypatch.setattr(Figure, "draw", lambda figure, renderer: None)

    def run(number, corpora, edits=(), **parameters):
        monkeypatch.setattr(labelled_corpora, "labelled_corpora", lambda corpus: corpora)
        (notebook,) = root.glob(f"notebooks/{number}_*.ipynb")
        given = {"corpus": __file__, "output": str(tmp_path), "runs": 1, "max_states": 4}
        given["other_seeds"] = 0
        names = {}
        for cell in json.loads(notebook.read_bytes())["cells"]:
            if cell["cell_type"] == "code":
                exec(edited("".join(cell["source"]), edits), names)
                names |= given | parameters if cell["metadata"].get("tags") else {}
        manifest = json.loads((tmp_path / "manifests" / f"{notebook.stem}.json").read_bytes())
        manifest["verdicts"] = {claim["id"]: claim["verdict"] for claim in manifest["claims"]}
        return names, manifest

    return run


def in_runs(count=40):
    """Events come in unbroken runs, and no two sentences share a word: only position tells."""
    generator, articles = random.Random(0), []
    for number in range(count):
        events = [event for event in range(1, generator.randint(3, 5)) for _ in range(2)]
        articles.append(Article(str(number), tuple(WORDS[: len(events)]), tuple(events)))
    return articles


def misleading(count=40):
    """Mostly back-references, so neighbours are penalised; yet two events are pairs of neighbours.

    Plain clustering finds every event from the words.
    """
    events = (1, 2, 1, 2, 1, 2, 1, 2, 1, 2, 3, 3, 4, 4)
    sentences = tuple(f"{WORDS[event]} report" for event in events)
    return [Article(str(number), sentences, events) for number in range(count)]


def test_table_1_learns_from_the_training_half_and_finds_a_planted_gain(run, monkeypatch):
    seen, label_strings = set(), label_models.label_strings

    def spy(articles):
        seen.update(article.id for article in articles)
        return label_strings(articles)

    monkeypatch.setattr(label_models, "label_strings", spy)
    extra_linkage = ("LINKAGES = [", "from numpy import median\nLINKAGES = [median, ")
    rivals = "def rivals(training):\n    return {"
    extra_rival = (rivals, rivals + '"my blocks": controls.equal_blocks,')
    names, manifest = run("02", {"planted": in_runs()}, edits=[extra_linkage, extra_rival])

    (split,) = names["splits"]
    assert seen == {article.id for article in split.training}
    assert set(names["scores"]["case"]) == {article.id for article in split.test}
    assert [manifest["verdicts"][id] for id in ("N1", "N2", "N4")] == ["supported"] * 3
    assert manifest["headlines"]["naughton"][0] == "Naughton's method beats plain clustering."
    assert "changes F1 by +" in manifest["headlines"]["naughton"][1]
    added = names["results"]["naughton_table1_all"].query("linkage == 'median'")
    assert len(added) == 8 and added["planted"].str.contains("[", regex=False).all()

    # Every planted event has two sentences, so equal blocks are right at the correct k.
    table1 = names["results"].tables["naughton_table1_paper"].set_index("algorithm")
    assert table1.loc["my blocks (correct k)", "a-link ours"] == 100
    assert table1.loc["SEQ (best k)", ["a-link paper", "s-link paper"]].tolist() == [61.0, 58.6]
    with_intervals = names["results"]["naughton_table1_all"]
    assert with_intervals.query("method == 'my blocks'")["k"].tolist() == ["correct", "best"]


def test_table_1_finds_a_planted_loss(run):
    _, manifest = run("02", {"planted": misleading(12)}, alpha=9.0, max_states=1, other_seeds=1)
    assert [manifest["verdicts"][id] for id in ("N1", "N2", "N4")] == ["contradicted"] * 3
    assert manifest["claims"][0]["other_seeds"] == "The verdict is the same under seed 1."
    assert manifest["headlines"]["naughton_automata"][0] == (
        "At alpha 9.0, the automaton has one state, so it knows nothing of order."
    )
    assert manifest["headlines"]["naughton"][0] == "Naughton's method loses to plain clustering."


def test_planted_order_is_seen_by_all_but_one_state(run):
    _, manifest = run("03", {"planted": in_runs(60)}, alpha=9.0)
    assert manifest["verdicts"] == {
        "N5": "supported",
        "N6": "supported",
        "N7": "not supported",
        "N8": "contradicted",
        "N9": "not supported",
    }


@pytest.mark.parametrize(
    ("slipping", "verdict"), [("B", "supported"), ("N", "contradicted"), ("C", "contradicted")]
)
def test_the_label_on_which_people_slip_is_found(run, monkeypatch, slipping, verdict):
    """Where they slip most on C they slip on B too, so that B alone does fall below N."""
    events = (1, 1, 0, 2, 2, 0, 1, 0, 2, 0, 3, 0)
    places = {"B": [6], "N": [10], "C": [1, 4, 6]}[slipping]
    slipped = tuple(0 if place in places else event for place, event in enumerate(events))
    first = [Article(str(number), ("",) * 12, events) for number in range(30)]
    pairs = [(a, replace(a, events=slipped if int(a.id) % 3 else events)) for a in first]
    monkeypatch.setattr(people, "labellings", lambda corpus: {"muc": pairs})
    _, manifest = run("04", {})
    assert manifest["verdicts"] == {"N10": "supported", "N11": verdict}


def test_planted_lengths_and_outlets_are_found(run):
    def by_outlet(article):
        events = article.gold if int(article.id) % 2 else article.gold[::2] * 2
        return replace(article, events=events, source=str(int(article.id) % 2))

    _, manifest = run("05", {"planted": list(map(by_outlet, in_runs()))}, least_articles=5)
    assert manifest["verdicts"] == {"N12": "supported", "N13": "supported"}


def test_the_ratio_parts_a_planted_gain_from_a_planted_loss(run):
    # The first and last sentences share most words, though only neighbours share an event.
    sentences = ("ant hen gnu", "ant", "bee", "bee", "cat", "cat hen gnu")
    runs = [Article(str(number), sentences, (1, 1, 2, 2, 3, 3)) for number in range(6)]
    corpora = {"runs": runs, "misleading": misleading(6)}
    names, manifest = run("15", corpora, alpha=9.0, max_states=1, other_seeds=0)
    gains = names["gold"].groupby("corpus")[["ratio", "value"]].mean()
    assert gains.loc["misleading", "ratio"] == pytest.approx(2 / 8)
    assert gains.loc["misleading", "value"] < 0 < gains.loc["runs", "value"]
    assert manifest["headlines"]["naughton_when"][0].startswith("Her method gains only where")
    gappy = Article("a", ("",) * 6, (0, 1, 0, 1, 0, 2))
    assert names["gaps_filled"](gappy).gold == (0, 1, 1, 1, 0, 2)
    assert names["carried_forward"](gappy).gold == (0, 1, 1, 1, 1, 2)
