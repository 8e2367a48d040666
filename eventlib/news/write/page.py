"""Results as HTML that loads no other file, and that reads whole without its script."""

import re
from collections.abc import Container, Iterable, Iterator
from functools import cache, partial
from typing import Any, NamedTuple
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined

from eventlib.news.messages import counted
from eventlib.news.stories.boilerplate import is_small_print
from eventlib.news.workbook_record import cell_digest
from eventlib.news.write.citing import shortened
from eventlib.news.write.incident_view import FIRST_DRAFT, IncidentView, Tally, Totals
from eventlib.news.write.publishing import public_name, with_public_addresses
from eventlib.news.write.spool import Spool
from eventlib.news.write.story_view import StoryView
from eventlib.news.write.views import Shown, View

_TO_A_LOOKALIKE = re.compile(r'<a class="lookalike" href="#([^"]*):row">([^<]*)</a>')


class Section(NamedTuple):
    """One record's part of a page, and its ``entry`` in the list or table at the top."""

    anchor: str
    html: str
    entry: str
    credit: str
    has_percentages: bool
    tally: Tally | None


def _published(value: Any) -> Any:
    """Every text passes here on its way into a page. Markup has passed already."""
    is_text = isinstance(value, str) and not hasattr(value, "__html__")
    return with_public_addresses(value) if is_text else value


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader("eventlib.news.write"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
        finalize=_published,
    )
    environment.globals.update(
        counted=counted, shortened=shortened, anchor_of=_anchor_of, first_draft=FIRST_DRAFT
    )
    environment.tests["small_print"] = is_small_print
    return environment


def _anchor_of(record_id: str) -> str:
    name = public_name(record_id)
    if name != record_id:  # Two paths may end alike.
        name += f"-{cell_digest(record_id)}"
    # Quoting leaves no colon, so the anchors that add one cannot meet another record's.
    return quote(name, safe="", errors="backslashreplace")


def _without_dead_links(entry: str, anchors: Container[str]) -> str:
    """A row may name an incident that is not on this page."""
    return _TO_A_LOOKALIKE.sub(lambda link: link[0] if link[1] in anchors else link[2], entry)


def section(view: View | StoryView | IncidentView, kind: Shown, full_text: bool) -> Section:
    anchor = _anchor_of(view.id)
    facts: dict[str, Any] = {"view": view, "anchor": anchor, "kind": kind, "full_text": full_text}
    entry = "incident_row.html" if kind == "incident" else "entry.html"
    return Section(
        anchor=anchor,
        html=_environment().get_template(f"{kind}.html").render(facts),
        entry=_environment().get_template(entry).render(facts),
        credit=view.credit,
        has_percentages=isinstance(view, View) and any(line.note for line in view.lines),
        tally=view.tally if isinstance(view, IncidentView) else None,
    )


def page(sections: Iterable[Section], kind: Shown) -> Iterator[str]:
    return _filled("page.html", sections, kind, remark="", is_whole=True)


def fragment(
    sections: Iterable[Section], kind: Shown, *, remark: str, is_whole: bool = True
) -> str:
    """For a notebook, whose own page it must not restyle."""
    return "".join(_filled("results.html", sections, kind, remark=remark, is_whole=is_whole))


def _filled(
    name: str, sections: Iterable[Section], kind: Shown, *, remark: str, is_whole: bool
) -> Iterator[str]:
    """The list of contents comes first, so the sections wait on disk."""
    credits: dict[str, None] = {}
    has_percentages, totals, anchors = False, Totals(), set[str]()
    with Spool() as contents, Spool() as apart, Spool() as bodies:
        for each in sections:
            (apart if each.tally and each.tally.is_background else contents).append(each.entry)
            bodies.append([each.credit, each.html])
            credits[each.credit] = None
            anchors.add(each.anchor)
            has_percentages |= each.has_percentages
            if each.tally:
                totals.add(each.tally)
        template = _environment().get_template(name)
        yield from template.generate(
            kind=kind,
            contents=contents,
            apart=apart,
            linked=partial(_without_dead_links, anchors=anchors),
            sections=bodies,
            credits=list(credits),
            has_percentages=has_percentages,
            totals=totals,
            remark=remark,
            is_whole=is_whole,
        )
