"""The cells of Naughton's notebooks, run on corpora with planted answers."""

import json
import random
from dataclasses import replace

import pytest
from matplotlib.figure import Figure

from eventlib import Article
from eventlib.clustering.labels import renumber
from eventlib.study import loading, people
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
        monkeypatch.setattr(loading, "load_articles", lambda corpus: corpora)
        (notebook,) = root.glob(f"notebooks/{number}_*.ipynb")
        labelled = tmp_path / "mine.jsonl"
        labelled.write_text('{"id": "a", "sentences": ["One."], "events": [1]}\n')
        given = {"corpus": str(labelled), "output": str(tmp_path), "runs": 1, "max_states": 4}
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


def in_no_order(count):
    """Each sentence's event is drawn at random, and its words tell that event only in part."""
    generator, articles = random.Random(0), []
    for number in range(count):
        events = renumber(generator.choices([0, 1, 2, 3], k=10))
        sentences = [f"{WORDS[e]} {' '.join(generator.sample(WORDS, 2))}" for e in events]
        articles.append(Article(str(number), tuple(sentences), events))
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
    extra_rival = (rivals, rivals + '"my blocks": equal_blocks,')
    names, manifest = run("02", {"planted": in_runs()}, edits=[extra_linkage, extra_rival])

    (split,) = names["splits"]
    assert seen == {article.id for article in split.training}
    assert set(names["scores"]["case"]) == {article.id for article in split.test}
    assert [manifest["verdicts"][id] for id in ("N1", "N2", "N4")] == ["supported"] * 3
    assert set(names["by_learner"]["outcome"]) == {"gain"}
    saved = names["results"].tables["naughton_table1"].query("method == 'mdi' and k == 'best'")
    assert set(saved["published"].dropna()) == {0.610, 0.569, 0.586}
    added = names["results"]["naughton_table1_all"].query("linkage == 'median'")
    assert len(added) == 10 and added["planted"].str.contains("[", regex=False).all()

    # Every planted event has two sentences, so equal blocks are right at the correct k.
    table1 = names["results"].tables["naughton_table1_paper"].set_index("algorithm")
    assert table1.loc["my blocks (correct k)", "a-link ours"] == 100
    assert table1.loc["SEQ (best k)", ["a-link paper", "s-link paper"]].tolist() == [61.0, 58.6]
    with_intervals = names["results"]["naughton_table1_all"]
    assert with_intervals.query("method == 'my blocks'")["k"].tolist() == ["correct", "best"]


def test_table_1_finds_a_planted_loss(run):
    names, manifest = run("02", {"planted": misleading(12)}, alpha=0.9, max_states=1, other_seeds=1)
    assert [manifest["verdicts"][id] for id in ("N1", "N2", "N4")] == ["contradicted"] * 3
    assert manifest["claims"][0]["other_seeds"] == "Every seed gives this verdict (2 of 2)."
    assert set(names["by_learner"].query("learner == 'mdi'")["outcome"]) == {"loss"}


def test_table_1_finds_no_gain_and_no_adjacency_where_there_is_no_order(run):
    _, manifest = run("02", {"planted": in_no_order(60)})
    assert not {manifest["verdicts"][id] for id in ("N1", "N2", "N4")} & {"supported", "mixed"}


def test_planted_order_is_seen_even_by_one_state(run):
    names, manifest = run("03", {"planted": in_runs(60)}, alpha=0.9, max_states=1)
    assert names["losses"].query("automaton == 'mdi'")["states"].max() == 1
    assert manifest["verdicts"] == {
        "N5": "supported",
        "N6": "supported",
        "N7": "supported",
        "N8": "not supported",  # no alpha can pass the bound of one state
        "N9": "not supported",
    }


def test_the_test_of_order_says_no_where_there_is_none(run):
    """Shuffled labels would pass here, since no article has a C after an X."""
    names, manifest = run("03", {"planted": in_no_order(150)})
    assert [manifest["verdicts"][id] for id in ("N6", "N7")] == ["inconclusive"] * 2
    assert manifest["verdicts"]["N8"] == "contradicted"
    found = names["order"].query("automaton == 'likelihood-ratio'").set_index("articles")
    assert found.low["shuffled first"] < 0 < found.high["shuffled first"]
    assert found.low["event by event"] > 1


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
    monkeypatch.setattr("eventlib.study.results.settle_corpus", lambda corpus: corpus)
    _, manifest = run("04", {}, corpus="muc")
    assert manifest["verdicts"] == {"N10": "supported", "N11": verdict}


def test_planted_lengths_and_outlets_are_found(run):
    def by_outlet(article):
        events = article.gold if int(article.id) % 2 else article.gold[::2] * 2
        return replace(article, events=events, source=str(int(article.id) % 2))

    _, manifest = run("05", {"planted": list(map(by_outlet, in_runs()))}, least_articles=5)
    assert manifest["verdicts"] == {"N12": "supported", "N13": "supported"}


def test_lengths_and_outlets_that_say_nothing_are_not_found(run):
    articles = [replace(a, source=str(int(a.id) % 2)) for a in in_no_order(60)]
    _, manifest = run("05", {"planted": articles}, least_articles=5)
    assert "supported" not in manifest["verdicts"].values()


@pytest.mark.parametrize("holds", [True, False])
def test_the_prediction_on_conflict_can_fail(run, holds):
    sentences = ("ant hen gnu", "ant", "bee", "bee", "cat", "cat hen gnu")
    if not holds:  # Plain clustering is right already, so there is nothing to gain.
        sentences = ("ant", "ant", "bee", "bee", "cat", "cat")
    articles = [Article(str(number), sentences, (1, 1, 2, 2, 3, 3)) for number in range(6)]
    _, manifest = run("06", {"conflict": articles}, alpha=0.9, max_states=1)
    assert manifest["verdicts"] == {"N14": "supported" if holds else "not supported"}


def test_the_gain_of_the_positive_control_is_gone_in_the_negative_one(run):
    names, _ = run("06", {"planted": in_no_order(80)})
    gains = names["control"].set_index("labelling")
    assert gains.low["shuffled"] < 0 < gains.low["event by event"]


def test_the_ratio_parts_a_planted_gain_from_a_planted_loss(run):
    # The first and last sentences share most words, though only neighbours share an event.
    sentences = ("ant hen gnu", "ant", "bee", "bee", "cat", "cat hen gnu")
    runs = [Article(str(number), sentences, (1, 1, 2, 2, 3, 3)) for number in range(6)]
    corpora = {"runs": runs, "misleading": misleading(6)}
    names, manifest = run("06", corpora, alpha=0.9, max_states=1, other_seeds=0)
    gains = names["gold"].groupby("corpus")[["ratio", "value"]].mean()
    assert gains.loc["misleading", "ratio"] == pytest.approx(2 / 8)
    assert gains.loc["misleading", "value"] < 0 < gains.loc["runs", "value"]
    counted = names["by_seed"].iloc[0]
    assert counted["gains, C > B"] == counted["losses, C ≤ B"] == 2
    gappy = Article("a", ("",) * 6, (0, 1, 0, 1, 0, 2))
    assert names["gaps_filled"](gappy).gold == (0, 1, 1, 1, 0, 2)
    assert names["carried_forward"](gappy).gold == (0, 1, 1, 1, 1, 2)
