"""How the words around a date are read. All sentences are model-written."""

import datetime

import pytest
from case_tables import faults

from eventlib.news.dates import Period, clearly_differ, named_dates
from eventlib.news.dates.direction import direction_of, without_asides
from eventlib.news.dates.phrases import find_phrases, read_count
from eventlib.news.dates.verbs import verbs

WEDNESDAY = datetime.date(2025, 5, 14)

VERBS = """
shut:bare | it shut
said:saying | it said
- | {the/a/against/at} will
- | {in/the} may
- | a can
- | to have
- | {be/been/being} closed
- | {hundred/speed/red/long-awaited/the closed}
re-opened:bare | re-opened
due:planned | due for release
scheduled:planned | scheduled to
- | {due to fog/due south/going home/appears to/plans of}
appears:ahead | appears in court
reopens:ahead | reopens to all
plans:fixture | plans to
plays:fixture | plays
play:fixture | play
launches:fixture | launches
finishes:fixture | finishes
passes:fixture | passes
flies:fixture | flies
goes:ahead | goes
will open:ahead | will open
will not open:ahead | will not open
will have opened:ahead | will have opened
may have opened:past | may have opened
may not open:ahead | may not open
would open:planned | would open
would not say:past | would not say
could not say:past | could not say
is:present | is {wet/there/}
is also:present | is also wet
was:past | was {back/leaving/in court/going home}
has:present | has {to/no court}
has been badly damaged:past | has been badly damaged
is told:past | is told
is likely:ahead | is likely to
is due:ahead | is due {to/to open/in the morning/on the day}
was due:planned | was due to
is:present | is due to {the/a} fog
is set:ahead | is set {to/for/}
was set:past | was set {on fire/alight/ablaze/free/off/up}
was scheduled:planned | was scheduled on
is going:ahead | is going to
is back:ahead | is back
are leaving:ahead | are leaving
is in:ahead | is in court
is:present | is outside the court
had been shut:past opened:bare | had been shut and opened
"""


def test_verbs_and_their_tenses():
    def read(text):
        run = text.split()
        found = (f"{' '.join(run[start:end])}:{tense}" for start, end, tense in verbs(run))
        return " ".join(found) or "-"

    assert faults(VERBS, read) == {}


DIRECTIONS = """
last | It opens, as it did {last/this past} Friday.
next | It was fixed next Friday.
past | It will have been shut since Friday.
ahead | They trained {ahead of/in time for} Friday.
ahead | The firm has {until/till} Friday.
likely past | The firm waited {until/till} Friday.
likely past | The firm paid by Friday.
likely past | The firm {paid for it/tried to sell/held the vote} on Friday.
likely past | The road is wet on Friday.
planned | It was put off {until/till/to} Friday.
planned | It was put off until at least the 3 June.
planned | It was fixed for 9 am on Friday.
past | He will be tried over the crash {on Friday/in June/Friday}.
past | He will be tried over the fatal bus crash on Friday.
ahead | Shares will crash on Friday.
past | They will discuss the June 3 {crash/fatal coach and crash}.
unknown | They {will/would} discuss the June 3 figures.
past | They discussed the June 3 figures.
planned | They {will/would} boycott the June 3 vote.
unknown | They boycotted the June 3 vote.
unknown | Critics boycotted Monday's vote.
past | {The June 3/Monday's} vote was close.
planned | The June 3 vote will be close.
unknown | {On Friday/The mill on Friday}.
past | On Friday the mill shut.
ahead | On Friday the mill {will shut/opens}.
ahead | On Friday Dunmere play Calder.
past | On Friday the march ended.
past | Their rail strike, on Friday, shut the port.
ahead | Nurses strike on Friday, angered by cuts.
ahead | Nurses strike on Friday and {vote later/said so}.
past | Nurses strike on Friday shut wards.
either | It was due to open on Friday {but/at noon but} did not.
planned | It was due to open on Friday.
ahead | It will open on Friday but not for long.
either | They agreed to {sell/sell the mill} on Friday.
planned | They agreed to {meet/meet the mayor/sell it again} on Friday.
planned | They agreed to sell it {by/from} Friday.
likely past | They agreed to the sale on Friday.
either | They called a new {strike/protest/vote} on Friday.
past | They announced a new tax on Friday.
past | Police said on Friday.
past | Police said plans on Friday.
ahead | Police said the clubs play on Friday.
ahead | It shut {and/but/, which/, and it} plays host on Friday.
ahead | It fined Ames, who plays on Friday.
past | It shut the pool and bar on Friday.
past | It shut shops and host clubs on Friday.
past | It shut two plays on Friday.
ahead | It will {sell cars seized/be sold and moved} on Friday.
planned | It would {sell cars seized/be sold and moved} on Friday.
past | It will close {after fire spread/because fire spread/as he resigned} on Friday.
ahead | It shut and will open on Friday.
ahead | It will open (it shut) on Friday.
ahead | On Friday (it was agreed) the mill will open.
"""


def test_which_way_a_date_lies():
    assert faults(DIRECTIONS, lambda text: direction_of(next(find_phrases(text)))) == {}


def test_closed_brackets_and_relative_clauses_are_passed_over():
    table = """
a b | a ( x , y ) b
a b | a , who x , b
a b c | ( x ) a , which y , b ( ) c
a , who x | a , who x
a ( x | a ( x
a , x who , b | a , x who , b
a who x , b | a who x , b
"""
    assert faults(table, lambda text: " ".join(without_asides(text.split()))) == {}


PHRASES = """
- | Troops may march in may.
- | It ended in {march/may/mar}.
june | it ended in june.
march | It ended {in/last/by/before/at the end of} March.
sept. | It ended in Sept. after a row.
june | In June Ames resigned.
- | They trusted in June {Ames/, who runs it}.
june | It was {last/next} June's plan.
- | It was in June's plan.
june | It was postponed to June.
april, june | It ran from April and June.
june 2020 | June 2020 was wet.
june last year | June last year was wet.
first monday of june | The first Monday of June was wet.
- | In May 20 {people/men} died.
may 20 | On May 20 people died.
may 20 | By May 20 {police/local shops/staff} had gone.
20 may | By 20 May people had gone.
september 11 | It shut on September 11.
september 12 | The September 12 attacks failed.
october 11 | The October 11 attacks failed.
9 july | On 9 July city workers struck.
- | It crashed on {the 9 July bridge/9 July Bridge}.
- | IT CRASHED ON 9 JULY BRIDGE.
christmas day | It shut on Christmas Day.
- | It shut in {the/his/Ames's} last year.
last year | It beat the last year's figure.
- | It opened {every/that/the next/on that/on a} Monday.
- | It opened on that Monday's morning.
monday | He said that Monday's vote stands.
monday | It was on a Monday flight.
- | It was in {USA Today/the Sunday times/Sunday Times}.
- | {IT WAS IN USA TODAY/it was in the sunday times/IT WAS IN SUNDAY TIMES}.
sunday | On Sunday school resumed.
monday | {IT SHUT MONDAY AT NOON/it shut monday at noon/Monday Night was wet}.
today | {Today it shut/It shut today/He said, Today we won/"Today we won," he said}.
today | {It shut. Today it opened/He said "today" twice}.
- | {He read Today/He sang "Today"/He sang "Today Again"}.
- | They met {in/at/near/with/at the} Friday Harbor.
- | They sailed {to/out of} Friday Harbor.
- | {Friday Harbor/"Friday Harbor"} was wet.
friday | On Friday Ames resigned.
monday | {Police/Officials/Authorities/Earlier/Late/On} Monday shut the road.
monday | {Ames Monday night/In Calder Monday/The mayor Monday} shut the road.
monday | It shut Calder Monday.
- | {Calder Wednesday lost/He joined Calder Wednesday/He met Calder Wednesday fans}.
2004 | It shut {in/since/until/by/after/at the end of/in the spring of/in mid-} 2004.
2004 | {The flood of 2004/Calder's 2004 flood/The 2004 floods} did harm.
2004 | The 2004 {champion/rail strikes} did harm.
2004 | In 2004 {floods came/police came}.
2004 | Later, in 2004 shops shut.
2004, 2006 | It ran in 2004 and 2006.
- | It was {for/last/next/this/about} 2004.
- | It took {the 2004 men/the 2004 cars/the 2004 young men/the 2004 old cars/in 2004 cars}.
- | It was {a flood of 2004 letters/read by 2004 staff/in 2004-strong units/won by 2004 clear}.
- | {It rose by 2004/It led to the arrest of 2004}.
"""


def test_what_is_a_date_and_what_only_looks_like_one():
    def read(text):
        return ", ".join(phrase.match[0] for phrase in find_phrases(text)) or "-"

    assert faults(PHRASES, read) == {}


def test_dates_far_apart_in_a_long_sentence_are_all_found():
    filler = "and the river ran on past the mill " * 9
    sentence = f"{filler}on Monday {filler}on Friday {filler}on Monday {filler}twenty-two years ago"
    found = [phrase.match[0] for phrase in find_phrases(sentence)]
    assert found == ["monday", "friday", "monday", "twenty-two years ago"]


def test_counts_in_words():
    texts = ["an", "hundred", "a hundred and one", "sixteen", "sixty-six", "nine hundred"]
    assert list(map(read_count, texts)) == [1, 100, 101, 16, 66, 900]


ROLES = """
report | {CALDER/NORTH CALDER, Ohio}, May 12 (Wire) - A mill shut.
event | The mill shut on May 12 -- for good.
report | Ames {said/told the court/said in a statement late} on Monday.
bound | It was shut {since/until/by/before/until the end of} Monday.
event | It was put off until Monday.
event | It shut between {Monday/the 3 June} and dusk.
bound | Sales {for/from} March were good.
event | Sales for March 2020 were good.
event | It ran from March {to/until/through} harvest.
bound | It was wetter than {in 2004/on Monday/it was on Monday/it had been there on Monday}.
event | More cars than usual came in 2004.
event | A bigger crowd than Ames had hoped for came on Monday.
bound | It was dearer than the same old car in 2004.
bound | It is 9, {up/down} from 6 on Monday.
bound | It is 9, {up/down} from 6 on March 3.
bound | Sales are {up/down} 4% on last month.
event | Sales were up 4% on {Monday/March 3}.
bound | It fell from 90 in 2004.
event | It fell from 90 {on Monday/on March 3/to 70 in 2004}.
bound | It was the worst since {Monday's/the 2004} flood.
aside | {The 2004 champion won/Ames recalled Monday's blast/Monday's hero spoke}.
event | {Monday's/"Monday's/But Monday's/Last Monday's/The 2004/A 2004/An April 3} blast killed two.
event | {In Monday's/In the 2004/At Monday's/During Monday's} blast, two died.
event | Monday's huge gas blast killed two.
aside | Monday's blast {is a mystery/has shocked many}.
event | Monday's blast, which is a mystery, killed two.
event | Two {died in/were hurt during} Monday's blast.
aside | They buried Ames, who died in Monday's blast.
aside | Ames (a player in 2004) won.
event | Ames won ({Monday/on Monday}).
event | Ames (a player) won on Monday.
aside | They remember the dead {in 2004/of June 2004/ten years ago}.
event | They held a memorial on Monday.
aside | It will try him over a crash on Monday.
event | Ames won, police were called to a crash on Monday.
aside | They met Ames{, who/ who/ that} won on Monday.
aside | They left {after/before/because/although/until} it shut on Monday.
aside | They left {despite/following} the vote on Monday.
event | They knew that the mill shut on Monday.
event | They waited {until/before} noon on Monday.
aside | They ate before leaving on Monday.
event | They were having lunch on Monday.
aside | Having lunched on Monday he left.
event | They left because of rain on Monday.
event | They {left/were out} when it rained on Monday.
event | They left while it rained on Monday.
aside | They are out when it rained on Monday.
event | Two are {dead/hurt} after a crash on Monday.
event | Two are dead following a crash on Monday.
aside | Two are dead after a crash in 2004.
event | It shut after {9 pm/midnight/noon/dawn/dark} on Monday.
aside | It shut after lunch on Monday.
event | {A man/Police said a man} who fled was caught on Monday.
aside | A man who {fled and hid/said he fled/knew he fled} on Monday is back.
aside | A man who won gold and left on Monday.
aside | A man who knew it shut on Monday.
aside | They met a man who fled was caught on Monday.
aside | Ames is {accused of/charged with/guilty of} stealing on Monday.
aside | Ames pleaded guilty to stealing {it/} in 2004.
aside | Ames is accused of stealing Monday.
event | Ames was {charged with theft/convicted/accused by King} on Monday.
event | A man accused of stealing it was jailed on Monday.
event | Ames, who is 40{,/ ;/ --/ -/ :} won on Monday.
event | {CALDER --/CALDER -} Ames, 40, resigned in 2004.
aside | CALDER {--/-} Built in 1888, it has gone.
aside | {First/Newly/} built in 1888, it has gone.
event | Built in 1888 by hand.
aside | Ames, {the winner/winner of the cup/with the club} in 1998, has retired.
event | Ames, {in 1998/on Monday}, retired.
event | Ames, the mayor, {resigned in 2004, he said/left on Monday}.
aside | They sold the pier, built in 1888.
event | They took the pier, burned on Monday.
aside | The pier, burned on Monday, has gone.
aside | A pier {built in 1888/burned Monday/burned Monday night} has gone.
event | A pier burned Monday according to police.
aside | It {wrecked a pier/was near piers} built in 1888.
event | It wrecked a pier burned on Monday.
event | It wrecked a pier {and sank/and it sank} in 1888.
event | Police said a pier burned in 1888.
event | A pier was built in 1888.
"""


def test_what_a_date_is_the_date_of():
    def read(text):
        return " ".join(named.role for named in named_dates(text, WEDNESDAY))

    assert faults(ROLES, read) == {}


# Each date is followed by its role unless that is "event", by > if it is ahead, and by ? if it is
# doubtful. The year 2025 is left out.
READINGS = """
12> | {It will shut/The fair,} this December.
01 | It shut this January.
05-02? | It shut on the first Friday of the month.
05-02 | It shut on the first Friday of this month.
04-11 | It shut on the second Friday of last month.
05-30> | It will shut on the last Friday of this month.
2026-03-14> | It will shut on 14 March next year.
03-14 | It shut on 14 March this year.
2026-03-14> | It is due on 14 Mar 26
1927-03-14 | It was on 14 Mar 27
2026-05-14> | It will shut on Thursday 14 May.
2024-05-13 | It shut on Monday 13 May.
05-20> | It will shut next week on Tuesday.
05-13 | The mill, Tuesday.
05-12? | The mill, Monday.
05-17>?aside | The mill, Saturday's star.
05-11?aside | The mill, Sunday's star.
05-15> | It was due on Thursday.
05-16> | It will shut two days from now.
2022-11-14 05-14aside | It shut two years and a half ago today.
2000 | It shut two and a half decades ago.
1825 | It shut two centuries ago.
2020 | It shut half a decade ago.
2024 | It shut half a year ago.
2023 | It shut two years ago.
03 | It shut two months ago.
2015-05-17 05-10aside | It shut ten years ago on Saturday.
2015-05-11 05-11aside | It shut ten years ago Sunday.
2015 05-12 | It shut ten years ago and burned on Monday.
2024-09-03 2024-09-03aside | It shut last year on September 3.
2024 03 | It shut last year and burned in March.
05-09 05-12bound | It ran {from Friday to/Friday-/on Friday and/Friday through} Monday.
05-16> 05-19>bound | It will run from Friday to Monday.
2016-06-03 2017-06-07bound | It ran from June 3, 2016 to June 7, 2017.
2024-06-03 2017-06-07bound | It ran from June 3 last year to June 7, 2017.
2016-11 2017-02bound | It ran from November to February 2017.
05-12bound 05-16> | It was postponed from Monday to Friday.
05-12aside 05-13 | The crash on Monday was cleared Tuesday.
05-11 05-12bound | It shut {on the eve of/the night before/a day before} Monday's fire.
05-13 05-12bound | It shut the morning after Monday's fire.
04-28 05-12bound | It shut {a fortnight/two weeks} before Monday's fire.
05-05aside 05-12bound | It shut the week before Monday's fire.
04-28aside 05-12bound | It shut the fortnight before Monday's fire.
05-09aside 05-12bound | It shut {about/nearly} three days before Monday's fire.
05-21> 05-14>bound | It opens a week from today.
05-14 05-13bound | It shut a day after yesterday's vote.
05-20> 05-14>bound | It {will/would} open a day before Wednesday's vote.
05-13? 05-14bound | A parade a day before Wednesday's fair.
03-01 03-03bound | It shut two days before the March 3 vote.
03bound | It shut two days before March.
"""


def test_each_date_of_a_sentence():
    def shown(named):
        flags = (">" if named.is_ahead else "") + ("?" if named.is_doubtful else "")
        return named.period.iso.removeprefix("2025-") + flags + named.role.replace("event", "")

    assert faults(READINGS, lambda text: " ".join(map(shown, named_dates(text, WEDNESDAY)))) == {}


def test_the_start_of_a_span_keeps_its_own_weekday_and_month():
    def parts(sentence, published):
        return [(each.weekday, each.month) for each in named_dates(sentence, published)]

    for published in (WEDNESDAY, None):
        assert parts("It ran from Friday to Monday.", published) == [(4, None), (0, None)]
        assert parts("It ran from March to June 2017.", published) == [(None, 3), (None, 6)]


@pytest.mark.parametrize(
    ("sentence", "is_ahead"),
    [
        ("It was due on Friday.", True),
        ("The mill, next Friday.", True),
        ("The mill, tomorrow.", True),
        ("It shut on Friday.", False),
    ],
)
def test_with_no_day_of_writing_the_words_say_what_is_ahead(sentence, is_ahead):
    assert [(each.period, each.is_ahead) for each in named_dates(sentence)] == [(None, is_ahead)]


def test_a_date_that_does_not_exist_spoils_no_other():
    found = named_dates("It opened on 30 February 2020 and shut in 2021.")
    assert [named.period.iso for named in found] == ["2021"]


def test_on_the_first_of_a_month_earlier_this_month_is_that_day():
    first = datetime.date(2025, 5, 1)
    assert named_dates("It shut earlier this month.", first)[0].period == Period(first, first)


@pytest.mark.parametrize(
    ("one", "other", "slack", "differ"),
    [
        ("on Monday", "on Wednesday", 1, True),
        ("on Monday", "on Wednesday", 2, False),
        ("on Sunday", "on Tuesday", 1, True),
        ("on Sunday", "on Tuesday", 2, False),
        ("on Monday", "on Monday", 0, False),
        ("on Monday", "in June", 0, False),
        ("in June", "on June 3", 0, False),
    ],
)
def test_undated_articles_differ_by_weekdays_and_months(one, other, slack, differ):
    first, second = (named_dates(f"It sank {when}.") for when in (one, other))
    assert clearly_differ(first, second, slack) is clearly_differ(second, first, slack) is differ
