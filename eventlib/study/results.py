"""What a notebook leaves behind: tidy tables, figures, claims, and a manifest that lists them.

The report is built from manifests alone, so its numbers and verdicts cannot drift from the files.
"""

import json
import platform
import tomllib
from collections.abc import Iterable
from dataclasses import asdict, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any, TypeAlias

import pandas as pd
from IPython.display import HTML, Image, Markdown, display
from matplotlib.figure import Figure

from eventlib.corpora.sources import SOURCES
from eventlib.errors import InputError
from eventlib.study import tables
from eventlib.study.claims import NOT_TESTABLE, Claim
from eventlib.study.corpus_choice import SAMPLE, check_usable, data_digests, settle_corpus

MANIFEST_FORMAT = 1
PACKAGES = ("eventlib", "numpy", "scipy", "pandas", "scikit-learn", "nltk", "spacy", "matplotlib")
PAGES = ("naughton", "zhang", "our-methods")
PRINT = "print"
DPI = 130
CAVEATS = tomllib.loads(
    (Path(__file__).parent / "report/templates/caveats.toml").read_text("utf-8")
)
Data: TypeAlias = pd.DataFrame | str | None


class Results:
    """The results of one notebook. Pass every parameter, so that each table carries its settings.

    ``task`` names the corpora that the notebook reads: those of "clustering", "agreement",
    "ordering", "sorting", "story" or "incidents", or of several with spaces between. A ``corpus``
    with no cases for it is refused. ``page`` is the notebook's page of the report, "naughton",
    "zhang" or "our-methods". There, notebooks stand in order of ``place_on_page``, then of name.

    Read the corpus from ``results.corpus``, which is the sample when the public ones cannot be had.
    ``results[name]`` is an exhibit's Figure or DataFrame, and ``results.tables[name]`` a CSV's.
    """

    def __init__(
        self,
        notebook: str,
        *,
        task: str,
        output: str,
        corpus: str,
        page: str | None = None,
        place_on_page: float | None = None,
        **settings: Any,
    ) -> None:
        if page is not None and page not in PAGES:
            raise InputError(f"page must be one of {', '.join(PAGES)}, not {page!r}")
        check_usable(corpus, task.split(), notebook)
        self.notebook = notebook
        page = page or next((each for each in PAGES if each in notebook), PAGES[-1])
        self._place = {"tasks": task.split(), "page": page, "place_on_page": place_on_page}
        self.corpus = settle_corpus(corpus)
        self.folder = Path(output) if self.corpus == corpus else Path(output, SAMPLE)
        for part in ("manifests", PRINT):
            (self.folder / part).mkdir(parents=True, exist_ok=True)
        self.settings = {"corpus": Path(self.corpus).name, **settings}
        self.tables: dict[str, pd.DataFrame] = {}
        self._digests = {
            k: v for t in task.split() for k, v in data_digests(self.corpus, t).items()
        }
        self._shown: dict[str, Figure | pd.DataFrame] = {}
        self._exhibits: dict[str, dict[str, Any]] = {}
        self._claims: dict[str, Claim] = {}
        self._headlines: dict[str, tuple[str, str]] = {}
        self._caveats: dict[str, dict[str, str]] = {}

    def __getitem__(self, name: str) -> Figure | pd.DataFrame:
        return self._shown[name]

    def save(self, name: str, table: pd.DataFrame) -> None:
        """Write a tidy table as ``name``.csv, rounded so that it compares across machines."""
        rounded = table.round(5).replace(-0.0, 0.0)
        rounded.to_csv(self.folder / f"{name}.csv", index=False, lineterminator="\n")
        self.tables[name] = table

    def show_table(
        self, name: str, view: pd.DataFrame, *, title: str, caption: str, data: Data = None
    ) -> None:
        """Show a short table here and in the report, and write it as LaTeX.

        ``data`` is the table of numbers to save with it, or the name of one that is saved.
        """
        cells = tables.as_text(view)
        columns, rows = list(cells.columns), cells.to_numpy().tolist()
        (self.folder / PRINT / f"{name}.tex").write_text(
            tables.to_latex(cells.reset_index(drop=True)), "utf-8"
        )
        content = {"columns": columns, "rows": rows}
        self._shown[name] = view
        self._exhibit(name, title, caption, data, HTML(cells.to_html(index=False)), content)

    def show_figure(
        self,
        name: str,
        figure: Figure,
        *,
        title: str,
        caption: str,
        alt: str,
        data: Data = None,
        first_page: bool = False,
    ) -> None:
        """Show a figure here and in the report, and write it as PDF. The caption is the finding.

        With ``first_page``, the report's first page shows it too.
        """
        path = self.folder / f"{name}.png"
        # Laying a figure out costs as much as drawing it, so it is done once for both files.
        layout = figure.get_layout_engine()
        if layout is not None:
            layout.execute(figure)
        figure.set_layout_engine(None)
        figure.savefig(path, dpi=DPI, metadata={"Software": None})
        figure.savefig(self.folder / PRINT / f"{name}.pdf", metadata={"CreationDate": None})
        figure.set_layout_engine(layout)
        self._shown[name] = figure
        picture = Image(path.read_bytes(), alt=alt)
        content = {"image": path.name, "alt": alt, "first_page": first_page}
        self._exhibit(name, title, caption, data, picture, content)

    def _exhibit(
        self, name: str, title: str, caption: str, data: Data, shown: Any, content: dict
    ) -> None:
        if isinstance(data, pd.DataFrame):
            self.save(name, data)
        saved = data if isinstance(data, str) else name if name in self.tables else None
        self._exhibits[name] = {"title": title, "caption": caption, "data": saved, **content}
        table = self.tables.get(saved or "", pd.DataFrame())
        if "method" in table:
            self._exhibits[name]["methods"] = list(map(str, table["method"].unique()))
        display(Markdown(f"**{title}**"), shown, Markdown(caption))
        corpora = " ".join(map(str, set(table.get("corpus", ())))).lower()
        if "backgrounds" in corpora and "ecb" in corpora:
            self.caveat("bias")
        if "conflict" in corpora:
            self.caveat("model-labelled")

    def caveat(self, name: str, text: str = "") -> None:
        """Record a limit of the results. It is shown once here, and once on the report's page.

        ``name`` is its title, or, with no ``text``, one of the common caveats: "aligned", "bias",
        "model-labelled", "oracles" or "people". Captions need not repeat it.
        """
        if not text and name not in CAVEATS:
            raise InputError(f"caveat {name!r} needs a text, as it is none of {', '.join(CAVEATS)}")
        # The common caveats are about the public corpora.
        applies = text or name == "oracles" or self._digests.keys() & SOURCES.keys() - {"verbocean"}
        if applies and name not in self._caveats:
            caveat = CAVEATS.get(name, {"title": name}) | ({"text": text} if text else {})
            self._caveats[name] = caveat
            display(Markdown(f"> **{caveat['title']}.** {caveat['text']}"))

    def judge(self, claims: Iterable[Claim]) -> None:
        """Record claims and show their verdicts. The sample is never evidence for one."""
        for claim in claims:
            if self.corpus == SAMPLE and claim.verdict != NOT_TESTABLE:
                ours = "Run on the model-written sample, which is no evidence."
                claim = replace(claim, ours=ours, summary=ours, verdict=NOT_TESTABLE)
                claim = replace(claim, rests_on="", other_seeds="", unsteady=False)
            self._claims[claim.id] = claim
            verdict = f"{claim.verdict.capitalize()} {claim.rests_on}".strip()
            said = f"{claim.ours} {claim.other_seeds}".strip()
            display(Markdown(f"**{claim.id}. {claim.claim}** *{verdict}.* {said}"))

    def headline(self, name: str, finding: str, figures: str) -> None:
        """Record a finding in plain words, and the figures behind it, for the first screen."""
        if self.corpus == SAMPLE:
            figures = f"{finding} {figures}"
            finding = "On the model-written sample, which is no evidence:"
        self._headlines[name] = finding, figures
        display(Markdown(f"**{finding}** {figures}"))

    def finish(self) -> None:
        """Write the manifest. The report shows nothing of a notebook that does not call this."""
        manifest = {
            "format": MANIFEST_FORMAT,
            "notebook": self.notebook,
            **self._place,
            "settings": self.settings,
            "data": self._digests,
            "versions": {"python": platform.python_version()}
            | {package: version(package) for package in PACKAGES},
            "tables": sorted(self.tables),
            "exhibits": self._exhibits,
            "claims": [asdict(claim) for claim in self._claims.values()],
            "headlines": self._headlines,
            "caveats": self._caveats,
        }
        text = json.dumps(manifest, indent=1, ensure_ascii=False) + "\n"
        (self.folder / "manifests" / f"{self.notebook}.json").write_text(text, encoding="utf-8")
