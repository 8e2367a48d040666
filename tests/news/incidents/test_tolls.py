"""The tolls and place of one report, by the bundled judge. It was not fitted to these sentences."""

import pytest

from eventlib.documents import Article
from eventlib.news.incidents.people import in_figures
from eventlib.news.incidents.reports import read_report


def read(text):
    sentences = tuple(text.split(" | "))
    return read_report(Article("a", sentences), range(len(sentences)))


def counts(text):
    report = read(text)
    return report.killed, report.injured


@pytest.mark.parametrize(
    ("text", "killed", "injured"),
    [
        ("A car bomb killed at least seventeen people and wounded 40 in Basra.", 17, 40),
        ("Twenty-three worshippers were killed and more than 1,200 others hurt.", 23, 1200),
        ("AT LEAST TWO HUNDRED AND FIVE PASSENGERS DIED IN THE WRECK.", 205, None),
        ("The crash left a dozen miners dead and two injured.", 12, 2),
        ("Blast Kills 3, Injures 9 at Market", 3, 9),
        ("2 dead, 5 hurt in bus crash", 2, 5),
        ("Gunmen shot dead four policemen at a checkpoint.", 4, None),
        ("Gunmen shot four policemen dead at a checkpoint.", 4, None),
        ("The fire claimed the lives of six residents.", 6, None),
        ("Police found the bodies of five men on Tuesday.", 5, None),
        ("Between 12 and 17 people were killed.", 17, None),
        # People who are listed, not counted.
        ("A man and his two sons were killed when their van overturned.", 3, None),
        ("The shell killed a woman, her daughter and three neighbours.", 5, None),
        ("A family of four died in the fire.", 4, None),
        ("Roofer dies after fall", 1, None),
        ("Family of four dies in crash", 4, None),
        ("Police said Ada Okoro, 31, Ben Tiller, 40, and Kim Roe, 22, died in the crash.", 3, None),
        ("Two people died when a man killed himself.", 2, None),
        ("A couple died in the blaze.", 2, None),
        ("Mother, son killed in crash", 2, None),
        ("Two soldiers were killed and three civilians were killed in the raid.", 5, None),
        ("The bomb killed two soldiers and three civilians were wounded.", 2, 3),
        ("Nine people, including two children, were killed.", 9, None),
        ("The bomb killed nine people, including two children.", 9, None),
        ("Two men, a driver and a guard, were killed in the raid.", 2, None),
        ("Police said Ada Okoro, 31, and Ben Tiller, 40, died in the crash.", 2, None),
        ("The gunman killed his wife, Ada Okoro, and her mother.", 2, None),
        ("One man was killed and another was wounded.", 1, 1),
        ("The mayor was killed in an ambush in which two guards were also killed.", 3, None),
        ("She was one of the four nurses killed in the crash.", 4, None),
        # The shot are the dead and the injured together.
        ("Four people were shot, one fatally, outside a bar.", 1, 3),
        ("Five People Shot At House Party", None, 5),
        ("Gunmen shot at police from a car.", None, None),
        ("A man was shot in the chest. | He died at the hospital.", 1, None),
        ("A man was killed in the crash. | A second man is in stable condition.", 1, 1),
        ("A man was killed in the crash. | He was taken to a hospital.", 1, None),
        ("Three people were taken to hospital after the fire.", None, 3),
        ("Police are investigating a triple homicide.", 3, None),
        ("A man has been charged with attempted murder over a fight.", None, None),
        # An attacker's death counts where the report adds it.
        ("A man killed three people before killing himself.", 4, None),
        ("A man killed two guards. | He killed two guards before he was shot dead.", 3, None),
        ("A boy accidentally shot and killed himself.", 1, None),
        ("Two people died when a man killed himself and his wife.", 2, None),
        ("A woman was killed in a murder-suicide.", 2, None),
        # The latest toll stands.
        ("The blast killed 12 people. | Twelve died. | The toll rose to 17 on Friday.", 17, None),
        ("The death toll from Monday's bombing has risen from 12 to 17.", 17, None),
        ("Two more died, bringing the number of dead to nine.", 9, None),
        ("The number of injured rose to 44.", None, 44),
        ("The attack left a toll of two people wounded.", None, 2),
        ("A third victim has died after the crash.", 3, None),
        # Nought is said, and unknown is not.
        ("A mortar hit the school, but nobody was hurt.", 0, 0),
        ("No one was killed or injured.", 0, 0),
        ("There were no casualties.", 0, 0),
        ("No injuries were reported.", None, 0),
        ("No one was killed, but six people were hurt.", 0, 6),
        ("One man was killed. | No one else was hurt.", 1, 0),
        ("A bomb went off near the ministry.", None, None),
        ("Dozens of people were killed and many were wounded.", None, None),
        ("The flood killed 300 cows.", None, None),
        # Numbers that count nobody.
        ("A 34-year-old man was killed with a .45 pistol at 2 a.m. on May 9.", 1, None),
        ("Man, 21, killed by 9mm round", 1, None),
        ("A father of five was shot dead.", 1, None),
        ("Two boys, ages 9 and 12, were injured.", None, 2),
        ("A woman was shot 7 times and died 3 days later.", 1, None),
        ("The 2006 bombing killed a judge.", 1, None),
        ("BOGOTA, 18 AUG 89 (WIRE) -- A SENATOR DIED TONIGHT.", 1, None),
        # Other incidents' numbers.
        ("A bomb killed a soldier. | Some 2,400 troops have died since the war began.", 1, None),
        ("A bomb killed a soldier. | The death toll in the war has reached 2,400.", 1, None),
        ("A bomb killed a soldier. | Ten years of violence have killed 70,000 people.", 1, None),
        ("A man was killed. | So far this year 44 people have been killed in the city.", 1, None),
        ("In 2012 a blast killed nine people.", 9, None),
        ("The ferry sank during a storm, killing 240 people.", 240, None),
    ],
)
def test_tolls(text, killed, injured):
    assert counts(text) == (killed, injured)


def test_every_number_in_words_is_read():
    units = "one two three four five six seven eight nine".split()  # noqa: SIM905
    tens = "twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905
    for ten, ten_word in enumerate(tens, 2):
        for unit, word in enumerate(units, 1):
            assert in_figures(f"{ten_word}-{word}") == str(10 * ten + unit)
            assert in_figures(f"{word} hundred and {ten_word}") == str(100 * unit + 10 * ten)
    assert in_figures("two thousand five hundred or two dozen") == "2500 or 24"


@pytest.mark.parametrize(
    ("text", "name", "origin"),
    [
        ("BAGHDAD (Wire) - A bomb killed four in the southern city of Basra.", "Basra", "text"),
        ("BAGHDAD (Wire) - A bomb killed four at a market.", "Baghdad", "dateline"),
        ("TULSA, Okla. -- A man was shot. | Tulsa police have no suspect.", "Tulsa", "text"),
        ("LIMA, 3 FEB 89 (WIRE) -- A MAYOR WAS KILLED IN THE TOWN OF QUORA.", "Quora", "text"),
        ("A bus crashed in Tikrit, 90 miles north of Baghdad.", "Tikrit", "text"),
        ("A man died in Quarlow, Ohio, and was taken to a hospital in Dayton.", "Quarlow", "text"),
        ("Ada Okoro, of Dayton, was killed in Toledo.", "Toledo", "text"),
        ("Two were shot in the Austin neighborhood, Chicago police said.", "Chicago", "text"),
        ("Man Shot In St. Louis", "St. Louis", "text"),
        ("Two die in Mosul blast - Channel 9 Denver, Colorado", "Mosul", "text"),
        ("A bus overturned in Dar es Salaam, killing six.", "Dar es Salaam", "text"),
        ("A cyclist was killed in King's Lynn on Monday.", "King's Lynn", "text"),
        ("A hunter was shot in Pellow County on Friday.", "Pellow County", "text"),
    ],
)
def test_places(text, name, origin):
    report = read(text)
    assert (report.place, report.place_from) == (name, origin)


@pytest.mark.parametrize(
    "text",
    [
        "A bomb killed four in Iraq.",
        "Two were shot in March on Lincoln Avenue.",
        "Police said Ada Jackson was shot at home.",
        "UPDATE: A man was shot.",
        "Two officers were killed at the Police Station.",
        "The attack killed four, President Obama said.",
    ],
)
def test_no_place_is_made_up(text):
    assert read(text).place is None
