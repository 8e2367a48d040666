"""Results as HTML that needs no script, font or other file."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from eventlib.io.writing.spool import Spool
from eventlib.io.writing.story_view import StoryView
from eventlib.io.writing.views import Shown, View, counted


class Section(NamedTuple):
    html: str
    anchor: str
    heading: str
    summary: str
    credit: str
    has_percentages: bool


@cache
def _template(name: str) -> Template:
    environment = Environment(
        loader=PackageLoader("eventlib.io.writing"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.globals["counted"] = counted
    return environment.get_template(name)


def section(view: View | StoryView, kind: Shown) -> Section:
    # Quoting leaves no colon, so the anchors that add one cannot meet another record's.
    anchor = quote(view.id, safe="", errors="backslashreplace")
    html = _template(f"{kind}.html").render(view=view, anchor=anchor)
    has_notes = isinstance(view, View) and any(line.note for line in view.lines)
    return Section(html, anchor, view.heading, view.summary, view.credit, has_notes)


def page(sections: Iterable[Section], kind: Shown) -> Iterator[str]:
    return _filled("page.html", sections, kind, remark="")


def fragment(sections: Iterable[Section], kind: Shown, *, remark: str) -> str:
    """For a notebook, whose own page it must not restyle."""
    return "".join(_filled("results.html", sections, kind, remark=remark))


def _filled(name: str, sections: Iterable[Section], kind: Shown, *, remark: str) -> Iterator[str]:
    """The list of contents comes first, so the sections wait on disk."""
    credits: dict[str, None] = {}
    has_percentages = False
    with Spool() as contents, Spool() as bodies:
        for each in sections:
            contents.append([each.anchor, each.heading, each.summary])
            bodies.append([each.credit, each.html])
            credits[each.credit] = None
            has_percentages |= each.has_percentages
        yield from _template(name).generate(
            kind=kind,
            contents=contents,
            sections=bodies,
            credits=list(credits),
            has_percentages=has_percentages,
            remark=remark,
        )
