"""The public names of eventlib.study: the amended rule, seeds, sentences, tables and figures."""

import re
import subprocess
import sys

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
    page = (root / "docs" / "api.md").read_text(encoding="utf-8")
    for name in study.__all__:
        assert getattr(study, name).__doc__, name
        assert re.search(rf"`{name}[`(]", page), name


def test_importing_the_names_loads_nothing_heavy():
    code = "import eventlib.study, sys; assert not {'numpy', 'pandas'} & set(sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_the_examples_in_the_docs_run(root, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page, names = (root / "docs" / "study.md").read_text(encoding="utf-8"), {}
    for example in re.findall(r"```python\n(.*?)```", page, re.DOTALL):
        exec(example, names)
    assert set(names["table"]["method"]) >= {"mine", "mdi"}
    assert set(names["repeats"]["seed"]) == set(range(10))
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


@pytest.mark.parametrize(
    ("agreeing", "verdict"), [(10, "supported"), (8, "supported"), (7, "inconclusive")]
)
def test_a_verdict_is_stated_only_if_eight_of_ten_seeds_give_it(agreeing, verdict):
    repeats = across_seeds(lambda seed: planted(FOR if seed < agreeing else AGAINST), range(10))
    judged = claim("x", planted(FOR), "it", evidence="e", repeats=repeats)
    assert (judged.verdict, judged.unsteady) == (verdict, agreeing < 8)
    assert str(agreeing) in judged.other_seeds
    assert judged.rests_on == ("" if judged.unsteady else "on a")


def test_a_verdict_that_only_the_pooled_seeds_give_is_not_stated():
    repeats = across_seeds(lambda seed: planted(OPEN), range(10))
    assert claim("x", planted(FOR), "it", evidence="e", repeats=repeats).verdict == "inconclusive"


@pytest.mark.parametrize(
    ("estimates", "corpora", "said"),
    [
        ([AGAINST, OPEN, SMALLER], "abc", "on a"),
        ([AGAINST, AGAINST, OPEN], "aab", "on a"),
        ([AGAINST, AGAINST], "ab", ""),
        ([OPEN, SMALLER], "ab", "on b"),
        ([OPEN, OPEN], "ab", ""),
        ([FOR, AGAINST, SMALLER], "abc", "(holds only on a)"),
        ([FOR, FOR, SMALLER], "abc", "(fails only on c)"),
    ],
)
def test_a_verdict_names_the_corpus_that_it_rests_on(estimates, corpora, said):
    table = planted(*estimates, corpus=list(corpora), published=0.05)
    assert claim("x", table, "it", evidence="e").rests_on == said


def test_the_count_of_stars_follows_the_stars_in_the_table():
    table = planted(BARELY, AGAINST, FOR, method="m", p_holm=[0.04, 0.001, 0.2])
    shown = study.view(table, ["method"]).iloc[0, 1:]
    assert shown.str.endswith("*").tolist() == [True, True, False]
    assert wording.starred(table) == "starred as higher in 1 and as lower in 1 of 3"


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
