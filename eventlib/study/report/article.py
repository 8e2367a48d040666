"""Write the article as a PDF, from the results in a folder: ``make paper``."""

import hashlib
import re
import sys
import tempfile
from pathlib import Path
from typing import Any

import matplotlib as mpl
import pandas as pd
import typst
from matplotlib.figure import Figure

from eventlib.errors import InputError
from eventlib.study.effects import select
from eventlib.study.exhibits import PEER_LABELS
from eventlib.study.naughton.plots import gain_by_ratio
from eventlib.study.report.assemble import read_results
from eventlib.study.report.pages import TEMPLATES
from eventlib.study.style import interval_plot

ARTICLE = "article.pdf"
# The article's prose is about these corpora, so another run's results cannot fill it.
CORPORA = {"casie", "conflict", "spark", "mediqa", "cstnews"}
YARDSTICKS = {
    "lead, then random": "its lead, then random",
    "I": "the full model",
    "I, both measures": "with both measures",
    "B": "by date",
    "position": "by position",
    "another person": "another person",
}


def as_markup(value: object) -> str:
    """Escape Typst's markup, and give a negative number its minus sign.

    >>> print(as_markup("#1 [-0.2, 3] ECB+ well-known"))
    \\#1 \\[−0.2, 3\\] ECB+ well-known
    """
    text = re.sub(r"(?<!\w)-(?=\d)", "\N{MINUS SIGN}", " ".join(str(value).split()))
    return re.sub(r"([\\#$@*_`<>\[\]~/])", r"\\\1", text)


def _figures(tables: dict[str, pd.DataFrame]) -> dict[str, Figure]:
    taus = select(tables["zhang_yardsticks"], method=list(YARDSTICKS))
    taus = taus.assign(method=taus["method"].map(YARDSTICKS), panel="")
    yardsticks = interval_plot(
        taus, row="method", series="corpus", panel="panel", xlabel="Kendall's τ", reference=0
    )
    figures = {"naughton": gain_by_ratio(tables["naughton_when"]), "zhang": yardsticks}
    for figure in figures.values():
        figure.set_figheight(4.9)
    return figures


def source_of(results: dict[str, Any]) -> str:
    """The article in Typst's markup."""
    if missing := sorted(CORPORA - results["sources"].keys()):
        raise InputError(f"the article needs the whole study, but {missing[0]} is not in this run")
    templates = TEMPLATES.overlay()
    templates.filters = TEMPLATES.filters | {"text": as_markup}
    return templates.get_template("article.typ").render(results, peer_labels=PEER_LABELS)


def digest(source: str) -> str:
    """The PDF carries this among its keywords, so that a test can tell when it is out of date."""
    return hashlib.sha256(source.encode()).hexdigest()[:16]


def write_article(folder: Path, notebooks: Path = Path("notebooks")) -> Path:
    """The same results give the same bytes: the PDF has no date, and uses Typst's own fonts."""
    results = read_results(folder, notebooks)
    with tempfile.TemporaryDirectory() as scratch:
        main = Path(scratch, "article.typ")
        source = source_of(results)
        main.write_text(f'#set document(keywords: "{digest(source)}")\n{source}', encoding="utf-8")
        references = TEMPLATES.get_template("references.yml").render()
        Path(scratch, "references.yml").write_text(references, encoding="utf-8")
        for name, figure in _figures(results["tables"]).items():
            with mpl.rc_context({"svg.hashsalt": name}):
                figure.savefig(Path(scratch, f"{name}.svg"), metadata={"Date": None})
        typst.compile(str(main), output=str(folder / ARTICLE), ignore_system_fonts=True)
    return folder / ARTICLE


if __name__ == "__main__":
    try:
        print("Article:", write_article(Path(sys.argv[1])).resolve())
    except InputError as error:
        sys.exit(str(error))
