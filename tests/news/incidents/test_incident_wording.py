"""How people, harms, tolls, figures and places are read. All sentences are model-written."""

from case_tables import faults

from eventlib.news.incidents.casualties import casualties_in
from eventlib.news.incidents.gazetteer import gazetteer, key_of
from eventlib.news.incidents.people import has_telling_case, in_figures, people_in, tokens_of

TOKENS = """
ada greeted NAME and the mayor | Ada greeted Ben Tiller and the Mayor
greet NAME | x greet Ben Tillers
greet afghans | x greet Afghans
the police and men | x The Police And Men were there today
man's | x man’s
left | x (a clerk) left [sic]
, left | x {-/--/–} left
then left | x {Monday/Friday night/yesterday's} left
NAME left | x Sgt. Roe left
man shot at home | {MAN SHOT AT HOME/Man Shot At Home}
"""


def test_the_words_of_a_sentence():
    def read(text):
        return " ".join(tokens_of(text)).removeprefix("x ").removesuffix(" were there then")

    assert faults(TOKENS, read) == {}


def test_case_tells_of_names_if_a_fifth_of_the_long_words_are_small():
    texts = ["Keld " * 4 + "mill", "Keld " * 5 + "mill", "Keld Mill after with", "mill", "a b"]
    assert list(map(has_telling_case, texts)) == [True, False, False, True, False]


def test_large_numbers_in_words():
    text = "a thousand, a million, two million, 3 thousand, a hundred, a half dozen, 4 dozen"
    assert in_figures(text) == "1000, 1000000, 2000000, 3000, 100, 6, 48"


# Each phrase is followed by its count, and by # if that is from a numeral.
PEOPLE = """
a man=1 | a man left
men=None | men left
a couple=2 | a couple left
he=1 | he left
another=1 | another left
a young police officer=1 | a young police officer left
a tall thin old grey man=1 | a tall thin old grey man left
man=1 | a very tall thin old grey man left
a co-worker=1 | a co-worker left
AGED local man=1 | 9-year-old local man left
a man=1, soldiers=None | a man saw soldiers
officer NAME AGE=1 | then officer Ada Okoro, 31, left
police NAME=1 | then police Okoro left
- | rain fell {in/at/near/outside} Keld
NAME=1 | then Okoro left
family of 4=4# | a family of four left
- | the family {of it/home/in 4 days}
the 2 men=2# | the two men left
the other 2=2# | the other two were there
his own 2 sons=2# | his own two sons left
3 of them=3# | three of them left
3 of whom=3# | three of whom left
3 of the men=3# | three of the men left
2 of the 5 men=2# | two of the five men left
3=3# | three {were there/badly burnt/found there/left town/now gone/still there/}
- | three {days/red} went
3 more=3# | three more went
3 us soldiers=3# | three us soldiers went
3 co-workers=3# | three co-workers went
3 fishermen=3# | three fishermen went
3 NAME=3# | then three Iraqi went
3 people=3#, police=None | three people police sought
3 tall thin old grey nuns=3# | three tall thin old grey nuns left
3 pilgrims=3#, officials=None | three pilgrims officials sought
1 man=1# | one man days later
a man and 2 boys=3# | a man and two boys left
a man , and a boy=2 | a man, and a boy left
a man ; and a boy=2 | a man; and a boy left
a man as well as a boy=2 | a man as well as a boy left
a man , a nun ; a boy and a girl=4 | a man, a nun; a boy and a girl left
a man and a boy and a girl=3 | a man and a boy and a girl left
a man and a boy=2, a girl=1 | a man and a boy, a girl said
a man=1, a boy=1 | a man, a boy said
a man=1, a boy and a girl=2 | a man met a boy and a girl
a man of NAME and a boy=2 | a man of Keld and a boy left
a man from NAME and a boy=2 | a man from Keld and a boy left
men and women=None | men and women left
a nun and soldiers=1 | a nun and soldiers left
a nun , NAME and a boy=2 | a nun, Ada Okoro and a boy left
NAME AGE NAME AGE and NAME=3 | then Ada, 31, Ben, 40, and Kim left
NAME , NAME and NAME=3 | then Ada, Ben and Kim left
2 nuns , NAME and NAME=2# | two nuns, Ada and Kim left
2 nuns , NAME AGE and NAME AGE=2# | two nuns, Ada, 31, and Kim, 40, left
2 nuns , a boy and a girl=4# | two nuns, a boy and a girl left
2 nuns , a boy and 2 girls=5# | two nuns, a boy and two girls, all told
2 nuns and 2 boys=4# | two nuns and two boys, it seems
man , 2 boys=3# | {man/crash: man}, two boys found
man=1, 2 boys=2# | {man, two boys said/crash hit man, two boys found}
"""


def test_the_people_whom_a_phrase_names():
    def read(text):
        tokens = tokens_of(text)
        found = []
        for each in people_in(tokens):
            phrase, mark = " ".join(tokens[each.start : each.end]), "#" if each.is_numbered else ""
            found.append(f"{phrase}={each.count}{mark}")
        return ", ".join(found) or "-"

    assert faults(PEOPLE, read) == {}


# Each harm is followed by its count, by # if that is from a numeral, and by + with an attacker.
HARMS = """
killed 3# | Fire kills man, two boys {in Keld/}
killed 1#, injured 2# | Fire kills one, two hurt
killed 1 | He {killed himself/shot and killed herself}.
- | He tried to kill himself.
killed 3#+ | He killed two men {before he was killed/and then himself}.
killed 2+ | He killed {a man before he was killed/his wife and then killed himself}.
killed 3# | He killed three men before two guards were killed.
killed 2# | {Police said two/Two} men died when he killed himself.
killed 3# | Two men died {and one woman died/; one woman also died/; a woman was also killed}.
killed 2# | Two men died {and he died/and she died/; one woman died}.
killed 5# | Five men died, including those whom guards found, and two boys died.
killed 5# | Two men died; five people died.
killed 3# | Two men died; a woman was then also killed.
injured 5# | Two men were hurt and three boys were injured.
injured 2 | A man and a boy were hurt.
treated 2# | Two men were taken to hospital.
hit 2# | Two men were shot.
killed 2# | Two men were shot and later died.
hit 1 | He shot {her/himself/herself}.
fatal 1, hit 2# | Two men were shot in the murder.
hit 2 | It was a double {shooting/stabbing}.
killed 4, fatal 1 | It was a quadruple murder.
fatal 2 | It was a murder{-/ }suicide.
killed 1, toll 2# | A second victim has died.
toll 17# | The toll rose to 17.
injured 17# | The injury toll rose to 17.
killed 0#, injured 0# | {Nobody/No one} was {hurt/harmed/killed or wounded/injured or killed}.
killed 0# | Nobody {died/was killed}.
injured 0# | Nobody was wounded.
killed 2# | Two men are {believed to have/thought to have reportedly} died.
killed 2# | Two men are believed to be dead.
- | Two men {nearly died/would have died/did not die/were going to die}.
killed 2# | Two men {reportedly/have since/later} died.
killed 2# | There were two deaths.
injured 2# | There were two serious injuries.
- | {There were deaths/Police counted the deaths/Two men saw deaths}.
- | Two men killed {a/the/his/an old} dog.
- | Two men were killing time.
killed 2# | Two men killed {in Keld/}
killed 2# | Two men were killed a mile away.
killed 1 | {The florist was killed/The florist has died/The florist is dead}.
- | {A dog/A cat/A horse/It} was killed.
- | The mayor's pigeons were killed.
killed 2#, injured 3# | It killed two men and three boys {were hurt/wounded}.
killed 3#, injured 4# | It killed two men and a nun and four boys were hurt.
killed 9# | Nine men, {all from Keld,/one of them a nun,/including a boy,} died.
killed 9# | Nine men, including a boy died.
killed 2# | Two men {in/from/near/at} Keld died.
killed 2# | Two men in a van on the old road died.
killed 2# | {Police said/A nun left when/A nun left,} two men in a van died.
killed 2# | Two men {were trapped and/on the old road to the mill by the bend in the river} died.
injured 0 | Nobody else was hurt.
- | Nobody else died.
"""


def test_who_came_to_what_harm():
    def shown(found):
        marks = ("#" if found.is_numbered else "") + ("+" if found.with_attacker else "")
        return f"{found.harm} {found.count}{marks}"

    assert faults(HARMS, lambda text: ", ".join(map(shown, casualties_in(text))) or "-") == {}


def test_a_sentence_is_read_up_to_1500_characters():
    found = [casualties_in("Two men died".ljust(size, ".")) for size in (1500, 1501)]
    assert list(map(len, found)) == [1, 0]


def test_the_gazetteer_knows_towns_by_the_names_that_the_news_gives_them():
    known = gazetteer()
    assert key_of("Al-Ft. Wayne-on-Sea") == "fort wayne on sea"
    assert key_of("Fallujah") == key_of("Falluja") in known.towns and known.towns["paris"] > 10**6
    assert known.towns["new york"] > 10**6 and "dodge" not in known.towns
    assert {"ohio", "peru", "asia"} <= known.regions
    assert known.regions.isdisjoint({"new york", "washington"})
