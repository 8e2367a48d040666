"""The public names of eventlib.study: the amended rule, seeds, sentences, tables and figures."""

import ast
import json
import re
import subprocess
import sys
from importlib import import_module

import numpy as np
import pandas as pd
import pytest
from matplotlib.text import Text

from eventlib import InputError, study
from eventlib.study import Results, across_seeds, as_table1, claim, conditions, tables, wording

FOR, AGAINST, SMALLER, OPEN = (0.1, 0.08, 0.12), (-0.1, -0.12, -0.08), (0, -0.01, 0.01), (0, -1, 1)
# Above zero alone, but not once it is widened for two.
BARELY = (0.1, 0.01, 0.19)


def planted(*estimates, **columns):
    table = pd.DataFrame(estimates, columns=["value", "low", "high"], dtype=float)
    return table.assign(**{"corpus": list("abcd")[: len(table)], **columns})


def test_every_public_name_loads_and_is_documented(root):
    page = (root / "docs" / "study.md").read_text(encoding="utf-8")
    for name in study.__all__:
        assert getattr(study, name).__doc__, name
        assert re.search(rf"`{name}[`(]", page), name


def names_imported_by(notebook):
    cells = json.loads(notebook.read_bytes())["cells"]
    code = "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == "code")
    imports = (node for node in ast.walk(ast.parse(code)) if isinstance(node, ast.ImportFrom))
    ours = (node for node in imports if node.module.startswith("eventlib."))
    return {(node.module, alias.name) for node in ours for alias in node.names}


def test_notebooks_take_each_public_name_from_its_public_place(root):
    public = [getattr(study, name) for name in study.__all__]
    for notebook in root.glob("notebooks/*.ipynb"):
        for module, name in names_imported_by(notebook):
            imported = getattr(import_module(module), name, None)
            is_public = any(imported is each for each in public)
            assert module == "eventlib.study" or not is_public, (notebook.name, module, name)


def test_the_notebook_that_readers_copy_uses_only_promised_names(root):
    pages = [root / "docs" / name for name in ("api.md", "study.md")]
    lines = [line for page in pages for line in page.read_text(encoding="utf-8").splitlines()]
    for module, name in names_imported_by(root / "notebooks" / "12_your_own_method.ipynb"):
        if module != "eventlib.study":
            home = module.removeprefix("eventlib.")
            listed = [f"`{home}`", f"`{name}`"] if name != "published" else [f"`{home}.{name}`"]
            assert any(all(part in line for part in listed) for line in lines), (module, name)


def test_importing_the_names_loads_nothing_heavy():
    code = "import eventlib.study, sys; assert not {'numpy', 'pandas'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_example_in_the_docs_runs(root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page, names = (root / "docs" / "study.md").read_text(encoding="utf-8"), {}
    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], names)
    assert names["repeats"]["seed"].tolist() == [1, 1, 2, 2]
    assert (tmp_path / "runs/mine/manifests/20_length.json").exists()


def test_an_effect_of_exactly_zero_is_smaller_even_with_nothing_published():
    assert claim("x", planted((0, 0, 0)), "it", evidence="e").verdict == "not supported"
    assert claim("x", planted((0, -1e-4, 0)), "it", evidence="e").verdict == "inconclusive"


@pytest.mark.parametrize(
    ("second", "side"), [(FOR, "for"), (OPEN, "open"), (SMALLER, "smaller"), (AGAINST, "against")]
)
def test_a_condition_takes_its_weakest_result_against_several_rivals(second, side):
    for rows in ([BARELY, second], [second, BARELY]):
        table = planted(*rows, corpus="a", against=["F", "H"], published=0.05)
        (condition,) = claim("x", table, "it", evidence="e", rivals="against").conditions
        assert condition["side"] == side
        assert claim("x", table, "it", evidence="e", rivals="against").ours.count("[") == 1


def test_rivals_are_ranked_and_only_conditions_widen_the_interval():
    table = planted(OPEN, SMALLER, BARELY, FOR, corpus=list("bbaa"), published=0.05)
    assert conditions(table, by=["corpus"])["side"].tolist() == ["smaller", "open"]


def test_a_claim_says_whether_its_verdict_holds_under_other_seeds():
    def other_seeds(by_seed):
        repeats = across_seeds(lambda seed: planted(by_seed[seed]), by_seed)
        return claim("x", planted(FOR), "it", evidence="e", repeats=repeats).other_seeds

    assert other_seeds({1: FOR, 2: BARELY}) == "The verdict is the same under seeds 1 and 2."
    assert other_seeds({1: FOR, 2: OPEN}) == (
        "The verdict does not hold under every seed: under seed 2 it is “inconclusive”."
    )
    assert other_seeds({}) == ""


def test_clearly_means_what_it_does_in_a_verdict():
    assert wording.tally(planted(BARELY)) == "clearly higher in 1 of 1"
    assert wording.tally(planted(OPEN)) == "clearly different in none of 1"
    table = planted(BARELY, AGAINST)
    assert wording.tally(table) == "clearly lower in 1 of 2"
    # Clear once widened for two, but not if it were widened twice.
    judged = conditions(planted((0.1, 0.02, 0.18), OPEN))
    assert len(wording.clear(judged)[0]) == 1


def test_a_comparison_gives_its_meaning_and_then_one_number():
    assert wording.comparison(planted(OPEN, AGAINST, FOR, (0.3, 0.2, 0.4)), "X", "Y", "τ") == (
        "On c and d, X does clearly better than Y (a gain in τ of 0.10 to 0.30). "
        "On b, it does clearly worse (a loss in τ of 0.10, with an interval from 0.08 to 0.12). "
        "On a, it is not clearly different (a gain in τ of 0.00, with an interval from -1.00 to "
        "1.00)."
    )
    assert "too few cases" in wording.comparison(planted((1, np.nan, np.nan)), "X", "Y")


def test_a_page_or_a_caveat_that_does_not_exist_is_refused(tmp_path):
    where = {"task": "ordering", "output": str(tmp_path), "corpus": "sample"}
    with pytest.raises(InputError, match="naughton, zhang, our-methods, not 'zang'"):
        Results("n", page="zang", **where)
    with pytest.raises(InputError, match="needs a text"):
        Results("n", **where).caveat("baias")


def table1(corpora):
    rows = [
        {"corpus": corpus, "k": k, "linkage": linkage, "method": method, "p_holm": 0.02}
        for corpus in corpora
        for method in ("rival", "baseline", "mdi")
        for k in ("best", "correct")
        for linkage in ([None] if method == "rival" else ["average", "complete", "single"])
    ]
    return as_table1(pd.DataFrame(rows).assign(measure="f1", value=0.1234))


def test_table_1_is_printed_in_the_papers_shape():
    shown = tables.as_text(table1(["gvc"])).set_index("algorithm").drop(columns="corpus")
    assert list(shown)[:3] == ["a-link paper", "a-link ours", "c-link paper"]
    assert shown.loc["SEQ (best k)"].tolist()[:3] == ["61.0*", "12.3*", "56.9*"]
    assert shown.index[-1] == "rival (best k)"
    assert shown.iloc[-1].tolist() == ["–", "12.3*", "–", "–", "–", "–"]


def test_a_figure_with_long_labels_is_legible_on_a_phone():
    long = "a label that is far too long to stand on one line of a narrow figure"
    table = planted(FOR, OPEN, AGAINST, SMALLER, method=long, setting=long)
    figure = study.interval_plot(table, row="method", series="setting", xlabel=long)
    figure.draw_without_rendering()
    smallest = min(text.get_fontsize() for text in figure.findobj(Text) if text.get_text())
    assert smallest / 72 * 343 / figure.get_figwidth() >= 10
    drawn = figure.get_tightbbox()
    assert drawn.x0 >= 0 and drawn.x1 <= figure.get_figwidth()
