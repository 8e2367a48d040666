"""What a notebook leaves behind: tidy tables, figures, claims, and a manifest that lists them.

The report is built from manifests alone, so its numbers and verdicts cannot drift from the files.
"""

import json
import platform
from collections.abc import Iterable
from dataclasses import asdict, replace
from importlib.metadata import version
from pathlib import Path
from typing import Any

import pandas as pd
from IPython.display import HTML, Image, Markdown, display
from matplotlib.figure import Figure

from eventlib.study.claims import NOT_TESTABLE, Claim
from eventlib.study.corpus_choice import SAMPLE, data_digests, settle_corpus

MANIFEST_FORMAT = 1
PACKAGES = ("eventlib", "numpy", "scipy", "pandas", "scikit-learn", "nltk", "spacy", "matplotlib")


class Results:
    """The results of one notebook. Pass every parameter, so that each table carries its settings.

    ``task`` is "clustering" or "ordering". Read the corpus from ``results.corpus``, which is the
    sample when the public corpora cannot be had.
    """

    def __init__(
        self, notebook: str, *, task: str, output: str, corpus: str, **settings: Any
    ) -> None:
        self.notebook = notebook
        self.corpus = settle_corpus(corpus)
        self.folder = Path(output) if self.corpus == corpus else Path(output, SAMPLE)
        (self.folder / "manifests").mkdir(parents=True, exist_ok=True)
        self.settings = {"corpus": Path(self.corpus).name, **settings}
        self._digests = data_digests(self.corpus, task)
        self._tables: list[str] = []
        self._exhibits: dict[str, dict[str, Any]] = {}
        self._claims: dict[str, Claim] = {}
        self._headlines: dict[str, tuple[str, str]] = {}

    def save(self, name: str, table: pd.DataFrame) -> None:
        """Write a tidy table as ``name``.csv, rounded so that it compares across machines."""
        rounded = table.round(5).replace(-0.0, 0.0)
        rounded.to_csv(self.folder / f"{name}.csv", index=False, lineterminator="\n")
        self._tables = sorted({*self._tables, name})

    def show_table(
        self, name: str, view: pd.DataFrame, *, title: str, caption: str, data: str | None = None
    ) -> None:
        """Show a short table here and in the report. ``data`` names its CSV, if not ``name``."""
        cells = view.map(_cell)
        content = {"columns": list(map(str, cells.columns)), "rows": cells.to_numpy().tolist()}
        self._exhibit(name, title, caption, data, HTML(cells.to_html(index=False)), content)

    def show_figure(
        self,
        name: str,
        figure: Figure,
        *,
        title: str,
        caption: str,
        alt: str,
        data: str | None = None,
    ) -> None:
        """Show a figure here and in the report. The caption states the finding."""
        path = self.folder / f"{name}.png"
        figure.savefig(path, dpi=130, metadata={"Software": None})
        picture = Image(path.read_bytes(), alt=alt)
        self._exhibit(name, title, caption, data, picture, {"image": path.name, "alt": alt})

    def _exhibit(
        self, name: str, title: str, caption: str, data: str | None, shown: Any, content: dict
    ) -> None:
        table = data or (name if name in self._tables else None)
        self._exhibits[name] = {"title": title, "caption": caption, "data": table, **content}
        display(Markdown(f"**{title}**"), shown, Markdown(caption))

    def judge(self, claims: Iterable[Claim]) -> None:
        """Record claims and show their verdicts. The sample is never evidence for one."""
        for claim in claims:
            if self.corpus == SAMPLE and claim.verdict != NOT_TESTABLE:
                ours = "Run on the model-written sample, which is no evidence."
                claim = replace(claim, ours=ours, verdict=NOT_TESTABLE)
            self._claims[claim.id] = claim
            display(Markdown(f"**{claim.id}. {claim.claim}** *{claim.verdict}.* {claim.ours}"))

    def headline(self, name: str, finding: str, figures: str) -> None:
        """Record a finding in plain words, and the figures behind it, for the first screen."""
        if self.corpus == SAMPLE:
            finding = "On the model-written sample, which is no evidence:"
        self._headlines[name] = finding, figures
        display(Markdown(f"**{finding}** {figures}"))

    def finish(self) -> None:
        """Write the manifest."""
        manifest = {
            "format": MANIFEST_FORMAT,
            "notebook": self.notebook,
            "settings": self.settings,
            "data": self._digests,
            "versions": {"python": platform.python_version()}
            | {package: version(package) for package in PACKAGES},
            "tables": self._tables,
            "exhibits": self._exhibits,
            "claims": [asdict(claim) for claim in self._claims.values()],
            "headlines": self._headlines,
        }
        text = json.dumps(manifest, indent=1, ensure_ascii=False) + "\n"
        (self.folder / "manifests" / f"{self.notebook}.json").write_text(text, encoding="utf-8")


def _cell(value: Any) -> str:
    if pd.isna(value):
        return "–"
    return f"{value:.3f}" if isinstance(value, float) else str(value)
