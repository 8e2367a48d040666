"""What a page leaves out unless it is asked for, since pages are published."""

import re
from pathlib import PurePosixPath, PureWindowsPath
from typing import NamedTuple
from urllib.parse import urlsplit

_ADDRESS = re.compile(r"""https?://[^\s<>"]*[^\s<>"'.,;:!?)\]”’…]""", re.IGNORECASE)
_NAMES_AN_ARTICLE = re.compile(
    r"(?:(?:article|story|news|item|page|post)[_-]?id|id|p|article|story|v)=[\w-]{1,16}",
    re.IGNORECASE,
)


class Disclosure(NamedTuple):
    """``full_text`` adds the sentences that a page does not cite, and ``notes`` the user's own."""

    full_text: bool = False
    notes: bool = False


def public_address(address: str) -> str:
    """A web address with no login, session or token: of its query, only an article's id stays.

    >>> public_address("https://kim:pw@post.example/news;jsessionid=1?id=42&token=abc#key=1")
    'https://post.example/news?id=42'
    """
    try:
        parts = urlsplit(address)
    except ValueError:
        return ""
    return parts._replace(
        netloc=parts.netloc.rpartition("@")[2],
        path=re.sub(r";[^/]*", "", parts.path),
        query="&".join(filter(_NAMES_AN_ARTICLE.fullmatch, parts.query.split("&"))),
        fragment="",
    ).geturl()


def with_public_addresses(text: str) -> str:
    return _ADDRESS.sub(lambda match: public_address(match[0]), text) if "://" in text else text


def public_name(name: str) -> str:
    """An id, outlet or title. One that is the whole path of a file gives only the file's name.

    >>> [public_name(name) for name in ("/home/kim/a.txt", "C:\\\\Kim\\\\b.txt", "2024/c")]
    ['a.txt', 'b.txt', '2024/c']
    """
    for path in (PurePosixPath(name.removeprefix("file://")), PureWindowsPath(name)):
        if path.is_absolute() and len(path.parts) > 2:
            return path.name
    return with_public_addresses(name)
