import random
import textwrap
import unicodedata

import pytest

from eventlib.corpora.sample import sample_articles
from eventlib.text.sentences import sentence_spans


def split(text):
    return [text[start:end] for start, end in sentence_spans(text)]


# A bar marks each boundary, and is taken out of the text that is split.
CASES = {
    "headline": "Dam fails in Orrin\n|Two people died when a dam failed on Monday.",
    "byline": "Dam fails\n|By Ana Reyes and Tom Hale\n|Two died.\n|Photo: the dam\n|It was old.",
    "caption": "Two died.\n\n|The dam at Orrin on Monday\n\n|It was old.",
    "glued headline": "Dam fails in Orrin     |Two people died.",
    "dateline": "ORRIN, Ill. (AP) — Two people died. |More are missing.",
    "dated dateline": "ST. LOUIS, Jan. 5 (Reuters) - Two people died. |More are missing.",
    "capital dateline": "WASHINGTON, D.C. -- Two people died. |More are missing.",
    "titles": "Mr. Hale met Dr. A. J. Reyes and Prof. He. |They spoke.",
    "ranks": "Lt. Col. Ana Reyes and Sgt. Hale were hurt. |Brig. Gen. Okoro was not.",
    "U.S. inside": "The U.S. Army said U.S. troops left. |Nobody was hurt.",
    "U.S. last": "He flew to the U.S. |The others stayed.",
    "a.m.": "It began at 3 a.m. Monday and ended at 4 p.m. |Police came at 5 p.m. on foot.",
    "No. 5": "Gate No. 5 was shut. |He said no. |Nobody left.",
    "decimals": "The quake measured 6.4 and cost $1.5 million. |It came in 2019. |Five died.",
    "plain words": "He fell ill. |Doctors came. |They sat in the sun. |Nobody spoke.",
    "straight quote": 'He said, "It is over." |Nobody agreed. |"Why?" she asked.',
    "curly quote": "He said, “It is over.” |“It is not,” she said. |‘Go.’ |They went.",
    "no space": "Two died.|Rescuers left on Monday.|The dam held.",
    "no space after a quote": "He said “it held.”|The dam fell.",
    "dotted names": "Dr.Web found Trojan.Agent on example.com and in ASP.NET code. |It spread.",
    "capitals": "GEN. OKORO LEFT THE U.S. AT 3 A.M. ON MONDAY. |TWO MEN DIED.|THE DAM HELD.",
    "unlisted initials": "The I.R.S. said so. |1. Pay now. |2. Ask later.",
    "unbreakable spaces": "Dam fails\n|By\xa0Ana\xa0Reyes\n|Gate No.\xa05 fell.\xa0|Two died.",
    "stop words": "It is. |So it was.",
    "wrapped": "Dam fails\n|Two people died when the old dam above the town\nof Orrin failed on "
    "Monday, according to Mayor\nAna Reyes. |She spoke after meeting the U.S.\nArmy engineers.",
    "one a line": "He flew to the U.S.\n|Reyes stayed.\r\n|Hale left.",
    "stray marks": "It held. ... |It fell!!! |Why?",
    "date last": "The dam fell on Sept. 9. |Crews came on Dec. 1. |Reyes left on Jan. 2, 2020.",
    "time last": "It fell at 6 a.m. |Rescuers came at 7:15p.m. |Divers left at 9 P.M. "
    "|Hale stayed.",
    "time inside": "At 6 a.m. Reyes left. "
    "|It fell at 7 p.m. Eastern time, or 1 a.m. CET, on May 5.",
    "street last": "It was on Birch Ave. |Diners fled to 5th St. |Smoke hung over Oak Dr. |He ran.",
    "saints": "She left St. Ives for East St. Louis. |Ana St. Cyr shut the Birch St. Bridge.",
    "firm last": "He sued Orrin Inc. |Shares fell. |Orrin Corp. Chief Executive Ana Reyes quit.",
    "state last": "He lives in Orrin, Calif. |Reyes lives in Hale, Mass. |Both went to Mass. "
    "|Tom left.",
    "junior": "They held Tom Hale Jr. |Bail was set at the Ana Reyes Jr. High School.",
    "initials": "J.R. Hale and K. D. Reyes met the A.C.L.U.'s head at the I.C.U. at noon. "
    "|It ended.",
    "initials last": "She works for the I.R.S. |Her son does not. |They chose plan B. |It failed.",
    "capital initials": 'J.J. HALE SAW THE U.S. VISIT." |1. THE DAM HELD.',
    "unlisted, then small": "It fell near Hale Cres. and Orrin Terr. on Monday. |Nobody saw it.",
    "unlisted, no vowel": "Crew Mgr. Reyes and Snr. Const. Hale came. |So did Mr. Ng. |He left.",
    "unlisted title": "Battn. Chief Reyes spoke. |Dist. Atty. Hale cited Orrin v. Hale.",
    "et al.": "Hale et al. (2019) found more. |Reyes et al. did not.",
    "small first letter": "It was stolen. |iPhones are. |He left. |al-Amin stayed.",
    "all small": "two died. |mr. hale left at 5 p.m. on foot. |it was over.",
    "question, speaker": '"Who did it?" Ana Reyes asked. |"Run!" Sgt. Hale yelled at them. '
    '|"Me?" I said.',
    "question, described speaker": "“Why?” Ana Reyes, 41, said. "
    "|“How?” Hale’s mother asked on Monday.",
    "question, new sentence": "He asked, “Why?” |Police said the dam was old. |“How?” "
    "|Nobody knew.",
    "capital question": '"WHY?" HE ASKED. |NOBODY KNEW.',
    "ellipses": "It just went… |Hale ran... |Reyes said “we saw … Hale fall . . . and rise.” "
    "|It ended.",
    "names with marks": "He told E! News that Yahoo! Inc. had called. |It had not.",
    "no space after a name": "It fell in Orrin.|Divers came on Monday.|Hale left in 2019."
    "|Tom stayed.",
    "no space at quotes": 'It fell.|“Run,” he said.|"It is gone."|Hale left.|"Why?"'
    '|"No idea," I said.',
    "no space after a mark": "It fell at 5 p.m.|Police came (late).|They left."
    "|Nobody said 'go.'|Then it ended.",
    "cry, foreign name": "“Run!” Ana de la Vega sobbed. |“Who?” Dr. A. Hale wanted to know.",
    "flat": "He lived at 9 Birch Ave. Apt. 2 until 3 p.m. |Monday's fire began there.",
    "footnotes": "It fell.[1] |It was old.[2][3] |Nobody knew.",
    "accents": "É. Zola met her fiancé.|Él left at 5 p.m. |Éloïse stayed.",
}


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize("marked", CASES.values(), ids=CASES)
def test_boundaries(marked, form):
    marked = unicodedata.normalize(form, marked)
    assert split(marked.replace("|", "")) == [part.strip() for part in marked.split("|")]


@pytest.mark.parametrize("text", ["", " \n\t\r\n"])
def test_an_empty_body_has_no_sentences(text):
    assert sentence_spans(text) == []


@pytest.mark.parametrize("case", [str, str.upper])
@pytest.mark.parametrize(("width", "newline"), [(40, "\n"), (72, "\r\n")])
def test_wrapping_moves_no_boundary(case, width, newline):
    for article in sample_articles():
        text = case(" ".join(article.sentences))
        wrapped = newline.join(textwrap.wrap(text, width, break_on_hyphens=False))
        assert [" ".join(sentence.split()) for sentence in split(wrapped)] == split(text)


def test_no_text_is_dropped():
    pieces = ["a", "The", "U.S.", "Mr.", ".", "?", '"', "”", ")", " ", "   ", "\n", "\r", "\xa0"]
    pieces += ["…", "5", "p.m.", "e\u0301", "\u0301", "_", "“", "Elm St."]
    generator = random.Random(0)
    for _ in range(1000):
        text = "".join(generator.choices(pieces, k=generator.randrange(25)))
        sentences = split(text)
        assert "".join("".join(sentences).split()) == "".join(text.split())
        assert all(sentence and sentence == sentence.strip() for sentence in sentences)
