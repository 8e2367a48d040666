import json
import pickle
import random
import subprocess
import sys
from dataclasses import replace
from datetime import date

import numpy as np
import pytest
from planted import planted_articles
from sklearn.linear_model import LogisticRegression

from eventlib import Article, InputError
from eventlib.clustering.labels import renumber
from eventlib.corpora.sample import sample_articles
from eventlib.metrics.pairs import count_events, count_pairs, pairwise_f1
from eventlib.news.commands.clusterers import (
    BUNDLED_MODELS,
    CLUSTER_METHODS,
    MODEL_FOLDER,
    load_cluster_model,
    make_clusterer,
)
from eventlib.news.learned.clustering import ClusterModel, fit_model
from eventlib.news.learned.clustering.fit_lexicon import LexiconFitter
from eventlib.news.learned.clustering.lexicon import first_trigger
from eventlib.news.learned.clustering.logistic import fit_coefficients
from eventlib.news.learned.clustering.surface import read_surface
from eventlib.news.learned.clustering.weights import WeightTable


@pytest.fixture(scope="module")
def model():
    return fit_model(planted_articles(40, seed=0))


def test_recovers_planted_triggers_and_their_events(model):
    assert set(model.lexicon.triggers[:4]) == {"explod", "deton", "drown", "sank"}
    test = planted_articles(20, seed=1)
    counts = [count_pairs(a.events, model.group(a.sentences).events) for a in test]
    assert pairwise_f1(np.sum(counts, axis=0)) > 0.95


def test_first_trigger_worked_by_hand():
    assert first_trigger(np.array([0.5, 0.5, 0.2, 0.5]), np.array([0, 0, 1, 1])) == pytest.approx(
        [2 / 3, 1 / 3, 1 / 3, 2 / 3]
    )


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
    written = (root / "tests" / "stored" / "cluster_model_v1.json").read_text()
    assert json.loads(stored.to_json()) == json.loads(written)


def test_logistic_regression_agrees_with_scikit_learn():
    generator = np.random.default_rng(0)
    rows, weights = generator.normal(size=(2000, 4)), generator.uniform(0.5, 1.5, 2000)
    labels = rows @ [1, -2, 0, 0.5] + generator.logistic(size=2000) > 1
    coefficients, bias = fit_coefficients(rows, labels, weights, c=0.1)
    oracle = LogisticRegression(C=0.1, tol=1e-8).fit(rows, labels, weights / weights.mean())
    assert [*coefficients, bias] == pytest.approx([*oracle.coef_[0], *oracle.intercept_], abs=0.01)


@pytest.mark.parametrize("name", BUNDLED_MODELS)
def test_letter_case_decides_nothing(name):
    model = load_cluster_model(name)
    assert (model.description.name, model.decoder.rule) == (name, "link")
    assert (MODEL_FOLDER / f"{name}.json").stat().st_size < 1_000_000
    for article in sample_articles()[::6]:
        sentences = [*article.sentences, "A bomb killed two on Jan. 4.", "One was shot in May."]
        found = {
            model.group(list(map(change, sentences)), published=article.date)
            for change in (str, str.upper, str.lower, str.title)
        }
        assert len(found) == 1


@pytest.mark.parametrize("published", [None, date(2024, 3, 6)])
@pytest.mark.parametrize(
    ("when", "event"),
    [("on Tuesday", 1), ("on Monday night", 1), ("on Friday", 2), ("in 2004", 2), ("", 1)],
)
def test_clearly_different_dates_are_not_joined(model, published, when, event):
    sentences = ["On Tuesday the north bridge exploded", f"The north bridge exploded {when}"]
    assert model.group(sentences, published=published).events == (1, event)


def test_an_undated_sentence_is_no_bridge_between_two_dates(model):
    sentences = [f"The north bridge exploded {when}" for when in ("in 1999", "again", "in 2004")]
    first, _, last = model.group(sentences).events
    assert 0 != first != last != 0


@pytest.mark.parametrize("published", [None, date(2024, 3, 6)])
def test_other_years_leave_the_leads_event_and_undated_sentences_stay(model, published):
    times = ("", "in 2004", "again", "in 1999 and in 2001", "in 2004")
    sentences = [f"The north bridge exploded {when}" for when in times]
    events = model.group(sentences, published=published).events
    assert events[:3] == (1, 2, 1) and events[3] > 1 and events[4] == 2


def test_news_finds_events_of_business():
    sentences = [
        "Norvale Steel agreed on Monday to acquire its rival Pellam Forge for $2 billion.",
        "Norvale will acquire Pellam in cash, the companies announced.",
        '"We are very proud of who we are," she said.',
    ]
    assert make_clusterer(model="news")(sentences).events == (1, 1, 0)


def test_a_start_is_kept_where_new_labels_are_silent(model):
    silent = {"exploded": 1, "detonated": 1, "burst": 3, "erupted": 3, "stood": 0}
    few = planted_articles(6, 3, silent)
    sentences = [f"north road {word} market town" for word in ("sank", "exploded", "drowned")]
    assert fit_model(few).group(sentences).events != (1, 2, 1)
    assert fit_model(few, start=model).group(sentences).events == (1, 2, 1)


def test_a_start_yields_to_labels_that_contradict_it(model):
    contrary = {"exploded": 0, "detonated": 0, "drowned": 0, "sank": 0, "stood": 1}
    tuned = fit_model(planted_articles(20, 3, contrary), start=model)
    article = planted_articles(1, 4, contrary)[0]
    assert tuned.group(article.sentences).events == article.events


def test_one_large_event_is_not_taken_apart():
    """No word tells which sentences are left out, so nothing beats one group."""
    generator = random.Random(0)
    articles = [
        replace(article, events=renumber(generator.random() < 0.8 for _ in article.sentences))
        for article in planted_articles(30, seed=0)
    ]
    articles = [replace(a, events=(1,) * 10) if i % 2 else a for i, a in enumerate(articles)]
    fitted = fit_model(articles)
    assert fitted.group(planted_articles(1, 9)[0].sentences).events == (1,) * 10


@pytest.mark.parametrize(
    ("rule", "threshold", "events"), [("one event", 0.5, (1, 0, 1)), ("everything", 0, (1, 1, 1))]
)
def test_simple_rules_survive_saving_and_yield_to_k(model, rule, threshold, events):
    simple = replace(model, decoder=replace(model.decoder, rule=rule, threshold=threshold))
    loaded = ClusterModel.from_json(simple.to_json())
    sentences = [f"north road {word} market" for word in ("exploded", "stood", "sank")]
    assert loaded.group(sentences).events == events
    assert loaded.group(sentences, k=2).events == (1, 0, 2)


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
def test_bundled_models_know_their_topic(name):
    sentences = ["A man was shot in the leg.", "Hackers demanded a ransom after the breach."]
    found = [bool(event) for event in make_clusterer(model=name)(sentences).events]
    assert found == [name == "violence", name == "cyberattack"]


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda record: record.update(version=3), "newer"),
        (lambda record: record["decoder"].update(rule="guess"), "no rule"),
        (lambda record: record["vocabulary"].update(least="x"), "damaged"),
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


@pytest.mark.parametrize(("verbs", "uses_endings"), [(3, False), (150, True)])
def test_endings_stand_in_only_where_no_short_list_names_the_events(verbs, uses_endings):
    def verb(number):
        return "".join("bcdfghjklm"[int(digit)] + "o" for digit in str(number % verbs)) + "rked"

    articles = [Article(str(n), (verb(n), "Crews", verb(n + 1)), (1, 0, 2)) for n in range(300)]
    surfaces = [read_surface(article.sentences) for article in articles]
    fitter = LexiconFitter(surfaces, [article.gold for article in articles])
    assert ("-ed" in fitter.fit(np.ones(300, dtype=bool)).context_weights) == uses_endings


def test_weights_by_number_are_the_sums_of_the_named_weights():
    lexicon = load_cluster_model("news").lexicon

    def summed(entries, weights):
        return np.bincount(entries.owners, [weights.get(name, 0.0) for name in entries.names])

    ngrams, contexts = WeightTable(lexicon.ngram_weights), WeightTable(lexicon.context_weights)
    for article in sample_articles()[:6]:
        surface = read_surface([*article.sentences, "...", "It fell, it fell."])
        held = np.array([[stem in tokens for stem in surface.stems] for tokens in surface.tokens])
        sizes = np.sqrt(np.bincount(surface.ngrams.owners))
        expected = summed(surface.ngrams, lexicon.ngram_weights) / sizes
        assert ngrams.of_ngrams(surface, held) == pytest.approx(expected)
        expected = summed(surface.contexts, lexicon.context_weights)
        assert contexts.of_contexts(surface) == pytest.approx(expected)


def test_using_a_model_loads_no_parser():
    code = (
        "import eventlib, sys; eventlib.cluster(['Two men were shot. Both died.']);"
        "print({'spacy'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
