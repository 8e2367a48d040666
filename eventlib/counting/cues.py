"""The words by which a sentence tells of harm, turns to another incident, or looks back.

Every pattern is for lower-case text, so that reports in capitals read like any others.
"""

import re

KINDS = {
    "explosion": r"bomb(?!shell)\w*|blasts?|explo(?:sions?|sives?|ded?|des)|detonat\w+|grenades?"
    r"|blew (?:\w+ )?up|blown up|dynamit\w+|land ?mines?|ieds?",
    "shelling": r"air ?(?:strikes?|raids?)|(?:drone|missile) strikes?|shell(?:ing|ed)|mortars?"
    r"|artillery|rocket (?:attacks?|fire)|rockets? (?:hit|struck|landed|fired)",
    "shooting": r"shot|shoot(?:s|ings?|ers?|outs?)?|gun(?:m[ae]n|fire|shots?|ned|fight|battle)"
    r"|bullets?|open(?:ed|s) fire|shots (?:were )?fired|snipers?|machine-?gunned",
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
    r"|assassinat\w+|behead\w+|execut(?:e[ds]?|ions?)|drown\w+|bodies|perished|lives|toll)\b"
)
_VIOLENCE = re.compile(
    r"\b(?:attack\w*|assault\w*|ambush\w*|clash(?:es|ed)?|raids?|violence|bloodshed|fighting"
    r"|accident(?:s|al|ally)?|collapsed?|collapses|sabotage\w*|riot\w*|tortur\w+)\b"
)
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
    rf"(?:(?:was|were) (?:\w+ )?(?:{_HARMED})|died|drowned)\b"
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
_LOOKS_BACK = re.compile(
    r"\b(?:last (?:week|month|year|spring|summer|autumn|fall|winter)|(?:weeks?|months?|years?)"
    r" (?:ago|earlier|before)|earlier this (?:week|month|year)|previous(?:ly)?|a similar"
    r"|(?:comes?|came) (?:\w+ ){0,5}after|follow(?:s|ed) an?|(?:worst|deadliest) (?:\w+ ){0,5}since"
    r"|(?:scene|site) of an?)\b"
)
_SEVERAL = (
    r"attacks|bombings|bombs|blasts|explosions|shootings|incidents|crashes|accidents|clashes"
    r"|killings|strikes|violence|unrest|bloodshed"
)
_SUMS_UP = re.compile(
    rf"\b(?:separate|series of|wave of|string of|spate of|scattered)"
    rf" (?:[\w-]+ ){{0,2}}(?:{_SEVERAL})"
    rf"|\b(?:{_SEVERAL})\b.*\b(?:across|around|throughout|nationwide)\b(?! \d)"
    r"|\b(?:in all|in total|a total of|altogether)\b|\b(?:day|weekend|night) of violence"
)
_PLURAL = re.compile(rf"\b(?:{_SEVERAL})\b")
_RUNNING_TOTAL = re.compile(
    r"\b(?:so far this|this year alone|since (?:the )?(?:start|beginning|war|conflict|invasion)"
    r"|(?:each|every|per) (?:year|day)|on average"
    r"|have (?:been killed|died) (?:\w+ ){0,6}(?:since|this))"
)


def kinds_of(text: str) -> set[str]:
    """
    >>> sorted(kinds_of("gunmen opened fire after the blast"))
    ['explosion', 'shooting']
    """
    return {str(found.lastgroup) for found in _KIND.finditer(_FIGURATIVE.sub("", text))}


def harm_signs(text: str) -> int:
    """How many of three things a text names: a weapon or disaster, a casualty, and violence.

    >>> harm_signs("a bomb attack killed two"), harm_signs("the senate killed the bill")
    (3, 0)
    """
    if not (_CASUALTY.search(text) or _KIND.search(text) or _VIOLENCE.search(text)):
        return 0
    literal = _FIGURATIVE.sub("", text)
    has_casualty = bool(_CASUALTY.search(literal)) and not _NATURAL_DEATH.search(text)
    return has_casualty + bool(_KIND.search(literal)) + bool(_VIOLENCE.search(literal))


def introduces(text: str) -> bool:
    """Whether it tells an incident as new ("a bomb", "two men were shot"), and not "the blast"."""
    new, known = _INTRODUCES.search(text), _REFERS_BACK.search(text)
    return bool(new and not (known and known.start() < new.end()))


def turns(text: str) -> bool:
    """Whether it says outright that this is another incident."""
    return bool(_TURNS.search(text))


def may_turn(text: str) -> bool:
    """Whether it has a word, such as "meanwhile", that often brings in another incident."""
    return bool(_MAY_TURN.search(text))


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
