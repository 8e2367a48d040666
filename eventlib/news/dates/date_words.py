"""The words by which dates are found and read, all in lower case."""


def _listed(words: str) -> tuple[str, ...]:
    return tuple(words.split())


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


def _with_plurals(words: str) -> frozenset[str]:
    """Each noun or verb, and its form in -s."""
    forms = set()
    for word in words.split():
        if word.endswith(("s", "sh", "ch", "o")):
            forms |= {word, word + "es"}
        elif word.endswith("y") and word[-2] not in "aeou":
            forms |= {word, word[:-1] + "ies"}
        else:
            forms |= {word, word + "s"}
    return frozenset(forms)


MONTHS = _listed(
    "january february march april may june july august september october november december"
)
SHORT_MONTHS = _listed("jan feb mar apr jun jul aug sept sep oct nov dec")
WEEKDAYS = _listed("monday tuesday wednesday thursday friday saturday sunday")
ORDINALS = _listed("first second third fourth")
_UNITS = _listed(
    """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen"""
)
_TENS = _listed("twenty thirty forty fifty sixty seventy eighty ninety")
NUMBERS = dict(zip(_UNITS + _TENS, [*range(1, 20), *range(20, 100, 10)], strict=True))
HOLIDAYS = {
    "christmas eve": (12, 24),
    "christmas day": (12, 25),
    "boxing day": (12, 26),
    "new year's eve": (12, 31),
    "new year's day": (1, 1),
}
NEAR_DAYS = {
    "day before yesterday": -2,
    "night before last": -2,
    "day after tomorrow": 2,
    "yesterday": -1,
    "last night": -1,
    "tomorrow": 1,
    "today": 0,
    "tonight": 0,
    "this morning": 0,
    "this afternoon": 0,
    "this evening": 0,
}

DETERMINERS = _set("a an the his her its their our my your")
PREPOSITIONS = _set(
    """about across after against along amid among around as at before behind between by despite
    during following for from in inside into near of off on outside over since than through
    throughout to toward towards under until till up upon with within without"""
)
RELATIVES = _set("who whom whose which where that")
JOINERS = _set("and but or so yet then")
SUBORDINATORS = _set("when while because although though if unless once whereas whether")
PRONOUNS = _set("he she it they we i you there this these those him them us")
ADVERBS = _set("not also still already just now again never later first alone only ever too all")
FUNCTION_WORDS = (
    DETERMINERS | PREPOSITIONS | RELATIVES | JOINERS | SUBORDINATORS | PRONOUNS | ADVERBS
)
TIMES_OF_DAY = _set("morning afternoon evening night lunchtime")

SAYING = _set("said says say told tells according announced")
IRREGULAR_PAST = _set(
    """arose ate awoke beat became began begun bit blew blown bore born bought broke broken brought
    built burnt burst came caught chose chosen cut dealt drew driven drove dug fallen fed fell felt
    fled flew flown fought found froze gave given gone got grew grown heard held hid hit hung hurt
    kept knew laid lay led left lent lit lost made met overran overthrew overtook paid put quit ran
    rang rebuilt rode rose sang sank sat saw seen sent set shed shook shot shown shrank shut slain
    slept slid sold sought spent split spoke sprang spread spun stole stolen stood struck stuck
    sunk swam swept swore sworn swung taken taught thought threw thrown took tore torn undertook
    underwent upheld went wept withdrawn withdrew woke won wore written wrote agreed freed"""
)
NOT_VERBS = _set("hundred sacred naked wicked kindred hatred red bed wed infrared")
STARTING = _with_plurals(
    """begin reopen resume expire continue meet arrive commence convene reconvene retire go come
    take become depart embark enter appear"""
) | _set("opens starts faces returns ends closes kicks gets heads steps stands")
"""Verbs whose present tense tells of a fixture: "the trial begins on Monday"."""
MAYBE_STARTING = _with_plurals(
    """open start face return end close kick get head step stand play host vote run launch leave
    visit travel fly sail hold air premiere debut move rise fall turn mark celebrate decide choose
    elect hear rule report publish release present unveil deliver give make testify sit lapse
    finish conclude switch change join receive perform compete defend walk shut stop restart
    tour land hit learn bring welcome await loom follow last pick gather debate consider break
    apply address unveil sign announce name swear march strike stage show screen feature cease drop
    increase double expand reach pass cross mature bid offer sell pay quit tackle battle entertain
    inaugurate wrap conduct attend seek ask answer question examine review assemble disband"""
)
"""The like, but as often nouns."""
GETTING_READY = _set(
    """due set scheduled rescheduled slated expected planned poised likely supposed forecast
    booked going planning preparing hoping bracing"""
)
UNDER_WAY = _set(
    """to back leaving meeting holding coming heading flying travelling traveling opening closing
    starting returning hosting launching visiting retiring moving arriving reopening stepping"""
)
INTENDING = _with_plurals("plan expect hope aim intend want prepare")
ATTENDING = _set(
    """meet return appear reappear resume reconvene hold vote strike start begin open reopen attend
    testify report come go stand face walk march talk try continue restart visit gather stage
    surrender be sit reassemble rule decide deliver publish announce give answer present"""
)
"""What is promised or ordered for a day, rather than on it: "agreed to meet on Friday"."""

MISHAPS = _with_plurals(
    """accident ambush assault attack blast blaze bombing burglary clash collapse collision coup
    crash death derailment disaster earthquake eruption explosion fire flood homicide incident
    kidnapping killing landslide leak massacre murder outbreak quake raid riot robbery shooting
    siege sinking slaying spill stabbing theft tragedy tsunami war invasion uprising crisis
    pandemic epidemic escape"""
)
FIXTURES = _with_plurals(
    """ballot ceremony conference deadline debate election final funeral game hearing launch match
    meeting olympics poll race rally referendum runoff sentencing session summit talk trial vote"""
)
HAPPENINGS = (
    MISHAPS
    | FIXTURES
    | _with_plurals(
        """agreement announcement arrest deal decision demonstration drought hurricane march move
        operation protest report ruling speech statement storm strike verdict victory violence"""
    )
)
MEASURES = _set(
    """people men women children staff police personnel cattle sheep deer fish poultry livestock
    aircraft head feet km kg mph hrs hours gmt utc bst est edt cst cdt mst mdt pst pdt am pm local
    percent per million billion block square strong tons tonnes miles metres meters kilometres
    kilometers acres hectares dollars euros pounds votes points shares jobs homes troops"""
)
