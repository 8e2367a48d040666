from datetime import date

import pytest

from eventlib.news.incidents.figures import Mention, differing_tolls

DAY = date(2024, 3, 5)
BOMB = "A bomb killed {} people in Lorn on Monday.".format


def of_one_day(*texts):
    return differing_tolls([Mention(text, DAY, str(source)) for source, text in enumerate(texts)])


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        ([BOMB("four"), BOMB(6)], ["4 or 6 killed"]),
        ([BOMB(9), BOMB(4), BOMB(6)], ["4 to 9 killed"]),
        ([BOMB(4), "The blast killed six people, police said on Tuesday."], ["4 or 6 killed"]),
        (
            ["Two people died and 30 were injured.", "Two people died and 34 were injured."],
            ["30 or 34 injured"],
        ),
    ],
)
def test_tolls_of_the_same_thing_differ(texts, expected):
    assert of_one_day(*texts) == of_one_day(*texts[::-1]) == expected


@pytest.mark.parametrize(
    "texts",
    [
        [BOMB("four"), BOMB(4)],
        [BOMB(4), "A bomb killed 6 people in Lorn on Friday."],
        [BOMB(4), "A bomb killed 6 people in Keld on Monday."],
        [BOMB(4), "A bomb killed two soldiers in Lorn on Monday."],
        [BOMB(23), BOMB("more than 20")],
        ["The fever has killed 45 people in Peru.", "The fever has killed 3 people outside Peru."],
        ["Six people were shot at a party.", "Three people were killed at a party."],
        ["The flood wrecked 40 homes.", "The flood wrecked 45 homes."],
    ],
)
def test_tolls_of_different_things_are_not_compared(texts):
    assert of_one_day(*texts) == []


def test_a_toll_that_rises_or_has_one_source_is_no_difference():
    assert not differing_tolls(
        [Mention(BOMB(4), DAY, "a"), Mention(BOMB(6), date(2024, 3, 6), "b")]
    )
    assert not differing_tolls([Mention(BOMB(4), DAY, "a"), Mention(BOMB(6), DAY, "a")])
