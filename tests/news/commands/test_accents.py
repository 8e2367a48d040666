"""Every method treats an accent typed after its letter as one typed in it."""

import unicodedata
from dataclasses import replace

import pytest

import eventlib
from eventlib.corpora.sample import sample_articles, sample_extracts
from eventlib.news.commands.clusterers import CLUSTER_METHODS
from eventlib.news.commands.orderers import ORDER_METHODS

FORMS = ("NFC", "NFD")


def accented(text, form):
    return unicodedata.normalize(form, text.replace("or", "ör").replace("ar", "ár"))


@pytest.mark.parametrize(
    "options", [*({"method": method} for method in CLUSTER_METHODS), {"about": "border, market"}]
)
def test_the_events_are_the_same_and_the_text_is_kept(options):
    results = []
    for form in FORMS:
        texts = [accented(" ".join(article.sentences), form) for article in sample_articles()[::6]]
        about = {"about": accented(options["about"], form)} if "about" in options else {}
        records = eventlib.cluster(texts, **options | about)
        assert [" ".join(record["sentences"]) for record in records] == texts
        results.append([(record["events"], record.get("confidence")) for record in records])
    assert results[0] == results[1]


@pytest.mark.parametrize("method", ORDER_METHODS)
def test_the_order_is_the_same(method):
    extract, orders = sample_extracts()[0], []
    for form in FORMS:
        documents = tuple(
            replace(article, date=None, sentences=[accented(x, form) for x in article.sentences])
            for article in extract.documents
        )
        (record,) = eventlib.order([replace(extract, documents=documents)], method=method)
        orders.append(record["extract"])
    assert orders[0] == orders[1]
