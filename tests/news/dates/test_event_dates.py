"""The date of what a sentence mainly tells. All sentences are model-written."""

import datetime

import pytest

from eventlib.news.dates import NamedDate, Period, event_date, named_dates

WEDNESDAY = datetime.date(2025, 5, 14)

# A line is the date, or "-" for none, and a sentence written on Wednesday 14 May 2025.
CASES = """
2025-05-12 A crane toppled at the docks on Monday.
2025-05-14 The ferry ran aground Wednesday.
2025-05-07 The ferry ran aground last Wednesday.
2025-05-09 Police are investigating a shooting Friday night on Alder Street.
2025-05-10 A man was shot in Dunmere Saturday.
2025-05-12 On Monday Ames resigned.
2025-05-12 Police Monday arrested the driver.
2025-05-12 Police said Monday that the driver had fled.
2025-05-10 Police said on Monday that the driver fled on Saturday.
2025-05-12 A man who fled the scene was arrested on Monday.
2025-05-12 Two people died when a bus overturned on Monday.
2025-05-12 A man is dead after a shooting Monday night.
2025-05-12 The shooting happened just before 2 a.m. Monday.
2025-05-12 Ames, 40, died on Monday.
2025-03-03 Ames, the mayor, resigned on March 3.
2025-05-12 Monday's blast killed four miners.
2025-05-12 Four miners died in Monday's blast.
2025-05-12 The council vote on Monday was close.
2025-05-12 He failed to appear in court on Monday.
2025-05-12 The pilot was forced to land on Monday.
2025-05-12 The van was set on fire on Monday.
2025-05-12 Shares fell from 90 to 70 on Monday.
2025-05-12 A roofer fell from a ladder on Monday.
2025-05-12 Ames stepped down from the board on Monday.
2019 Ames stepped down from the board in 2019.
2025-05-12 Crews pulled survivors from 12 houses on Monday.
2025-05-12 The train arrived later than expected on Monday.
2025-05-10 A walker fell while crossing the ridge on Saturday.
2025-07 The vaccine could be ready as early as July.
2025-05-12 DUNMERE, Ohio (WXY) – On Monday, police raided the club.
2025-05-12 The suspect in the shootings last month was charged Monday.
2025-05-12 A rail strike on Monday, the third of its kind, shut the port.
2025-05-18 Voters head to the polls on Sunday, angered by prices.
1950 Engineers built a dam above the valley in 1950.
1950 Floods drowned half the herd in 1950.
2025-05-12 More than 200 people fled their homes on Monday.
2025-05-13 The firm agreed to buy its rival on Tuesday.
2025-05-06 It shut on Tuesday of last week.
2025-05-06 It shut last week on Tuesday.
2025-05-13 It shut last night.
2025-05-12 It shut the day before yesterday.
2025-05-12 It burned down the night before last.
2025-05-16 It will shut the day after tomorrow.
2025-05-19 The inquiry will visit the damaged plant on Monday.
2025-05-19 A judge will sentence a man convicted of fraud on Monday.
2025-05-19 On Monday, Ames, who was arrested in March, will appear in court.
2025-05-19 Ames is expected to be released on Monday.
2025-05-19 Ames was scheduled to appear in court Monday.
2025-05-19 Ames said she would resign on Monday.
2025-05-21 The board meets next Wednesday.
2025-05-18 Voters head to the polls on Sunday.
2025-05-17 Dunmere host Calder on Saturday.
2025-05-16 The offer expires on Friday.
2025-05-16 The funeral is on Friday.
2025-05-16 The new fares take effect on Friday, officials said.
2025-05-16 The minister is flying to the island on Friday.
2025-05-19 Schools across the flooded valley reopen on Monday.
2025-05-19 The ban comes into force on Monday.
2025-05-16 The jury was sent home and returns on Friday.
2025-05-16 The two sides broke up and promised to resume talks on Friday.
2025-05-19 The judge told the jurors to come back on Monday.
2025-05-19 Drivers voted to strike on Monday.
2025-09-02 Ames stands trial on September 2.
2025-08-01 The law takes effect on 1 August.
2025-10-06 Her next hearing is October 6.
2025-07-21 Ames pleaded guilty and faces sentencing on July 21.
2025-06-30 Ames was released on bail to appear before magistrates on 30 June.
2025-06-30 Ames was remanded in custody until 30 June.
2025-07-01 The firm agreed to raise wages on July 1.
2025-09-08 A trial date was set for September 8.
2026-01-12 The pool has shut and reopens on January 12.
2025-03-01 The pool was due to open on March 1.
2025-05-20 The vote has been put off until Tuesday.
2025-05-20 Organisers pushed the race back to Tuesday.
2025-05-16 The match was postponed from Monday to Friday.
2025-05-16 Monday's match was postponed until Friday.
2025-11 The launch was delayed until November.
2025-05-12 The judge on Monday adjourned the case until July 7.
2024-12-29 The lorry crashed on December 29.
2024-11 The mill shut in November.
2024-06 The mill shut last June.
2024-05 The mill shut last May.
2025-05 The mill shut in May.
2026-05 The mill will shut next May.
2024-03-14 The mill shut on 14 March last year.
2026-03 The mill will shut in March of next year.
2024-12-24 The mill burned on Christmas Eve.
2025-05-15 A quake struck the islands early on Thursday.
2025-05-15 Markets in Asia fell on Thursday.
2025-05-15 The rocket lifted off at 9 a.m. Thursday local time.
2017-06-03 The siege lasted from June 3 to June 7, 2017.
2017-06-03 The fair was held June 3-7, 2017.
2017-06-03 The fair was held between 3 and 7 June 2017.
2017-12-28 The strike ran from December 28 to January 3, 2018.
2019-03 The dig ran from March to August 2019.
2003 Ames led the party from 2003 to 2007.
2025-06-09 The festival runs from 9 to 13 June.
2025-05-09 The strike lasted from Friday to Monday.
2025-04-25 The market shut on the last Friday of April.
2025-10-06 The term will begin on the first Monday in October.
2019-11-28 They met on the fourth Thursday of November 2019.
2025-06-10 The council meets on the second Tuesday of next month.
2000 The mine flooded twenty-five years ago.
1983 The mine flooded forty two years ago.
2008 The mine flooded seventeen years ago.
1945 The mine flooded eighty years ago.
1875 The mine flooded 150 years ago.
1905 The mine flooded a hundred and twenty years ago.
2005 The mine flooded two decades ago.
1975 The mine flooded half a century ago.
2022 The mine flooded two and a half years ago.
2023-11 The mine flooded eighteen months ago.
2025-04-23 The mine flooded twenty-one days ago.
2024-05-14 The mine flooded a year ago today.
2025-05-06 The mine flooded a week ago yesterday.
2015-05-16 The mine flooded ten years ago on Friday.
1975-05 The mine flooded 50 years ago this month.
2025-05-10 Ames withdrew two days before Monday's ballot.
2025-05-13 Ames withdrew two days before Thursday's ballot.
2025-05-13 Ames resigned a day after Monday's vote.
2025-05-28 The polls will open two weeks from today.
2025-05-23 The polls will open a week on Friday.
2004 The 2004 flood killed 90 people.
1953 The flood of 1953 killed 90 people.
2004 In 2004 police raided the club.
1998 The club opened in the summer of 1998.
2025-05-12 Founded in 1921, the mill shut on Monday.
2025-05-11 Crowds marked the anniversary of the 1982 siege on Sunday.
2025-05-10 Calder Wednesday beat Dunmere on Saturday.
2025-05-10 Dunmere beat Calder Wednesday on Saturday.
2025-02-07 A BOMB EXPLODED ON 7 FEB NEAR THE EMBASSY.
2025-05-13 LIMA, 14 MAY 25 (EFE) -- [TEXT] A BOMB EXPLODED YESTERDAY.
1989-03-14 LIMA, 14 MAR 89 (EFE) -- [TEXT] A BOMB HAS EXPLODED.
2010-04-20 The rig sank on April 20 , 2010 , off the coast .
2025-05-12 Monday 's blast killed four miners .
- The mine flooded nearly twenty years ago.
- The mine flooded a few years ago.
- Ames withdrew weeks before the June 3 vote.
- Ames resigned three months after the March 2 vote.
- Prosecutors will charge a driver over the December 29 crash.
- A man will appear in court over a stabbing on Saturday.
- Victims of Monday's blast have been named.
- It is the driest spring since 1976.
- The river is at its highest since the flood of March 1947.
- The road has been shut since Monday.
- The road will stay shut until Friday.
- The town has 90 shops, down from 140 in 2010.
- The town has 90 shops, compared with 1,400 in 2010.
- Rents are a third higher than they were in 2019.
- Rents are higher than five years ago.
- Rents have doubled from 400 euros in 2012.
- The index stands at 90, down from 94 on Monday.
- The herd has grown to 300 from just twelve in 1995.
- Sales are up 4% on last year.
- Fares cost three times as much as in 1999.
- The crowd beat the record set in 1987.
- Turnout was 61%, against 70% in 2021.
- Built in 1888, the pier has been sold.
- Born in Calder on June 2, 1950, Ames now leads the party.
- The pier, built in 1888, has been sold.
- The pier, which opened on 4 July 1888, has been sold.
- A pier built in 1888 has collapsed.
- The storm wrecked a pier built in 1888.
- Ames, the champion in 1998, has retired.
- Ames (born 3 May 1950) has retired.
- Having joined the firm in 2004, Ames is now its chief.
- The 2019 champion has retired.
- A 1998 hatchback hit the wall.
- The town is marking the anniversary of the blast on September 15, 2014.
- The town marks 50 years since the dam burst in 1975.
- Ames is accused of stealing the van on March 3.
- The army sent 1900 soldiers north.
- A crowd of 2000 gathered outside.
- Inspectors found mould in 1800 flats.
- Inspectors found mould in 1900 rural schools.
- The 2000 residents were moved out.
- She won by 1950 votes.
- A 2000-strong crowd met the train.
- The train left at 1945 hours.
- The prize was given by June, who runs the club.
- A letter from April arrived.
- The coach praised August Lindqvist.
- Voters have lost faith in May's plan.
- The father of April was there.
- Calder Wednesday have signed a goalkeeper.
- Dunmere beat Calder Wednesday 2-0.
- The ferry docked at Friday Harbor.
- The Monday Club elected a chairman.
- Shops expect crowds on Cyber Monday.
- The market is held every Saturday.
- He left the following Monday.
- She sang "Yesterday" at the wake.
- He told the Today programme that he was sorry.
- A bus crashed on 9 July Avenue.
- The May 4 Movement inspired the students.
- The September 11 attacks changed air travel.
- The factory is in 6th of October City.
- The January 6 committee published its report.
- The choir sings on Saturday.
- The firm agreed to buy its rival on Friday.
2025-05-19 The strike ballot has been delayed until next Monday.
2025-06-03 Officials deferred a decision on the quarry until June 3.
2025-05-16 The launch slipped to Friday because of high winds.
2025-05-17 The concert was rescheduled for Saturday after the singer fell ill.
2025-05-19 Classes at the flooded school were suspended until Monday.
2025-08-12 The council extended the deadline for bids until August 12.
2025-07-09 The inquest was opened and adjourned to July 9.
2025-09-15 The disgraced surgeon goes on trial on September 15.
2025-06-20 The museum's new wing welcomes its first visitors on June 20.
2025-10-31 Her contract runs out on October 31.
2025-07-04 The film hits cinemas on July 4.
2025-11-02 Residents of the island vote on independence on November 2.
2025-08-18 The accused men next appear in court on August 18.
2025-06-09 Applications close on June 9.
2025-05-17 The cycling tour sets off from Calder on Saturday.
2025-05-16 Parliament breaks for the summer on Friday.
2025-05-18 The clocks change on Sunday.
2025-05-19 Nurses at three hospitals walk out on Monday.
2025-05-19 The new timetable applies from Monday.
2025-05-17 The champion defends her title on Saturday.
2025-05-16 The painting goes under the hammer on Friday.
2025-05-16 The president addresses the nation on Friday.
2025-07-14 The judge denied bail and set the trial for July 14.
2025-06-27 He was convicted of fraud and will be sentenced on June 27.
2025-06-27 She admitted the theft and was told she would be sentenced on June 27.
2025-06-02 The union rejected the offer and called a strike for June 2.
2025-05-19 Talks broke down, but the two sides arranged to reconvene on Monday.
- The court gave the company until June 16 to respond.
2025-05-16 Rescuers called off the search and said it would resume on Friday.
2025-08-04 The owner was charged and summoned to appear on August 4.
2025-06-10 The mayor announced that the bridge closes on June 10.
2025-05-19 The jury failed to reach a verdict and was asked to continue deliberating on Monday.
2025-06-12 Ames was freed on bail pending a hearing on June 12.
2025-05-15 A typhoon made landfall in the eastern province before dawn on Thursday.
2025-05-15 The polls opened in Auckland on Thursday, where it is already morning.
2025-05-15 A volcano erupted on the island shortly after midnight on Thursday.
2025-05-15 The central bank in Wellington cut rates on Thursday.
2025-05-15 Rescuers reached the wreck on Thursday, hours after it sank.
2025-05-15 A ferry capsized off the coast on Thursday afternoon, and divers are still searching.
2017-03-06 The miners were trapped between March 6 and March 9, 2017.
2016-08-12 The games took place from 12 August until 20 August 2016.
2025-04-09 The congress met on April 9-13.
2025-04-09 The congress met from April 9 to 13.
2018-01-30 The blockade lasted from 30 January to 2 February 2018.
2014-06-03 The talks ran June 3 through 7, 2014.
2024-12-30 The storm raged from December 30 to January 2.
- The award went to April and her brother.
- The case was handled by June Okafor.
- Detectives interviewed March about the missing funds.
- The bill was opposed by May and two other councillors.
- A statement from August said the club was solvent.
- Police spoke to the mother of June, a pupil at the school.
- The band Happy Monday released a new single.
- Singer Tuesday Marlow cancelled her tour.
- The Friday Group of investors bought the mill.
- A columnist for the Mail on Sunday broke the story.
- The Saturday Review praised the novel.
- Fans of Harlby Wednesday invaded the pitch.
- The striker signed for Harlby Wednesday.
- The charity Giving Tuesday raised record sums.
- Protesters blocked the 25 April Bridge.
- The March 23 Movement seized the town.
- A fire broke out at the July 4 Hotel.
- The team trains at the 5 July Stadium.
- The 17 November group claimed the attack.
- The 7/7 inquest heard from survivors.
- The festival is run by the First of May Society.
- Students marched down Avenida 9 de Julio and 25 May Square.
- The firm cut 1750 jobs.
- Floods forced the evacuation of 2000 villagers.
- The ship carried a cargo of 1900 cars.
- The climbers turned back at 1950 metres.
- The town has a population of 1850.
- The bill came to 2020 euros.
- The death toll rose to 1900.
- The workforce shrank from 2000 to 1800.
- The army increased its force by 2000.
- The outbreak led to the death of 1700.
- Only one in 2000 children has the disease.
- Rescuers took in 1800 stranded passengers.
- Unemployment stands at 4%, half its level in 2013.
- The port handles 900 ships a year, against 300 in 1990.
- The school has 400 pupils, double the number it had in 2012.
- Exports are 20 per cent below their 2019 peak.
- There are now nine banks, whereas there were 30 in 1995.
- The lake is two metres lower than in March 2020.
- Just 12 farms remain, from 80 in 1970.
- The city recorded 40 murders, fewer than the 55 recorded in 2019.
- The herd numbers 500, a rise from 120 a decade ago.
- Prices are now back at the level of 2008.
- First opened in 1932, the lido is to be demolished.
- A fixture of the high street since 1905, the shop has closed.
- The firm, which was set up in 1987 by two brothers, has collapsed.
- Elected in May 2019, the mayor has now resigned.
- Ames, whose father founded the firm in 1950, has sold it.
- The ship, launched on 3 June 1962, has been scrapped.
- After winning the title in 2016, the club has fallen on hard times.
- The actor, best known for a role he played in 1994, has died.
- The theatre, which dates from 1890, has burned down.
- Ames, a judge from 1990 to 2005, has died.
- The author who won the prize in 1998 has died.
- Survivors are commemorating the 1995 earthquake with a vigil.
- The city is preparing for the centenary of the fire of 1925.
- A service marked 30 years since the ferry sank on 6 March 1995.
2025-05-13 Mourners laid wreaths yesterday, 20 years after the 2005 bombing.
2025-05-14 Today marks ten years since the flood of May 14, 2015.
2005-05-14 Twenty years ago today, the dam gave way.
2025-04-30 The talks collapsed two weeks ago today.
2025-05-11 The coach was sacked three days after Thursday's defeat.
2025-05-12 The minister quit on the eve of Tuesday's debate.
2025-05-12 The witness vanished the night before Tuesday's hearing.
2025-05-06 The permit was issued a week before Tuesday's collapse.
2025-05-16 Results will be published two days after today's vote.
2025-03-08 The fair was held on the second Saturday in March.
2025-09-07 The regatta takes place on the first Sunday of September.
2025-04-27 The shop shut on the final Sunday of last month.
1990 The bell was stolen thirty-five years ago.
1925 The bell was cast one hundred years ago.
2012 Thirteen years ago, the couple bought the farm.
2025-05-02 The couple vanished twelve days ago.
2025-05-09 Police arrested him late last Friday.
2024-11 The firm was sold last November.
2024-03 The firm was sold in March last year.
2024-09 Last year in September the firm was sold.
2024-03-14 On March 14 last year, the firm was sold.
"""


def date_of(sentence, published=WEDNESDAY):
    named = event_date(named_dates(sentence, published))
    return (named and named.period and named.period.iso) or "-"


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_a_sentence_gets_the_date_of_its_event_or_none(case):
    expected, sentence = case.split(" ", 1)
    assert date_of(sentence) == expected


def read(sentence, published=WEDNESDAY):
    (named,) = named_dates(sentence, published)
    return named


def day(offset):
    return WEDNESDAY + datetime.timedelta(offset)


@pytest.mark.parametrize(
    ("sentence", "latest"),
    [
        ("The mill shut on {}.", 1),
        ("The owner tried to sell the mill on {}.", 60),
        ("The mill, {}.", 150),
        ("The owner agreed to sell the mill on {}.", 182),
        ("The mill was due to shut on {}.", 275),
        ("The mill will shut on {}.", 351),
    ],
)
def test_the_verb_says_how_far_ahead_a_date_with_no_year_may_lie(sentence, latest):
    for offset, expected in ((latest, latest), (latest + 1, latest + 1 - 365)):
        named = read(sentence.format(f"{day(offset).day} {day(offset):%B}"))
        assert named.period == Period(day(expected), day(expected))


@pytest.mark.parametrize(
    ("sentence", "offset", "is_doubtful"),
    [
        ("The mill, {}.", 120, False),
        ("The mill, {}.", 121, True),
        ("The mill, {}.", -120, False),
        ("The mill, {}.", -121, True),
        ("The mill shut on {}.", -300, False),
        ("The owner tried to sell the mill on {}.", 1, False),
        ("The owner tried to sell the mill on {}.", 2, True),
        ("The mill will shut on {}.", 0, False),
        ("The mill will shut on {}.", -1, True),
        ("The mill will shut on {}.", 305, False),
        ("The mill will shut on {}.", 306, True),
    ],
)
def test_a_date_that_goes_against_its_verb_or_has_none_is_doubtful(sentence, offset, is_doubtful):
    named = read(sentence.format(f"{day(offset).day} {day(offset):%B}"))
    assert (named.period.first, named.is_doubtful) == (day(offset), is_doubtful)


@pytest.mark.parametrize(
    ("sentence", "first", "last"),
    [
        ("It shut last week.", -9, -3),
        ("It will shut next week.", 5, 11),
        ("It shut earlier this week.", -2, -1),
        ("It shut earlier this month.", -13, -1),
        ("It will shut later this week.", 0, 4),
        ("It shut a day ago.", -1, -1),
        ("It shut a week ago.", -9, -3),
        ("It shut a fortnight ago.", -16, -10),
        ("It shut a month ago.", -43, -14),
        ("It shut about ten days ago.", -11, -9),
        ("It shut about thirty days ago.", -33, -27),
        ("It will shut three days from now.", 3, 3),
        ("It will shut on Wednesday.", 0, 0),
        ("It will shut on Tuesday.", 6, 6),
        ("It will shut on Monday next week.", 5, 5),
        ("It shut on Monday this week.", -2, -2),
        ("It shut last Thursday.", -6, -6),
        ("It has been shut since Thursday.", -6, -6),
        ("It will shut this May.", -13, 17),
        ("It will shut in May.", -13, 17),
        ("It will shut on May 14.", 0, 0),
        ("It will shut next May 14.", 365, 365),
        ("It shut last May 14.", -365, -365),
        ("It shut on Friday 20 June.", 37, 37),
        ("It will shut on Thursday 20 June.", -328, -328),
    ],
)
def test_the_days_of_a_period_are_exact(sentence, first, last):
    assert read(sentence).period == Period(day(first), day(last))


@pytest.mark.parametrize(
    ("sentence", "published", "is_ahead", "is_long_ago"),
    [
        ("It will shut on Thursday.", WEDNESDAY, True, False),
        ("It shut early on Thursday.", WEDNESDAY, False, False),
        ("It shuts tomorrow.", WEDNESDAY, True, False),
        ("It will shut on Wednesday.", WEDNESDAY, True, False),
        ("It shut on Wednesday.", WEDNESDAY, False, False),
        ("It will shut in 2030.", None, True, False),
        ("It shut in 2004.", None, False, True),
        ("It shut last year.", None, False, True),
        ("It shut two weeks ago.", None, False, True),
        ("It shut two days ago.", None, False, False),
        ("It shut nearly twenty years ago.", WEDNESDAY, False, True),
    ],
)
def test_a_date_says_whether_it_is_ahead_or_long_ago(sentence, published, is_ahead, is_long_ago):
    named = read(sentence, published)
    assert (named.is_ahead, named.is_long_ago) == (is_ahead, is_long_ago)


def test_tomorrows_weekday_with_a_past_verb_needs_a_sign_to_be_sure():
    assert read("It shut on Thursday.") == NamedDate(
        Period(day(1), day(1)), "event", weekday=3, is_doubtful=True
    )


def test_the_29th_of_february_is_in_a_leap_year_or_nowhere():
    assert date_of("It shut on February 29.") == "2024-02-29"
    assert named_dates("It shut on February 29.", datetime.date(2022, 6, 1)) == []


@pytest.mark.parametrize("published", [None, datetime.date.min, datetime.date.max])
def test_no_sentence_fails_for_want_of_a_usual_day_of_writing(published):
    for case in CASES.strip().splitlines():
        for named in named_dates(case.split(" ", 1)[1], published):
            assert named.period is None or named.period.first <= named.period.last
