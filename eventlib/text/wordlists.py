"""The words by which a full stop is judged, in lower case and without their last stop."""

from eventlib.text.terms import STOP_WORDS


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# These stand before a name or a phrase, so they end no sentence.
TITLES = _set("""mr mrs ms mx messrs mme mlle dr drs prof rev revd fr msgr hon gen lt lieut col maj
capt cpt cmdr cdr adm brig sgt cpl pvt pfc spc det insp supt ofc ofcr tpr trp dep sen sens gov pres
atty amb cllr asst assoc const mt v vs e.g i.e a.k.a cf viz""")

# These close a name or a phrase, so a capital after one mostly begins a sentence.
TIMES = _set("a.m p.m")
STREETS = _set("st dr ave blvd rd ln ct pl ter cir sq pkwy hwy expy fwy")
CLOSING = _set("etc inc corp ltd jr sr esq ph.d lb lbs oz yds hrs mins yrs")
STATES = _set("""ala ariz calif colo conn fla ga kan kans ky md mich minn mo mont neb nev okla tenn
tex va vt wis wisc wyo w.va d.c n.y n.j n.c s.c n.h n.m n.d s.d r.i ont que""")
# These count only after a comma, being plain words too.
WORDLIKE_STATES = _set("ill miss mass wash ore pa la ind del ark")

# These stand as often inside a name as at its end, like any initials.
OTHER_SHORT_FORMS = _set("""approx est co cos bros dept govt univ assn assocs intl natl inst admin
dist div exec gens lts cols govs ft ste rep reps comm secy treas elem hosp apt bldg rte mtn twp
incl esp misc avg jan feb apr aug sep sept oct nov dec tue tues thu thur thurs fri""")
# These are also plain words, so they count only before a number.
BEFORE_A_NUMBER = _set("no nos art fig figs vol p pp sec ch ext tel mar jun jul ca rs max min op")
NAMES_WITH_A_MARK = (" E", "Yahoo", "Jeopardy", "Yum", "Wham")

MONTHS = _set("""january february march april may june july august september october november
december jan feb mar apr jun jul aug sep sept oct nov dec""")
DAYS = _set("""monday tuesday wednesday thursday friday saturday sunday mon tue tues wed thu thur
thurs fri sat sun christmas easter thanksgiving halloween""")
ZONES = _set("""eastern central mountain pacific atlantic greenwich local et ct mt pt est edt cst
cdt mst mdt pst pdt gmt utc bst cet cest aest aedt ist""")
OFFICES = _set("""chief president vice chairman chairwoman chair director executive manager ceo cfo
coo founder secretary attorney sheriff mayor judge commissioner superintendent principal""")
# A name goes on with these: Elm St. Bridge, Mount St. Helens, Ana Reyes Jr. Park.
REST_OF_A_NAME = _set("""bridge station exit park school high middle elementary church hospital
center centre journal market mall library memorial day boulevard drive avenue street way highway
parkway north south east west northeast northwest southeast southwest n s e w ne nw se sw ii iii
apt suite unit louis paul john johns mary marys peter peters petersburg george james joseph
clair claire pierre lucie helens laurent luke lukes vincent francis patrick charles anthony michael
thomas andrews""")

# These begin a sentence even in text that is all capitals. ON does not: "3 A.M. ON MONDAY".
SURE_STARTERS = _set("the he she it they we there but however meanwhile his her their its these")
# With a capital, these begin a sentence rather than go on with a name.
STARTERS = (
    frozenset(word for word in STOP_WORDS if len(word) > 1) - _set("may will don am")
    | SURE_STARTERS
    | _set("""a i yet one two three four five six seven eight nine ten many several another
    according although though since despite still instead later earlier last today yesterday even
    nobody none nothing everyone someone anyone neither others among without dozens hundreds
    thousands mr mrs ms police officials authorities witnesses officers detectives investigators
    prosecutors deputies firefighters rescuers paramedics doctors neighbours neighbors residents
    relatives friends crews experts analysts critics researchers people survivors lawyers
    managers surgeons medics nurses motorists passengers bystanders parents students workers
    protesters villagers""")
)

SPEECH_VERBS = _set("""said says asked asks shouted shouts yelled yells screamed cried called told
tells wrote writes added replied answered responded demanded wondered exclaimed recalled remembered
tweeted posted texted whispered joked quipped insisted pleaded chanted declared warned continued
repeated snapped muttered sobbed hollered begged roared wailed shrieked
gasped laughed questioned inquired thought""")
