"""The date of what a sentence mainly tells. All sentences are model-written."""

import datetime

import pytest

from eventlib.text.dating import event_date, named_dates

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
"""


def date_of(sentence, published=WEDNESDAY):
    named = event_date(named_dates(sentence, published))
    return (named and named.period and named.period.iso) or "-"


@pytest.mark.parametrize("case", CASES.strip().splitlines())
def test_a_sentence_gets_the_date_of_its_event_or_none(case):
    expected, sentence = case.split(" ", 1)
    assert date_of(sentence) == expected
