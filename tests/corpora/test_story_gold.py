import csv
import datetime
import json

from eventlib.corpora.sample import sample_articles
from eventlib.corpora.spark import read_propositions
from eventlib.corpora.storyline import read_storyline
from eventlib.documents import Article
from eventlib.metrics.stories import within_words
from eventlib.news.stories.fitting import fit_story_model
from eventlib.news.stories.story_model import StoryModel, story_model
from eventlib.study.ours import by_lexrank


def test_storyline_gives_the_days_of_body_sentences(tmp_path):
    lines = [
        "address",
        "Mill shuts",
        "March 5 , 2024",
        "The mill shut Monday .",
        "It opened once .",
    ]
    tokens = "".join(
        f'<token t_id="{number}{place}" sentence="{number}">{word}</token>'
        for number, line in enumerate(lines)
        for place, word in enumerate(line.split())
    )
    marks = '<TIME_DATE m_id="p" DCT="TRUE" value="2024-03-05T10:00"/>'
    marks += '<TIME_DATE m_id="day" value="2024-03-04"/><TIME_DATE m_id="year" value="1990"/>'
    links = ""
    for token, time in (("11", "day"), ("32", "day"), ("41", "year")):
        marks += f'<ACTION_X m_id="{token}"><token_anchor t_id="{token}"/></ACTION_X>'
        links += (
            f'<TLINK relType="CONTAINS"><source m_id="{time}"/><target m_id="{token}"/></TLINK>'
        )
    path = tmp_path / "annotated_data" / "v1.0" / "7" / "7_1ecbplus.xml.xml"
    path.parent.mkdir(parents=True)
    path.write_text(f"<D>{tokens}<Markables>{marks}</Markables><Relations>{links}</Relations></D>")
    (story,) = read_storyline(tmp_path)
    assert story.articles[0].sentences == ("The mill shut Monday.", "It opened once.")
    assert story.articles[0].date == datetime.date(2024, 3, 5)
    assert story.days == {(0, 0): {datetime.date(2024, 3, 4)}}


def test_a_span_gives_its_proposition_to_each_sentence_that_it_overlaps(tmp_path):
    (tmp_path / "derived_datasets").mkdir()
    documents = {"t1": {"documents": ["The mill shut. The town wept. The rain fell."]}}
    (tmp_path / "derived_datasets" / "salience.json").write_text(json.dumps(documents))
    with open(tmp_path / "manual_alignments.csv", "w", newline="") as file:
        header = ["topic", "documentFile", "docSpanOffsets", "cluster_idx"]
        rows = [["t1", "0.txt", "4, 20", "a"], ["t1", "0.txt", "15, 18;19, 30", "b"]]
        csv.writer(file).writerows([header, *rows])
    assert read_propositions(tmp_path)[0].propositions == {(0, 0): {"a"}, (0, 1): {"a", "b"}}


def test_a_budget_ends_with_the_sentence_that_reaches_it():
    articles, picks = [Article("a", ("One two three.",) * 3)], [(0, 2), (0, 0), (0, 1)]
    assert [len(within_words(picks, articles, words)) for words in (3, 4, 99)] == [1, 2, 3]


def test_lexrank_puts_the_hub_first():
    sentences = ["Barges carry gravel.", "Fog hid piers.", "Barges hit piers, divers say."]
    sentences += ["Divers found nothing.", "Opera tickets sell."]
    ranking = by_lexrank(sentences)
    assert ranking[0] == 2 and sorted(ranking) == [0, 1, 2, 3, 4]


def test_the_quick_lexrank_agrees_with_sumys_own():
    sentences = [text for article in sample_articles()[:4] for text in article.sentences]
    sentences += ["It is.", sentences[0]]
    assert by_lexrank(sentences) == by_lexrank(sentences, vectorised=False)


def test_fitting_finds_a_planted_rule_and_makes_what_is_bundled():
    aligned = []
    for name in ("Arden", "Belmor", "Corvane", "Dunmore", "Elster"):
        tails = ("Crowds lined the quay all day.", "Rain delayed several evening trains.")
        articles = [
            Article(verb, (f"The {name} mill {verb} its gates for good.", tail))
            for verb, tail in zip(("shut", "locked"), tails, strict=True)
        ]
        aligned.append((articles, {(0, 0): {"a"}, (1, 0): {"a"}}))
    model = fit_story_model(aligned, [articles for articles, _ in aligned])
    assert model.linking["cosine"] > 0 > model.salience["log place"]
    assert model.usual["mill"] == 1 and "arden" not in model.usual
    assert StoryModel.from_json(model.to_json()) == model
    bundled = story_model()
    assert [*model.linking, *model.salience] == [*bundled.linking, *bundled.salience]
