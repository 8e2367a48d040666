"""The words by which a sentence tells of harm, turns to another incident, or looks back.

Every pattern is for lower-case text, so that reports in capitals read like any others.
"""

import re
from functools import lru_cache

KINDS = {
    "explosion": r"bomb(?!shell)\w*|blasts?|explo(?:sions?|sives?|ded?|des)|detonat\w+|grenades?"
    r"|blew (?:\w+ )?up|blown up|dynamit\w+|land ?mines?|ieds?",
    "shelling": r"air ?(?:strikes?|raids?)|(?:drone|missile) strikes?|shell(?:ing|ed)|mortars?"
    r"|artillery|rocket (?:attacks?|fire)|rockets? (?:hit|struck|landed|fired)",
    "shooting": r"shot|shoot(?:s|ings?|ers?|outs?)?|gun(?:m[ae]n|fire|shots?|ned|fight|battle)"
    r"|firearms?|bullets?|open(?:ed|s) fire|shots (?:were )?fired|snipers?|machine-?gunned",
    "stabbing": r"stab(?:s|bed|bings?)?|knifed|knife attack|machetes?",
    "crash": r"crash\w*|colli(?:ded?|des|sions?)|derail\w+|overturned|capsiz\w+|sank|pile-?up"
    r"|hit-and-run|(?:hit|struck|run over) by an? (?:car|bus|truck|lorry|train|van|vehicle)",
    "fire": r"blaze|arson|wildfires?|(?:a|the|house|apartment|factory) fire|caught fire|on fire",
    "disaster": r"(?:earth)?quakes?|flood(?:s|ing|waters)|(?:land|mud)slides?|avalanches?"
    r"|tornado(?:es)?|hurricanes?|cyclones?|typhoons?|tsunami|stampede",
    "kidnapping": r"kidnap\w+|abduct\w+|hostages?",
}
_KIND = re.compile(rf"\b(?:{'|'.join(f'(?P<{kind}>{words})' for kind, words in KINDS.items())})\b")
_CASUALTY = re.compile(
    r"\b(?:kill(?:s|ed|ing|ings)?|dead|deadly|die[ds]?|deaths?|fatal\w*|wound(?:s|ed|ing)?"
    r"|injur\w+|hurt|casualt\w+|murder\w*|homicides?|manslaughter|slain|slayings?|massacre[ds]?"
    r"|assassinat\w+|behead\w+|execut(?:e[ds]?|ions?)|drown\w*|suicides?|bodies|perished|lives|toll)\b"
)
_VIOLENCE = re.compile(
    r"\b(?:attack\w*|assault\w*|ambush\w*|clash(?:es|ed)?|raids?|violence|bloodshed|fighting"
    r"|accident(?:s|al|ally)?|collapsed?|collapses|sabotage\w*|riot\w*|tortur\w+"
    r"|crushed|electrocuted|trapped|mauled|poisoned|suffocated|(?:after|in) a fall|fell from)\b"
)
_LETTERS = re.compile("[a-z]+")
_PARTS = """
    blew blown mine mines strike strikes rocket rockets fire fired knife pile run hit struck
    fall fell
"""
_PARTS_OF_PHRASES = frozenset(_PARTS.split())
_FIGURATIVE = re.compile(
    r"\b(?:(?:heart|panic|cyber|personal|verbal|scathing)[ -]?attacks?|attack ads?"
    r"|dead (?:heat|end)"
    r"|(?:flu|booster|long|big|mug|screen|tee|penalty|jump|winning|best|first) shots?|a shot at"
    r"|(?:photo|film|video|penalty)[ -]shoot\w*|shot (?:up|wide|to fame|a \d+|\d+ per ?cent)"
    r"|(?:market|stock|price|computer|server|website|app|system|economy|share|talk|deal|bank"
    r"|government|coalition|company|firm)s? (?:had |has |have )?(?:crash|collaps|sank|explod)\w*"
    r"|kill(?:s|ed|ing)? (?:off )?(?:the|a|an|its) (?:\w+ )?(?:bill|deal|plan|proposal|project)"
    r"|hurt(?:ing)? (?:\w+ )?(?:sales|profits?|growth|business\w*|economy|exports|demand|chances)"
    r"|death (?:penalty|row|tax)|sudden death|injury time|(?:their|our|daily|who|he|she) lives"
    r"|lives (?:in|on|with|at|near)|(?:governing|public|regulatory) bodies|toll (?:road|booth)s?"
    r"|(?:knee|ankle|hamstring|groin|shoulder|calf) injury)\b"
)
_NATURAL_DEATH = re.compile(
    r"\b(?:cancer|illness|natural causes|peacefully|in (?:his|her) sleep|heart (?:attack|failure)"
    r"|stroke|pneumonia|at (?:the )?age|obituary|(?:dies|died),? (?:at|aged) \d\d\b(?![:.]\d))"
)
_DIED = re.compile(r"\b(?:die[ds]|death)\b")
_EMERGENCY = re.compile(r"\b(?:police|sheriff|rescue\w*|paramedics?|firefighters?|coroner)\b")

_NUMBER = (
    r"\d+|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|\w+teen|\w+ty(?:-\w+)?"
)
_EVENT = (
    r"bomb(?:s|ing|er|ers)?|blast|explosion|attack|shooting|stabbing|ambush|raid|clash|crash"
    r"|collision|fire|blaze|(?:air ?)?strike|mortars?|rockets?|shells?|mine|grenade|gunman|sniper"
    r"|accident|incident|landslide|flood|(?:earth)?quake|massacre|shootout|device|killing|murder"
)
_ATTACKERS = (
    r"gunmen|militants|insurgents|rebels|guerrillas|attackers|assailants|terrorists|fighters"
    r"|bombers|snipers|armed men|troops|soldiers|forces|shelling|mortars?|clashes|air ?strikes"
)
_HARMED = r"killed|shot|wounded|injured|hurt|stabbed|murdered|kidnapped|found|died|drowned"
_INTRODUCES = re.compile(
    rf"\b(?:an?|another|twin|{_NUMBER}) (?:[\w-]+ ){{0,3}}(?:{_EVENT})\b"
    rf"|(?<!the )\b(?:{_ATTACKERS}) (?:\w+ ){{0,4}}?(?:[a-z]+ed|shot|blew|struck|hit|set|threw)\b"
    rf"|(?<!the )\b(?:an?|another|{_NUMBER}) (?:[\w-]+,? ){{1,5}}?"
    rf"(?:(?:was|were|ha(?:s|ve) been) (?:\w+ )?(?:{_HARMED})|(?:ha(?:s|ve) )?died|drowned)\b"
    rf"|\banother\b.{{1,60}}\b(?:was|were) (?:\w+ )?(?:{_HARMED})\b"
    rf"|\b(?:found|recovered) (?:the bod(?:y|ies) of|(?:{_NUMBER}) (?:\w+ )?bodies)"
)
_REFERS_BACK = re.compile(
    rf"\b(?:the|that|this|\w+day['’]s) (?:same )?(?:{_EVENT}|victims?|dead|wounded|injured)\b"
    r"|\b(?:toll|among (?:them|those)|of (?:them|those)|identified)\b"
)
_TURNS = re.compile(
    r"^\W*(?:separately|elsewhere)\b|, separately,"
    r"|\b(?:in|during) (?:an? (?:\w+ )?(?:separate|unrelated|different)|another|other|a second"
    rf"|a third) (?:[\w-]+ ){{0,2}}(?:{_EVENT}|violence|case|development)s?\b"
    rf"|\b(?:a separate|an unrelated) (?:[\w-]+ ){{0,2}}(?:{_EVENT})\b"
)
_MAY_TURN = re.compile(
    r"^\W*(?:meanwhile|also|(?:\w+ ){0,4}(?:later|earlier)|further \w+|in addition)\b"
    rf"|\b(?:another|a second|a third) (?:[\w-]+ ){{0,2}}(?:{_EVENT})\b"
)
_ANOTHER = re.compile(rf"\banother (?:[\w-]+ ){{0,2}}(?:{_EVENT})\b")
_LOOKS_BACK = re.compile(
    r"\b(?:last (?:week|month|year|spring|summer|autumn|fall|winter)|(?:weeks?|months?|years?)"
    r" (?:ago|earlier|before)|earlier this (?:week|month|year)|previous(?:ly)?|a similar"
    r"|(?:comes?|came) (?:\w+ ){0,5}after|follow(?:s|ed) an?|(?:worst|deadliest) (?:\w+ ){0,5}since"
    r"|(?:scene|site) of an?|(?:days|a day|a week|a month) (?:after|before|earlier))\b"
)
_SEVERAL = (
    r"attacks|bombings|bombs|blasts|explosions|shootings|incidents|crashes|accidents|clashes"
    r"|killings|strikes|violence|unrest|bloodshed"
)
_SUMS_UP = re.compile(
    rf"\b(?:separate|series of|wave of|string of|spate of|scattered)"
    rf" (?:[\w-]+ ){{0,2}}(?:{_SEVERAL})"
    rf"|\b(?:{_SEVERAL})\b.*\b(?:across|around|throughout|nationwide)\b(?! \d)"
    r"|\b(?:day|weekend|night) of violence|\b(?:weekend|overnight|citywide) shootings"
    rf"|\b(?:in all|in total|a total of|altogether)\b.*\b(?:{_SEVERAL})\b"
)
_PLURAL = re.compile(rf"\b(?:{_SEVERAL})\b")
_AFTERMATH = re.compile(
    r"\b(?:arrest\w*|charged|court|plead\w*|sentenc\w+|indict\w+|arraign\w+|identified|autopsy"
    r"|funeral|vigil|jury|trial|booked|hearing|convict\w+|prosecutors|accused|alleged|bond|bail)\b"
)
_PLAINLY_VIOLENT = re.compile(
    r"\b(?:kill(?:s|ed|ings?)|murder\w*|homicides?|slain|massacre\w*|assassinat\w+|behead\w+"
    r"|wounded|drowned|suicide|bloodshed|ambush\w*|sabotage\w*)\b"
)
_ARMED = re.compile(
    rf"\b(?:{_ATTACKERS}|armed|army|military|militia\w*|jihadists?|terroris[tm]|suicide|drones?)\b"
)
_SPORT_OR_TRADE = re.compile(
    r"\b(?:goals?|scored?|match|league|coach|striker|midfielder|goalkeeper|half-?time|innings?"
    r"|rebounds|touchdowns?|playoffs?|season|tournament|championship|victory|quarterback|points"
    r"|shares|stocks|investors|earnings|profits?|index|nasdaq|revenue|film|movie|novel|album)\b"
)
_RUNNING_TOTAL = re.compile(
    r"\b(?:so far (?:this|in \d+)|this year alone"
    r"|since (?:the )?(?:start|beginning|war|conflict|invasion)"
    r"|(?:each|every|per) (?:year|day)|on average"
    r"|have (?:been killed|died) (?:\w+ ){0,6}(?:since|this))"
)


def kinds_of(text: str) -> set[str]:
    """
    >>> sorted(kinds_of("gunmen opened fire after the blast"))
    ['explosion', 'shooting']
    """
    return {str(found.lastgroup) for found in _KIND.finditer(_FIGURATIVE.sub("", text))}


@lru_cache(maxsize=4096)
def harm_signs(text: str) -> int:
    """How many of three things a text names: a weapon or disaster, a casualty, and violence.

    >>> harm_signs("a bomb attack killed two"), harm_signs("the senate killed the bill")
    (3, 0)
    """
    if not any(map(_may_tell_harm, _LETTERS.findall(text))):
        return 0
    literal = _FIGURATIVE.sub("", text)
    has_casualty = bool(_CASUALTY.search(literal)) and not _NATURAL_DEATH.search(text)
    return has_casualty + bool(_KIND.search(literal)) + bool(_VIOLENCE.search(literal))


@lru_cache(maxsize=50_000)
def _may_tell_harm(word: str) -> bool:
    """Most sentences tell of no harm, and looking words up is quicker than searching them."""
    return word in _PARTS_OF_PHRASES or any(
        pattern.match(word) for pattern in (_CASUALTY, _KIND, _VIOLENCE)
    )


def is_plainly_violent(text: str) -> bool:
    """Whether it has a word that seldom means anything else, or an attack by armed people.

    >>> is_plainly_violent("rebels attack a base"), is_plainly_violent("critics attack a law")
    (True, False)
    """
    literal = _FIGURATIVE.sub("", text)
    is_armed_attack = _VIOLENCE.search(literal) and _ARMED.search(literal)
    return bool(_KIND.search(literal) or _PLAINLY_VIOLENT.search(literal) or is_armed_attack)


def is_sport_or_trade(text: str) -> bool:
    """Whether it is on a subject whose shots, crashes and attacks hurt nobody."""
    return len(set(_SPORT_OR_TRADE.findall(text))) > 1


def may_be_natural(text: str) -> bool:
    """Whether it says that someone died, and calls no police or rescuers."""
    return bool(_DIED.search(text)) and not _EMERGENCY.search(text)


def tells_natural_death(text: str) -> bool:
    return bool(_NATURAL_DEATH.search(text))


def tells_aftermath(text: str) -> bool:
    """Whether it tells of an arrest, a trial or a funeral."""
    return bool(_AFTERMATH.search(text))


def introduces(text: str) -> bool:
    """Whether it tells an incident as new ("a bomb", "two men were shot"), and not "the blast"."""
    new, known = _INTRODUCES.search(text), _REFERS_BACK.search(text)
    return bool(new and (not known or known.start() >= new.end() or looks_back(text)))


def turns(text: str) -> bool:
    """Whether it says outright that this is another incident."""
    return bool(_TURNS.search(text))


def may_turn(text: str) -> bool:
    """Whether it has a word, such as "meanwhile", that often brings in another incident."""
    return bool(_MAY_TURN.search(text))


def names_another(text: str) -> bool:
    """As in "another bomb"."""
    return bool(_ANOTHER.search(text))


def looks_back(text: str) -> bool:
    return bool(_LOOKS_BACK.search(text))


def sums_up(text: str) -> bool:
    """Whether it says that it adds up several incidents."""
    return bool(_SUMS_UP.search(text))


def names_several(text: str) -> bool:
    """Whether it speaks of "attacks" or "violence", as the opening of a round-up does."""
    return bool(_PLURAL.search(text))


def is_running_total(text: str) -> bool:
    return bool(_RUNNING_TOTAL.search(text))
