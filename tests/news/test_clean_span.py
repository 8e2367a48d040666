import pytest

from eventlib.news.clean_span import clean, clean_span

PROSE = "The council closed the harbour bridge on Monday."


@pytest.mark.parametrize(
    "header",
    [
        "LORN (Reuters) - ",
        "LORN, March 4 (Reuters) - ",
        "PORT LORN, Maine (AP) — ",
        "LORN -LRB- Reuters -RRB- - ",
        "ST. LORN, Ore. – ",
        "LORN: ",
        "Lorn, Maine (CNN) -- ",
        "(CNN) ",
        "By Ada Okoro, Transport Correspondent ",
        "By Ada Okoro and Ivo Renn LORN (AP) - ",
        "Ada Okoro | 16:45 UK time, Monday, 4 March 2024 ",
        "Updated 4.22pm ",
        "March 4, 2024 at 5:28 pm | ",
        "(Update 10:15 p.m. in Lorn, 3:15 p.m. ET) -- ",
        "Photograph: Ivo Renn/AP ",
        "Cracks found in bridge ",
        "* Cracks found * Drivers warned LORN, March 4 (Reuters) - ",
    ],
)
def test_what_runs_into_a_sentence_is_cut(header):
    assert clean_span(header + PROSE) == (len(header), len(header + PROSE))


@pytest.mark.parametrize(
    "sentence",
    [
        PROSE,
        "By Monday The Herald had printed the council's letter in full.",
        "By Monday morning the council had closed the harbour bridge.",
        "NATO - which has ships at Lorn - did not comment on the closure.",
        "The World Health Organization (WHO) - Geneva's largest employer - did not comment.",
        "Doctors found the hepatitis A virus in two of the town's wells.",
        "The mayor told The Herald that the bridge would stay shut.",
        'She read from "Bridges I have known The long way round" at the fair on Monday.',
        "At 10:36 pm on 4 March 2024, the trawler sent a distress call.",
        "RENN: We closed the harbour bridge on Monday morning.",
        "PHOTO: A crane lifts a girder from the harbour bridge.",
        "LORN (AP) - Bridge shut.",
        "",
    ],
)
def test_a_sentences_own_words_stay(sentence):
    assert clean(sentence) == sentence


def test_a_credit_at_the_end_is_cut():
    assert clean(f"{PROSE} (Reporting by Ada Okoro)") == PROSE
