import datetime
import json

import pytest

from eventlib.clustering.labels import label_string
from eventlib.corpora.ceo import read_ceo, read_ceo_labellings
from eventlib.corpora.muc import read_muc, read_muc_labellings
from eventlib.corpora.sources import is_present, source_folder

MESSAGE = (
    "   PORT ELM (ARDA), 3 FEB 90 (RADIO) -- [TEXT] A U.S.\nTRUCK WAS BURNED AND ITS DRIVER"
    " SEIZED.  NOBODY\nCOMMENTED.\n\n   THE DRIVER IS STILL HELD.\n"
)


def task(name, incident, *annotations):
    def annotation(person, *words, cancelled=False):
        marks = [{"type": "labels", "value": {"start": MESSAGE.index(word)}} for word in words]
        comment = {"type": "choices", "value": {}}
        return {"completed_by": person, "was_cancelled": cancelled, "result": [comment, *marks]}

    template = {"MESSAGE: ID": name, "MESSAGE: TEMPLATE": incident}
    return {
        "data": {"text": MESSAGE, "template": template},
        "annotations": [
            *(annotation(*given) for given in annotations),
            annotation(9, "NOBODY", cancelled=True),
        ],
    }


def test_muc_joins_the_tasks_of_a_message_and_parts_its_annotators(tmp_path):
    tasks = [
        task("M-1 (SITE)", "2", (1, "SEIZED"), (2, "  THE DRIVER IS"), (3, "SEIZED")),
        task("M-1 (OTHER SITE)", "1 (OPTIONAL)", (1, "BURNED"), (2,)),
        task("M-2", " *", (1, "BURNED"), (2, "BURNED")),
    ]
    (tmp_path / "triggers.json").write_text(json.dumps(tasks))
    (article,) = read_muc(tmp_path)
    assert article.sentences[1:] == ("NOBODY COMMENTED.", "THE DRIVER IS STILL HELD.")
    assert (article.events, article.extra_events) == ((1, 0, 2), ((2,), (), ()))
    assert (article.id, article.date) == ("muc-M-1", datetime.date(1990, 2, 3))
    (people,) = read_muc_labellings(tmp_path)
    assert [person.events for person in people] == [(1, 0, 0), (0, 0, 1)]


def test_ceo_takes_chains_of_actions(tmp_path):
    lines = ["http : / / example . org", "May 3 , 2011", "Ana fell and died .", "The fall hurt ."]
    words = [(number, word) for number, line in enumerate(lines) for word in line.split()]
    place = {word: index for index, (_, word) in enumerate(words)}
    tags = dict.fromkeys(["fell", "died", "fall", "hurt"], "ACTION_GOLD") | {"Ana": "HUMAN_PART"}

    def write(folder, *chains):
        tokens = (f'<token t_id="{i}" sentence="{n}">{w}</token>' for i, (n, w) in enumerate(words))
        markables = (
            f'<{tag} m_id="{word}"><token_anchor t_id="{place[word]}"/></{tag}>'
            for word, tag in tags.items()
        )
        sources = ("".join(f'<source m_id="{word}"/>' for word in chain) for chain in chains)
        relations = (
            f'<CROSS_DOC_COREF>{source}<target m_id="{number}"/></CROSS_DOC_COREF>'
            for number, source in enumerate(sources)
        )
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "7_1ecbplus.xml.xml").write_text(
            f"<Document>{''.join(tokens)}<Markables>{''.join(markables)}</Markables>"
            f"<Relations>{''.join(relations)}</Relations></Document>"
        )

    write("ECB_CEO_t7", ["Ana"], ["died"], ["fall", "fell"])
    write("ECB_CEO_IAA_1", ["fell"], ["fall"])
    write("ECB_CEO_IAA_2", ["hurt"])
    (article,) = read_ceo(tmp_path)
    assert (article.events, article.extra_events) == ((0, 1, 1), ((), (2,), ()))
    assert (article.topic, article.date) == ("7", datetime.date(2011, 5, 3))
    (people,) = read_ceo_labellings(tmp_path)
    assert [person.events for person in people] == [(0, 1, 2), (0, 0, 1)]


@pytest.mark.parametrize(
    ("name", "read", "read_labellings", "counts"),
    [
        ("muc", read_muc, read_muc_labellings, (311, 12.0, 1.39, 200)),
        # The other conversion's 16.1 sentences count the address that opens half of the files.
        ("ceo", read_ceo, read_ceo_labellings, (508, 15.6, 5.81, 25)),
    ],
)
def test_counts_match_an_independent_conversion(name, read, read_labellings, counts):
    if not is_present(name):
        pytest.skip(f"{name} is not fetched")
    articles, labellings = read(source_folder(name)), read_labellings(source_folder(name))
    labels, size = "".join(label_string(article.events) for article in articles), len(articles)
    found = size, len(labels) / size, labels.count("N") / size, len(labellings)
    assert found == pytest.approx(counts, rel=0.02)
    assert all(len({person.sentences for person in people}) == 1 for people in labellings)
