"""Results as HTML that needs no script, font or other file."""

from collections.abc import Iterable, Iterator
from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from eventlib.io.writing.views import View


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
    return environment.get_template(name)


def section(view: View) -> str:
    return _template("section.html").render(view=view)


def page(sections: Iterable[str], *, is_article: bool) -> Iterator[str]:
    return _template("page.html").generate(sections=sections, is_article=is_article)


def fragment(sections: Iterable[str], *, remark: str) -> str:
    """For a notebook, whose own page it must not restyle."""
    return _template("results.html").render(sections=sections, remark=remark)
