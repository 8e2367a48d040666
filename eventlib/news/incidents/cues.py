"""The words that hint at a kind of incident, or at its scope. They decide nothing alone.

The patterns are for lower-case text, so that reports in capitals read like any others.
"""

import re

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
_AFTERMATH = re.compile(
    r"\b(?:arrest\w*|charged|court|plead\w*|sentenc\w+|indict\w+|arraign\w+|identified|autopsy"
    r"|funeral|vigil|jury|trial|booked|hearing|convict\w+|prosecutors|accused|alleged|bond|bail)\b"
)
_SEVERAL = (
    r"attacks|bombings|blasts|shootings|incidents|crashes|accidents|clashes|killings|strikes"
    r"|violence|unrest|bloodshed|homicides|murders"
)
_CUES = {
    "several": _SEVERAL,
    "widespread": r"across|throughout|nationwide|countrywide|worldwide|around the (?:country|city)"
    r"|in (?:all|total)|(?:series|wave|string|spate) of|separate \w+s",
    "running": r"so far|to date|since|this (?:year|month)|(?:each|every|per|a) year|on average"
    r"|(?:past|last) \w+ (?:years|months|weeks|days)|brings?|bringing",
    "looking back": r"last (?:week|month|year|spring|summer|autumn|fall|winter)|previous\w*|similar"
    r"|(?:weeks?|months?|years?) (?:ago|earlier|before|after)|(?:comes?|came) \w+ ?\w* after",
    "long after": r"trial|jur(?:y|ors)|sentenc\w+|convict\w+|guilty|acquit\w+|inquest|lawsuit"
    r"|appeals? court|on appeal|anniversary|funerals? (?:of|for)",
    "violent": r"attack\w*|ambush\w*|clash\w*|raid\w*|kidnap\w*|gunm[ae]n|insurgents|rebels"
    r"|militants|guerrillas|terrorists?|accident",
    "natural": r"cancer|illness|natural causes|peacefully|heart (?:attack|failure)|pneumonia"
    r"|at (?:the )?age|aged [7-9]\d|(?:dies|died|dead) at \d\d|was [7-9]\d",
    "sport or trade": r"goals?|scored?|match|league|coach|season|championship|shares|stocks"
    r"|investors|profits?|hackers",
    "unreal": r"(?:could|would|might) (?:have|be|kill|die)|threaten\w* to|drill|exercise|simulat\w+"
    r"|mock|scenario|film|movie|novel|denied|hoax|false|rumou?rs?",
    "turning": r"separate(?:ly)?|elsewhere|unrelated|meanwhile|another|in other|also on",
    "referring": r"the (?:victims?|dead|wounded|injured|blast|attack|shooting|crash|gunman|suspect)"
    r"|among (?:them|those|the)|of (?:them|those)|identified|pronounced",
}
_CUE = [(name, re.compile(rf"\b(?:{words})\b")) for name, words in _CUES.items()]


def cues_in(text: str) -> list[str]:
    """Each stands for a family of wordings, so that a few labelled sentences teach them all.

    >>> cues_in("attacks across the north have killed 90 since may")
    ['several', 'widespread', 'running', 'violent']
    """
    return [name for name, pattern in _CUE if pattern.search(text)]


def kinds_of(text: str) -> set[str]:
    """
    >>> sorted(kinds_of("gunmen opened fire after the blast"))
    ['explosion', 'shooting']
    """
    return {str(found.lastgroup) for found in _KIND.finditer(text)}


def tells_aftermath(text: str) -> bool:
    """Whether it tells of an arrest, a trial or a funeral."""
    return bool(_AFTERMATH.search(text))
