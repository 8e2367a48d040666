"""Which incidents an article tells of, and the day of each. The texts are model-written."""

from datetime import date

import pytest

from eventlib.documents import Article
from eventlib.errors import InputError
from eventlib.news.incidents import finding
from eventlib.news.incidents.finding import find_reports
from eventlib.news.incidents.reports import read_report
from eventlib.news.json_form import incident_from, record_of
from eventlib.news.records import Incident

TUESDAY = date(2024, 5, 7)
BASRA = "A car bomb killed 12 people in Basra on Tuesday."


def article(*sentences, **fields):
    return Article("a", sentences, date=TUESDAY, fields=fields)


def reports(*sentences, **fields):
    """All but the totals."""
    return [each for each in find_reports(article(*sentences, **fields)) if not each.is_total]


def rows(*sentences, **options):
    found = reports(*sentences, **options)
    return [(report.sentences, report.place, report.killed) for report in found]


ROUND_UP = (
    "At least 19 people were killed in attacks across Iraq on Monday, police said.",
    "A car bomb exploded at a market in Basra, killing 12 people.",
    "Traders were unloading fish at the time.",
    "In Mosul, gunmen shot dead four policemen at a checkpoint.",
    "Separately, a roadside bomb hit a minibus near Kirkuk.",
    "Three people were killed.",
)


@pytest.mark.parametrize("case", [str, str.upper])
def test_a_round_up_gives_each_incident_and_not_their_sum(case):
    found = reports(*map(case, ROUND_UP), title="Bombs kill 19")
    assert [(r.sentences, r.place, r.killed, r.main) for r in found] == [
        ((1, 2), "Basra", 12, True),
        ((3,), "Mosul", 4, False),
        ((4, 5), "Kirkuk", 3, False),
    ]
    assert {(r.date, r.date_from, r.headline, r.background) for r in found} == {
        ("2024-05-06", "article", False, False)
    }


def test_a_lead_with_two_scenes_is_not_a_third_incident():
    assert rows(
        "A bomb killed 12 people in Basra on Tuesday, while gunmen killed four in Mosul.",
        "A car bomb exploded at a market in Basra, killing 12 people.",
        "In Mosul, gunmen shot dead four policemen.",
    ) == [((0, 1), "Basra", 12), ((0, 2), "Mosul", 4)]


def test_items_of_a_list_take_their_own_datelines():
    assert rows(
        "MOSUL - Gunmen killed two policemen, police said.",
        "RAMADI - Gunmen killed two soldiers, police said.",
        "SAMARRA - Police found the bodies of three men",
    ) == [((0,), "Mosul", 2), ((1,), "Ramadi", 2), ((2,), "Samarra", 3)]


def test_a_weekend_in_one_city_is_told_apart_by_street_and_hour():
    found = reports(
        "Two people were killed in weekend shootings in Toledo.",
        "A man was shot dead at 11 p.m. Saturday in the 400 block of Elm Street.",
        "A woman was shot dead at 3 a.m. Sunday in the 900 block of Oak Street.",
    )
    assert [(r.date, r.killed, r.place) for r in found] == [
        ("2024-05-04", 1, "Toledo"),
        ("2024-05-05", 1, "Toledo"),
    ]


@pytest.mark.parametrize(
    "second",
    [
        "Another bomb in the city killed three.",
        "Gunmen killed a teacher in Baquba.",
        "Gunmen killed a teacher near Quzzayra.",
        "A man has been stabbed to death in Luton.",
    ],
)
def test_a_second_incident_needs_no_word_of_warning(second):
    assert [report.sentences for report in reports(BASRA, second)] == [(0,), (1,)]


def test_an_items_own_village_comes_before_the_articles_dateline():
    found = rows(f"BAGHDAD (Wire) - {BASRA}", "In Quzzayra, gunmen shot dead a man and his son.")
    assert [(place, killed) for _, place, killed in found] == [("Basra", 12), ("Quzzayra", 2)]


@pytest.mark.parametrize(
    ("sentences", "tolls"),
    [
        (["Three miners were trapped and died in Katowice.", "No one else was hurt."], (3, 0)),
        (["A man was taken to hospital after a crash.", "Nobody else was hurt."], (None, 1)),
        (["A house fire killed an elderly couple.", "A firefighter suffered burns."], (2, 1)),
    ],
)
def test_who_else_was_hurt(sentences, tolls):
    (report,) = reports(*sentences)
    assert (report.killed, report.injured) == tolls


@pytest.mark.parametrize(
    "total",
    [
        "So far in 2024, 130 people have been murdered.",
        "Through the end of April, 130 people were killed in the city.",
        "Some 130 people were killed, against 90 homicides before.",
    ],
)
def test_a_citys_total_is_no_toll(total):
    found = reports("A man was shot dead in Toledo.", total)
    assert [report.killed for report in found if not report.background] == [1]


def test_last_years_total_does_not_date_todays_attack():
    told = ["A judge was shot dead in Herat.", "Some 3,500 civilians were killed last year."]
    assert reports(*told)[0].date_from == "published"


def test_a_sentence_can_go_back_to_an_earlier_incident():
    found = rows(
        BASRA,
        "In Mosul, gunmen shot dead four policemen.",
        "Doctors in Basra said that the toll rose to 15.",
    )
    assert found == [((0, 2), "Basra", 15), ((1,), "Mosul", 4)]


@pytest.mark.parametrize(
    "more",
    [
        "The blast killed 14 people, a doctor in Baghdad said.",
        "Two children were killed as they played nearby.",
        "A suicide bomber killed 12 people, an official in Baghdad said.",
        "Nobody claimed it.",
    ],
)
def test_an_ordinary_report_is_one_incident_with_all_its_sentences(more):
    (report,) = reports(BASRA, "Shops closed for the day.", more, title="Bomb hits market")
    assert (report.sentences, report.main, report.headline) == ((0, 1, 2), True, True)


@pytest.mark.parametrize(
    ("mention", "when"),
    [
        ("Last month, a suicide bomber killed 26 people in Tikrit.", "2024-04"),
        ("In 2019, a bomb killed 26 people in Tikrit.", "2019"),
        ("The blast came days after a bomb killed 26 people in Tikrit.", None),
    ],
)
def test_an_earlier_attack_in_passing_is_background(mention, when):
    main, earlier = reports(BASRA, mention, "Thirty people were wounded in the blast.")
    assert (main.sentences, main.killed, main.injured, main.background) == ((0, 2), 12, 30, False)
    assert (earlier.sentences, earlier.killed, earlier.date) == ((1,), 26, when)
    assert (earlier.background, earlier.main, earlier.place) == (True, False, "Tikrit")


def test_an_article_on_something_else_has_only_background():
    (report,) = reports(
        "The fish market in Basra reopened on Tuesday with a new roof.",
        "A bomb killed 12 people there last year.",
    )
    assert (report.kind, report.killed, report.date) == ("earlier", 12, "2023")


def test_a_trial_is_about_its_crime():
    (report,) = reports(
        "A Toledo man was sentenced on Tuesday for a murder outside a bar.",
        "A shooting on March 3, 2023 left one man dead and two wounded.",
    )
    assert (report.date, report.killed, report.injured, report.main) == ("2023-03-03", 1, 2, True)


def test_a_running_total_is_no_incident():
    found = rows(
        BASRA,
        "In Mosul, gunmen shot dead four policemen.",
        "More than 900 people have been killed so far this year.",
    )
    assert found == [((0,), "Basra", 12), ((1,), "Mosul", 4)]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Ten people could have been killed."],
        ["The gang threatened to kill five hostages."],
        ["Date growers expect a record harvest.", "Exports rose by a third."],
        ["The senate killed the bill on Monday.", "Critics attacked the plan as costly."],
        ["Okoro shot from 20 yards to score the first goal of the match.", "The attack was slick."],
        ["Shares crashed on Monday as investors fled.", "The collapse hurt pension funds."],
        ["The novelist Ada Okoro died of cancer on Monday.", "She was 84 and wrote ten books."],
        ["The painter Ada Okoro has died at the age of 91.", "She died on Monday at home."],
        ["The novelist Ada Okoro died on Monday at her home in Bath, aged 91."],
        ["Clinics will offer flu shots from Monday.", "The deadline to book is Friday."],
        ["Hackers launched an attack on the bank's website.", "It was down for an hour."],
        [],
    ],
)
def test_no_violence_or_accident_gives_no_incident(sentences):
    assert reports(*sentences) == []


@pytest.mark.parametrize(
    ("headline", "killed"),
    [
        ("Suicide bomber kills 34 at checkpoint", 34),
        ("FERRY CAPSIZES, NINE DROWN", 9),
        ("Seven dead", 7),
        ("Worker dies after a fall", 1),
    ],
)
def test_a_bare_headline_is_an_article(headline, killed):
    (report,) = reports(headline)
    assert (report.killed, report.date, report.date_from) == (killed, "2024-05-07", "published")


def test_a_title_is_evidence_unless_the_text_repeats_it():
    title = "Nine drown in Basra"
    (report,) = reports("Divers searched the river on Monday.", title=title)
    assert report.evidence == {"killed": "title", "place": "title", "date": 0}
    assert report.text_behind("killed") == title
    assert report.text_behind("injured") == ""
    (repeated,) = reports(title, "Divers searched the river on Monday.", Headline=title)
    assert (repeated.headline, repeated.evidence["killed"]) == (False, 0)


def test_background_borrows_neither_the_dateline_nor_the_day():
    told = article("BASRA (Wire) - A market reopened on Monday.", "A bomb killed six people.")
    current, earlier = (read_report(told, [1], kind=kind) for kind in ("news", "earlier"))
    assert (current.date, current.date_from) == ("2024-05-06", "article")
    assert (earlier.place, earlier.date, earlier.evidence) == (None, None, {"killed": 1})


def test_a_report_survives_its_record():
    for report in reports(*ROUND_UP):
        incident = Incident(sources=1).with_reports([report])
        assert incident_from(record_of(incident), incident.documents) == incident


def test_too_many_incidents_in_one_article_are_refused(monkeypatch):
    monkeypatch.setattr(finding, "MAX_INCIDENTS", 3)
    assert len(reports(*ROUND_UP)) == 3
    with pytest.raises(InputError, match="more than 3 incidents"):
        reports(*ROUND_UP, "Elsewhere, a bomb killed one man.")


@pytest.mark.parametrize(
    ("sentences", "day", "evidence"),
    [
        (["A man was arrested on Tuesday.", "A woman was shot on Sunday."], "2024-05-05", 1),
        (["A man shot on Friday died on Monday."], "2024-05-03", 0),
        (["Six died, police said on Tuesday.", "It began at 9 p.m. Monday."], "2024-05-06", 1),
        (["Six died on Monday.", "The hall was booked on Friday."], "2024-05-06", 0),
        (["A man was shot on Monday.", "He was born on May 2, 1990."], "2024-05-06", 0),
        (["He was jailed over a shooting in March."], "2024-03", 0),
        (["A man shot in March died.", "He was shot on March 9."], "2024-03-09", 1),
    ],
)
def test_the_day_is_the_incidents(sentences, day, evidence):
    found = read_report(article(*sentences), range(len(sentences)))
    assert (found.date, found.evidence["date"]) == (day, evidence)


@pytest.mark.parametrize(
    "sentence",
    [
        "Six died, and the funeral will be on Friday.",
        "It was the first fatal shooting in 2024.",
        "It was the worst crash since 2019.",
        "The hall opened in 2019.",
    ],
)
def test_other_dates_give_no_day(sentence):
    assert read_report(article(sentence), [0]).date_from == "published"
