import csv
import json
from html.parser import HTMLParser
from pathlib import Path

import pytest

import eventlib
from eventlib.corpora.sample import sample_articles, sample_extracts
from eventlib.errors import InputError
from eventlib.news.commands import ordering
from eventlib.news.commands.clusterers import CLUSTER_METHODS, MAX_SENTENCES
from eventlib.news.commands.orderers import ORDER_METHODS

QUICK = {"method": "baseline", "k": 2}
AWKWARD = ["=1+1 died.", "+2 fell.", "- A dash, too.", "@ana said “no”.", "'=quoted", "<b>Bold</b>"]


def copies(count):
    articles = sample_articles()
    return [{"id": n, "sentences": articles[n % len(articles)].sentences} for n in range(count)]


@pytest.mark.parametrize("method", CLUSTER_METHODS)
def test_every_method_copes_with_next_to_nothing(method):
    texts = ["", "It is. So it was. And so on.", "Two died."]
    results = eventlib.cluster(texts, method=method, k=2)
    assert [len(result["sentences"]) for result in results] == [0, 3, 1]
    assert all(len(r["events"]) == len(r["labels"]) == len(r["sentences"]) for r in results)


@pytest.mark.parametrize("method", CLUSTER_METHODS)
def test_gold_events_have_no_influence(method):
    bare = {"id": "a", "sentences": sample_articles()[0].sentences}
    size = len(bare["sentences"])
    expected = list(eventlib.cluster([bare], method=method))
    for events in ([1] * size, list(range(size)), "nonsense"):
        labelled = {**bare, "events": events, "extra_events": [[1]] * size}
        assert list(eventlib.cluster([labelled], method=method)) == expected


def test_fields_pass_through_and_sentences_are_verbatim():
    record = {
        "id": 7,
        "date": "2021-03-25T10:00:00Z",
        "source": {"name": "Wire"},
        "topic": None,
        "text": " Two men\ndied.  It fell. ",
        "meta": {"tags": [1.5, None]},
    }
    [result] = eventlib.cluster([record], **QUICK)
    assert {key: result[key] for key in record} == record
    assert result["sentences"] == ["Two men\ndied.", "It fell."]
    assert [record["text"][start:end] for start, end in result["offsets"]] == result["sentences"]
    assert result["labels"] == ["N", "N"]


@pytest.mark.parametrize("ending", ["csv", "tsv", "json", "jsonl"])
def test_output_reads_back(tmp_path, ending):
    records = [{"id": "007", "sentences": AWKWARD, "url": "=x"}, {"id": "empty", "text": ""}]
    results = eventlib.cluster(records, **QUICK)
    path = results.save(tmp_path / f"out.{ending}").path
    again = eventlib.cluster(path, **QUICK)
    assert [(r["id"], r["sentences"], r.get("url")) for r in again] == [
        ("007", AWKWARD, "=x"),
        ("empty", [], None),
    ]
    assert eventlib.score(results, path)["f1"] == 1


def test_a_corrected_sheet_is_gold_and_holds_no_formula(tmp_path):
    results = eventlib.cluster([AWKWARD], method="baseline", k=1)
    with results.save(tmp_path / "out.csv").path.open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert not any(cell.startswith(tuple("=+-@")) for row in rows for cell in row.values())
    for row, event in zip(rows, ["1", "1", "1", "", "2", "2"], strict=True):
        row["event"] = event
    with (tmp_path / "fixed.csv").open("w", encoding="windows-1252", newline="") as file:
        writer = csv.DictWriter(file, rows[0], delimiter=";")
        writer.writeheader()
        writer.writerows(reversed(rows))
    scores = eventlib.score(tmp_path / "fixed.csv", results)
    assert (scores["precision"], scores["recall"], scores["k_error"]) == (4 / 15, 1, 1)


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags += [tag, *(name for name, _ in attributes)]

    def handle_data(self, text):
        self.texts.append(text.strip())


def test_markup_stays_text_and_the_page_loads_nothing(tmp_path):
    markup = '<script src="x"></script> & <img src=x> {{ 1 }}'
    document = {"id": markup, "source": markup, "sentences": [markup, "Two died."]}
    extract = {"id": markup, "documents": [document], "extract": [[0, 1], [0, 0]]}
    for results in (
        eventlib.cluster([document], **QUICK),
        eventlib.order([extract], method="position"),
    ):
        saved = results.save(tmp_path / "out.html").path.read_text(encoding="utf-8")
        for page in Page(saved), Page(results._repr_html_()):
            assert markup in page.texts
            assert not {"script", "img", "link", "src"} & set(page.tags)
        assert saved.count(' href="') == saved.count(' href="#')


def test_results_display_a_few_and_convert_whole():
    results = eventlib.cluster(sample_articles()[:7], **QUICK)
    assert repr(results).endswith("first 5 of 7 articles.")
    assert list(results.to_frame().sentence) == [
        s for a in sample_articles()[:7] for s in a.sentences
    ]
    assert "\x1b" not in repr(eventlib.cluster(["\x1b[2JTwo died."], **QUICK))


@pytest.mark.parametrize("method", ORDER_METHODS)
def test_every_method_orders_bare_sentences_with_a_notice(method, caplog):
    sentences = ["Two men died.", "A dam fell on Monday.", "Police came.", "Police came."]
    results = eventlib.order(sentences, method=method)
    assert sorted(results.to_frame().sentence) == sorted(sentences)
    assert caplog.text.count("position cannot help") == 1


@pytest.mark.parametrize(("mark", "notices"), [("", 1), ("no", 1), ("x", 0)])
def test_an_extract_with_nothing_chosen_is_pointed_out(tmp_path, caplog, mark, notices):
    path = tmp_path / "a.csv"
    path.write_text(f"document,sentence,chosen\nd,One,{mark}\nd,Two,\n", encoding="utf-8")
    eventlib.order(path, method="position")
    assert caplog.text.count("none of their sentences is chosen") == notices


def test_an_order_is_written_as_text_and_scores_alike_from_any_format(tmp_path):
    gold = sample_extracts()
    results = eventlib.order(gold, method="position")
    lines = results[:1].save(tmp_path / "out.txt").path.read_text(encoding="utf-8").splitlines()
    assert lines == [gold[0].sentence(pick) for pick in results[0]["extract"]]
    scores = eventlib.score(gold, results)
    assert scores["tau"] < 1
    for ending in ("csv", "jsonl"):
        assert eventlib.score(gold, results.save(tmp_path / f"out.{ending}").path) == scores


def test_scores_of_a_planted_order():
    gold, swapped = list("ABCDE"), list("BACDE")
    scores = eventlib.score(gold, swapped, task="order")
    assert scores["tau"] == pytest.approx(0.8)
    with pytest.raises(InputError, match="lacks 'E'"):
        eventlib.score(gold, list("ABCDF"), task="order")


def test_score_matches_by_id_and_names_a_mismatch():
    a = {"id": "a", "sentences": ["One", "Two"], "events": [1, 1]}
    b = {"id": "b", "sentences": ["Three", "Four"], "events": [1, 2]}
    assert eventlib.score([a, b], [b, a])["f1"] == 1
    for predicted, message in [
        ([a, {**b, "id": "c"}], "lacks id 'b' and has the extra id 'c'"),
        ([a, {**b, "sentences": ["Three"], "events": [1]}], "item 1: article 'b' has 1 sentences"),
        ([a, {**b, "sentences": ["Three", "Five"]}], "sentence 2 of article 'b' is 'Five'"),
        ([a, {"id": "b", "text": "Three"}], "has no 'events'"),
    ]:
        with pytest.raises(InputError, match=message):
            eventlib.score([a, b], predicted)


def test_a_model_trained_from_a_sheet_is_used_from_its_file(tmp_path):
    articles = sample_articles()[:10]
    rows = [(a.id, *pair) for a in articles for pair in zip(a.sentences, a.events, strict=True)]
    with (tmp_path / "gold.csv").open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("id", "sentence", "event"), *rows])
    path = tmp_path / "model.json"
    model = eventlib.train(tmp_path / "gold.csv", output=path)
    results = eventlib.cluster(articles[:2], model=path)
    assert list(results) == list(eventlib.cluster(articles[:2], model=model))
    with pytest.raises(InputError, match="also an input"):
        eventlib.cluster(articles[:2], model=path, output=path)
    path.write_text(path.read_text()[:100])
    with pytest.raises(InputError, match="model.json"):
        eventlib.cluster(articles[:2], model=path)


def test_limits():
    assert MAX_SENTENCES["learned"] >= 1000
    with pytest.raises(InputError, match=f"limit for the mdi method is {MAX_SENTENCES['mdi']:,}"):
        eventlib.cluster([["Two died."] * (MAX_SENTENCES["mdi"] + 1)], method="mdi")
    with pytest.raises(InputError, match="201 sentences to order; the limit is 200"):
        eventlib.order(["Two died."] * (ordering.MAX_PICKS + 1))


def test_articles_stream(tmp_path):
    """By the time the last article is read, nearly all the output is on disk."""
    written = []

    def articles():
        yield from copies(60)
        written.extend(path.stat().st_size for path in tmp_path.iterdir())

    path = eventlib.cluster(articles(), output=tmp_path / "out.jsonl", **QUICK).path
    assert written[0] > 0.8 * path.stat().st_size


def test_two_jobs_give_the_same_output_and_the_same_first_fault(tmp_path):
    records = copies(100)
    records[40], records[90] = {"id": "bad"}, {"id": "worse", "text": 5}
    runs = [
        eventlib.cluster(records, jobs=n, skip_bad=True, output=tmp_path / f"{n}.csv", **QUICK)
        for n in (1, 2)
    ]
    assert runs[0].path.read_bytes() == runs[1].path.read_bytes()
    assert (runs[1].count, len(runs[1].skipped)) == (98, 2)
    with pytest.raises(InputError, match="item 40"):
        eventlib.cluster(records, jobs=2, **QUICK)


def test_a_dask_cluster_gives_the_same_output():
    distributed = pytest.importorskip("distributed")
    records, extracts = copies(70), sample_extracts()
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=2, host="127.0.0.1", dashboard_address="127.0.0.1:0"
    ) as local:
        address = local.scheduler_address
        clustered = eventlib.cluster(records, scheduler=address, **QUICK)
        ordered = eventlib.order(extracts, method="position", scheduler=address)
        assert local.scheduler.n_tasks >= 2 + 6
    assert list(clustered) == list(eventlib.cluster(records, **QUICK))
    assert list(ordered) == list(eventlib.order(extracts, method="position"))


def test_saving_never_overwrites_the_input(tmp_path):
    path = Path(tmp_path, "a.jsonl")
    path.write_text(json.dumps({"id": 1, "text": "Two died."}))
    with pytest.raises(InputError, match="also an input"):
        eventlib.cluster(path, **QUICK).save(path)


@pytest.mark.parametrize(
    ("later", "method", "notices"),
    [("04-20", "position", 1), ("03-03", "position", 0), ("04-20", "chronological", 0)],
)
def test_sources_weeks_apart_point_to_chronological(caplog, later, method, notices):
    documents = [{"date": f"2021-{day}", "sentences": ["One", "Two"]} for day in ("03-01", later)]
    # By position, the later article's sentence comes first.
    eventlib.order([{"documents": documents, "extract": [[0, 1], [1, 0]]}] * 2, method=method)
    assert caplog.text.count("--method chronological") == notices


@pytest.mark.parametrize("ending", ["csv", "tsv"])
def test_a_guarded_cell_comes_back_as_it_was(tmp_path, ending):
    sentences = [" +1", "' +1", "  =x", "'Tis so.", "\t-2"]
    path = eventlib.cluster([sentences], **QUICK).save(tmp_path / f"out.{ending}").path
    assert eventlib.cluster(path, **QUICK)[0]["sentences"] == sentences


def test_output_is_scored_against_gold_with_named_columns():
    gold = [{"url": "u", "when": "2021-03-25", "sentences": ["One", "Two"], "events": [1, 1]}]
    predicted = [{"id": "u", "sentences": ["One", "Two"], "events": [2, 2]}]
    assert eventlib.score(gold, predicted, id_column="url", date_column="when")["f1"] == 1


def test_our_own_page_in_the_input_folder_is_not_an_article(tmp_path):
    (tmp_path / "a.txt").write_text("Two died.")
    for _ in range(2):
        assert eventlib.cluster(tmp_path, output=tmp_path / "out.html", **QUICK).count == 1
