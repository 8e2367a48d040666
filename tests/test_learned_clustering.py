import json
import pickle
import random
from dataclasses import replace

import numpy as np
import pytest

from eventlib import Article, InputError
from eventlib.clustering.labels import renumber
from eventlib.clustering.learned import ClusterModel, fit_model
from eventlib.clustering.learned.lexicon import first_trigger
from eventlib.corpora.sample import sample_articles
from eventlib.evaluation.pairs import count_events, count_pairs, pairwise_f1
from eventlib.tasks.clusterers import (
    CLUSTER_METHODS,
    MODEL_FOLDER,
    load_cluster_model,
    make_clusterer,
)

FILLER = "river market road north council bridge field school harbour evening people town".split()  # noqa: SIM905
TRIGGERS = {"exploded": 1, "detonated": 1, "drowned": 2, "sank": 2, "stood": 0}


def planted_articles(count, seed):
    """An event is told only by a trigger word. Two different words tell each one."""
    generator, articles = random.Random(seed), []
    for number in range(count):
        triggers = generator.choices(list(TRIGGERS), [1, 1, 1, 1, 3], k=10)
        sentences = [
            " ".join(generator.sample([*generator.sample(FILLER, 5), t], 6)) for t in triggers
        ]
        articles.append(
            Article(str(number), tuple(sentences), renumber(map(TRIGGERS.get, triggers)))
        )
    return articles


@pytest.fixture(scope="module")
def model():
    return fit_model(planted_articles(40, seed=0))


def test_recovers_planted_triggers_and_their_events(model):
    assert set(model.lexicon.triggers[:4]) == {"explod", "deton", "drown", "sank"}
    test = planted_articles(20, seed=1)
    counts = [count_pairs(a.events, model.group(a.sentences).events) for a in test]
    assert pairwise_f1(np.sum(counts, axis=0)) > 0.95


def test_first_trigger_worked_by_hand():
    assert first_trigger(np.array([0.5, 0.5])) == pytest.approx([2 / 3, 1 / 3])


def test_training_is_repeatable_and_survives_saving(model):
    assert fit_model(planted_articles(40, seed=0)).to_json() == model.to_json()
    loaded = ClusterModel.from_json(model.to_json())
    for article in planted_articles(3, seed=2):
        assert loaded.group(article.sentences) == model.group(article.sentences)


def test_format_version_1_opens_and_groups_as_it_did(root):
    stored = load_cluster_model(root / "tests" / "stored" / "cluster_model_v1.json")
    sentences = [
        f"north road {word} market town school"
        for word in ("exploded", "stood", "sank", "detonated", "drowned")
    ]
    assert stored.group(sentences).events == (1, 0, 2, 1, 2)


@pytest.mark.parametrize(
    "relabel",
    [lambda events: (1,) * len(events), lambda events: tuple(range(1, len(events) + 1))],
    ids=["one event", "all different"],
)
def test_labels_of_one_class_train(relabel):
    articles = [replace(a, events=relabel(a.events), topic="one") for a in planted_articles(6, 0)]
    assert fit_model(articles).group(articles[0].sentences).events == articles[0].events


def test_too_little_to_train_on():
    with pytest.raises(InputError, match="at least 4 articles"):
        fit_model(planted_articles(3, seed=0))
    with pytest.raises(InputError, match="'x' has no 'events'"):
        fit_model([Article("x", ("Words.",))])


@pytest.mark.parametrize("method", CLUSTER_METHODS)
def test_k_is_obeyed_as_far_as_the_sentences_allow(method):
    sentences = sample_articles()[0].sentences
    for k in (1, 4, 99):
        found = make_clusterer(method, k=k)(sentences)
        assert count_events(found.events) == min(k, len(sentences))


@pytest.mark.parametrize("method", CLUSTER_METHODS)
@pytest.mark.parametrize("sentences", [[], ["..."], ["It is.", "", "So it is."], ["Shot."] * 5])
def test_odd_articles_get_one_label_a_sentence(method, sentences):
    found = pickle.loads(pickle.dumps(make_clusterer(method)))(sentences)
    assert len(found.events) == len(found.labels) == len(sentences)
    assert all(0 < confidence <= 1 for confidence in found.confidence or ())


def test_keywords_stand_in_for_the_lexicon():
    sentences = [
        "A landslide buried Orsa on Monday.",
        "The landslide destroyed nine homes in Orsa.",
        "Parliament will debate the budget next month, and may then rise for the summer.",
    ]
    assert make_clusterer(about="landslides")(sentences).events == (1, 1, 0)
    with pytest.raises(InputError, match="no content word"):
        make_clusterer(about="the, of")


@pytest.mark.parametrize("name", ["violence", "cyberattack"])
def test_bundled_models_are_small_and_know_their_topic(name):
    assert (MODEL_FOLDER / f"{name}.json").stat().st_size < 1_000_000
    sentences = ["A man was shot in the leg.", "Hackers demanded a ransom after the breach."]
    found = [bool(event) for event in make_clusterer(model=name)(sentences).events]
    assert found == [name == "violence", name == "cyberattack"]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda record: record.update(version=2), "newer"),
        (lambda record: record.pop("decoder"), "lacks 'decoder'"),
        (lambda record: record["lexicon"]["affinity"].pop(), "damaged"),
        (lambda record: record["lexicon"]["ngram_weights"].update(rare="x"), "damaged"),
        (lambda record: record["decoder"]["pair"][0].update(invented=1), "invented"),
    ],
)
def test_damaged_models_are_named(model, damage, cause, tmp_path):
    record = json.loads(model.to_json())
    damage(record)
    (tmp_path / "mine.json").write_text(json.dumps(record))
    with pytest.raises(InputError, match=f"mine.json.*{cause}"):
        load_cluster_model(tmp_path / "mine.json")
