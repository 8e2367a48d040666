import random
from dataclasses import replace

import pytest
from planted import planted_articles

from eventlib.clustering.grouping import Grouping
from eventlib.corpora.ecbplus_events import read_openings
from eventlib.documents import Article
from eventlib.news.commands.clusterers import BUNDLED_MODELS
from eventlib.study.learned_clustering import experiments
from eventlib.study.learned_clustering.build import RECIPES
from eventlib.study.runners import Trial, trials


@pytest.fixture(scope="module")
def trained():
    corpora = {"planted": planted_articles(40, seed=0)}
    return experiments.train(trials(corpora, seed=0, runs=1), seed=0)


def test_the_test_half_and_its_labels_play_no_part(trained):
    (one,) = trained
    generator = random.Random(0)
    test = [replace(a, events=tuple(generator.sample(a.events, 10))) for a in one.trial.test[:5]]
    (other,) = experiments.train([one.trial._replace(test=test)], seed=0)
    assert other.model.to_json() == one.model.to_json()
    assert list(other.found.values()) == list(one.found.values())[:5]


def test_planted_effects_are_found_with_their_signs(trained):
    """Only trigger words tell the planted events, so no other group of features matters."""
    scores = experiments.score_methods(trained)
    table = experiments.summarise(scores, against=experiments.LEARNED).set_index("method")
    assert table.loc[experiments.LEARNED, "f1"] > 0.9
    assert table.loc[experiments.BEST_ORACLE, "gain_high"] < -0.2
    assert table.loc["without triggers", "gain_high"] < -0.1
    assert abs(table.loc["without position", "gain"]) < 0.05


def test_errors_and_calibration_worked_by_hand():
    article = Article("a", tuple("vwxyz"), (1, 1, 2, 0, 1))
    found = {article: Grouping((1, 2, 1, 1, 0), (0.95, 0.95, 0.95, 0.95, 0.55))}
    trained = [experiments.Trained(Trial("c", 0, [], [article]), None, [], found)]
    assert experiments.error_kinds(trained).set_index("error")["pairs"].to_dict() == {
        "joined a non-event": 2,
        "joined two events": 1,
        "missed a sentence": 2,
        "split one event": 1,
    }
    table = experiments.calibration(trained)
    assert table[["tenth", "sentences", "right"]].to_numpy().tolist() == [[5, 1, 0], [9, 4, 0.75]]


def test_every_bundled_model_has_a_recipe():
    assert tuple(RECIPES) == BUNDLED_MODELS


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
