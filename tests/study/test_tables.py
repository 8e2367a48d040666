"""What the two comparisons give, as a view and as LaTeX."""

import shutil
import subprocess

import numpy as np
import pandas as pd
import pytest

from eventlib import InputError, compare_clusterers, compare_orderers, to_latex
from eventlib.study import Results, view

LONG = pd.DataFrame(
    {
        "corpus": "spark-200",
        "method": ["my_sort & 5%", "position"],
        "cases": 64,
        "tau": [-0.25, 0.43],
        "tau_low": [-0.3, 0.38],
        "tau_high": [-0.2, 0.47],
        "gain": [-0.68, np.nan],
        "gain_low": [-0.75, np.nan],
        "gain_high": [-0.0002, np.nan],
        "against": "position",
    }
)


@pytest.fixture(scope="module")
def comparisons():
    mine = {"mine": lambda training: lambda article: [1] * len(article.sentences)}
    return {
        (task, shape): compare(methods, "sample", ours=ours, runs=1, shape=shape)
        for task, compare, methods, ours in (
            ("order", compare_orderers, {}, ["random", "chronological"]),
            ("cluster", compare_clusterers, mine, []),
        )
        for shape in ("long", "paper")
    }


def test_a_comparison_becomes_a_plain_booktabs_table():
    assert to_latex(LONG).splitlines() == [
        r"\begin{tabular}{llrrr}",
        r"\toprule",
        r"corpus & method & cases & $\tau$ & gain over position \\",
        r"\midrule",
        r"SPARK-200 & my\_sort \& 5\% & 64 & $-$0.250 & $-$0.680 [$-$0.750, $-$0.0002] \\",
        r" & position & 64 & 0.430 & – \\",
        r"\bottomrule",
        r"\end{tabular}",
    ]
    assert "0.430 [0.380, 0.470]" in to_latex(LONG, all_intervals=True)
    assert to_latex(LONG.set_index(["corpus", "method"])) == to_latex(LONG)
    assert "gain" in LONG and "against" in LONG


def test_the_papers_shapes_keep_their_headings_precision_and_stars(comparisons):
    table1, table3 = (to_latex(comparisons[task, "paper"]) for task in ("cluster", "order"))
    assert r"\multicolumn{2}{c}{a-link}" in table1 and "& SEQ (best k) & 61.0* &" in table1
    assert r"\multicolumn{2}{c}{200w $\tau$}" in table3 and "& B: by date & 0.387 &" in table3
    assert "stars" not in table1 + table3 and "nan" not in (table1 + table3).lower()


@pytest.mark.parametrize("task", ["order", "cluster"])
def test_an_exhibit_in_a_papers_shape_is_printed_alike(comparisons, task, tmp_path):
    table = comparisons[task, "paper"]
    results = Results("n", task="clustering", output=str(tmp_path), corpus="sample")
    results.show_table("t", table, title="T", caption="")
    assert (tmp_path / "print" / "t.tex").read_text("utf-8") == to_latex(table)


@pytest.mark.skipif(not shutil.which("pdflatex"), reason="needs pdflatex")
def test_every_kind_of_table_compiles(comparisons, tmp_path):
    awkward = pd.DataFrame({"a_b": ["[a] ε < 5% & Φ ~ #1", "*\\x^{\n\n"], "c": "Long words. " * 9})
    parts = map(to_latex, [*comparisons.values(), LONG, LONG.iloc[:0], awkward])
    opening = r"\documentclass{article}\usepackage{booktabs}\begin{document}"
    (tmp_path / "all.tex").write_text(opening + "\n".join(parts) + r"\end{document}", "utf-8")
    command = ["pdflatex", "-interaction=nonstopmode", "-draftmode", "all.tex"]
    log = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert log.returncode == 0, log.stdout


def test_a_comparison_is_viewed_with_a_row_for_each_method(comparisons):
    shown = view(LONG, ["method"]).set_index("method")
    assert list(shown) == ["SPARK-200 τ", "SPARK-200 gain"]
    assert shown.loc["position", "SPARK-200 τ"] == "0.430 [0.380, 0.470]"
    assert pd.isna(shown.loc["position", "SPARK-200 gain"])
    assert list(view(LONG, ["corpus", "method"])) == ["corpus", "method", "τ", "gain"]
    for task in ("order", "cluster"):
        table = comparisons[task, "long"]
        assert set(view(table, ["method"])["method"]) == set(table["method"])


def test_what_cannot_be_shown_is_refused(comparisons):
    with pytest.raises(InputError, match="shape='long'"):
        view(comparisons["order", "paper"], ["peer"])
    with pytest.raises(InputError, match="DataFrame"):
        to_latex([1])
