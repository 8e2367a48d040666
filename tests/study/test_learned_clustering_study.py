import random
from dataclasses import replace

import pytest
from planted import planted_articles

from eventlib.clustering.grouping import Grouping
from eventlib.corpora.ecbplus_events import read_openings
from eventlib.documents import Article
from eventlib.news.commands.clusterers import BUNDLED_MODELS, make_clusterer
from eventlib.news.learned import fit_model
from eventlib.study.ours import (
    bundled_clusterers,
    calibration,
    clustering,
    error_kinds,
    fit_clusterer,
)
from eventlib.study.ours.bundled_models import RECIPES


def test_the_quick_fit_groups_as_a_whole_model_does():
    training, test = planted_articles(8, seed=0), planted_articles(5, seed=1)
    quick, whole = fit_clusterer(training, seed=0), fit_model(training, seed=0)
    assert [quick.group(a) for a in test] == [whole.group(a.sentences) for a in test]


def test_a_test_articles_labels_play_no_part():
    learned = fit_clusterer(planted_articles(8, seed=0), seed=0)
    for article in planted_articles(5, seed=1):
        relabelled = replace(article, events=tuple(random.Random(0).sample(article.events, 10)))
        assert learned.group(relabelled) == learned.group(article)


def test_no_bundled_model_groups_a_topic_that_it_learned_from(monkeypatch):
    own = [replace(a, topic=f"t{n % 8}") for n, a in enumerate(planted_articles(16, seed=0))]
    (other,) = planted_articles(1, seed=1)
    monkeypatch.setattr(
        clustering, "fit_clusterer", lambda seen, **_: lambda _: {a.topic for a in seen}
    )
    model = bundled_clusterers({"gvc": own, "conflict": [other]}, seed=0)["violence"]
    assert model.seen == ["gvc"]
    assert all(article.topic not in model(article) and len(model(article)) == 6 for article in own)
    assert model(other) == make_clusterer(model="violence")(other.sentences).events


def test_errors_and_calibration_worked_by_hand():
    article = Article("a", tuple("vwxyz"), (1, 1, 2, 0, 1))
    grouped = [("c", article, Grouping((1, 2, 1, 1, 0), (0.95, 0.95, 0.95, 0.95, 0.55)))]
    assert error_kinds(grouped).set_index("error")["pairs"].to_dict() == {
        "joined a non-event": 2,
        "joined two events": 1,
        "missed a sentence": 2,
        "split one event": 1,
    }
    table = calibration(grouped, seed=0)
    assert table[["tenth", "sentences", "right"]].to_numpy().tolist() == [[5, 1, 0], [9, 4, 0.75]]


def test_every_bundled_model_has_a_recipe():
    assert tuple(RECIPES) == BUNDLED_MODELS


@pytest.mark.parametrize("corpus", ["conflict", "mediqa", "cstnews"])
def test_no_recipe_has_a_corpus_that_is_kept_for_testing(corpus):
    assert all(corpus not in recipe["corpora"] for recipe in RECIPES.values())


def test_an_opening_ends_at_its_last_labelled_sentence(tmp_path):
    tokens = "".join(f'<token t_id="{n}" sentence="{n}">word{n}</token>' for n in range(9))
    marks = "".join(
        f'<ACTION_OCCURRENCE m_id="{n}"><token_anchor t_id="{n}"/></ACTION_OCCURRENCE>'
        for n in (0, 2, 8)
    )
    sources = "".join(f'<source m_id="{n}"/>' for n in (0, 2, 8))
    chain = f'<CROSS_DOC_COREF>{sources}<target m_id="99"/></CROSS_DOC_COREF>'
    for topic in "12":
        folder = tmp_path / "ECB+_LREC2014" / "ECB+" / topic
        folder.mkdir(parents=True)
        (folder / f"{topic}_1ecb.xml").write_text(
            f"<D>{tokens}<Markables>{marks}</Markables><Relations>{chain}</Relations></D>"
        )
    (opening,) = read_openings(tmp_path, without_topics={"1"})
    assert (opening.topic, opening.events) == ("2", (1, 0, 1))
