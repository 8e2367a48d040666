import numpy as np
import pandas as pd
import pytest
from scipy import stats

from eventlib.study.claims import claim
from eventlib.study.effects import POOLED_F1, effects_of
from eventlib.study.results import Results
from eventlib.study.style import interval_plot
from eventlib.study.wording import view


def scores_of(corpus="c", groups=None, **methods):
    return pd.DataFrame(
        {"corpus": corpus, "method": name, "case": str(i), "x": value}
        | {"group": groups[i] if groups else str(i)}
        for name, values in methods.items()
        for i, value in enumerate(values)
    )


def test_a_paired_interval_agrees_with_scipy():
    random = np.random.default_rng(0)
    old = random.normal(size=200)
    new = old + random.normal(0.1, 0.2, size=200)
    (row,) = effects_of(scores_of(old=old, new=new), "x", against="old", seed=0).itertuples()
    expected = stats.ttest_rel(new, old).confidence_interval()
    assert (row.method, row.against, row.cases) == ("new", "old", 200)
    assert (row.value, row.low, row.high) == pytest.approx(
        ((new - old).mean(), *expected), abs=3e-3
    )


def test_the_seed_reaches_the_resampler():
    scores = scores_of(a=np.random.default_rng(0).normal(size=30))
    first, again, other = (effects_of(scores, "x", seed=seed)["low"][0] for seed in (1, 1, 2))
    assert first == again != other


def test_a_case_that_is_scored_twice_counts_once():
    scores = scores_of(a=[0.0, 1.0])
    assert effects_of(pd.concat([scores, scores[1:]]), "x", seed=0)["value"][0] == 0.5


def test_only_cases_that_both_methods_score_are_paired():
    table = effects_of(scores_of(a=[1, 1, np.nan], b=[2, 2, 9, 9]), "x", against="a", seed=0)
    assert table[["cases", "value"]].values.tolist() == [[2, 1]]


def test_topics_can_weigh_equally():
    scores = scores_of(groups="aaab", m=[0, 0, 0, 1])
    means = [
        effects_of(scores, "x", seed=0, equal_topics=equal)["value"][0] for equal in (False, True)
    ]
    assert means == [0.25, 0.5]


def test_a_gain_that_comes_from_one_lucky_seed_is_not_clear():
    seeded = [scores_of(new=[gain] * 40).assign(seed=s) for s, gain in enumerate([-0.1, -0.1, 0.5])]
    scores = pd.concat([*seeded, scores_of(old=[0.0] * 40)])
    (row,) = effects_of(scores, "x", against="old", seed=0).itertuples()
    assert row.low < 0 < row.value == pytest.approx(0.1)


def test_a_pooled_measure_sums_before_it_divides():
    scores = scores_of(a=[0, 0]).assign(right=[1, 9], missed=[8, 0], wrong=[2, 0])
    assert effects_of(scores, POOLED_F1, seed=0)["value"][0] == pytest.approx(20 / 30)


def test_holm_spans_the_cells_of_a_comparison():
    scores = pd.concat(scores_of(c, old=[0] * 6, new=[1] * 6) for c in "abcd")
    table = effects_of(scores, "x", against="old", seed=0, test=True)
    assert table["p"].tolist() == pytest.approx([2 / 64] * 4, abs=0.005)
    assert table["p_holm"].tolist() == pytest.approx((4 * table["p"]).tolist())
    assert "*" not in view(table, ["method"]).to_string()


FOR, AGAINST, SMALLER, OPEN = (0.1, 0.08, 0.12), (-0.1, -0.12, -0.08), (0, -0.01, 0.01), (0, -1, 1)


@pytest.mark.parametrize(
    ("planted", "expected"),
    [
        ([FOR, OPEN], "supported"),
        ([FOR, AGAINST], "mixed"),
        ([FOR, SMALLER], "mixed"),
        ([AGAINST, SMALLER, OPEN], "contradicted"),
        ([SMALLER, OPEN], "not supported"),
        ([OPEN, OPEN], "inconclusive"),
        ([(0.1, np.nan, np.nan)], "not testable"),
        ([], "not testable"),
        ([(0.1, 0.01, 0.19)], "supported"),
        ([(0.1, 0.01, 0.19), OPEN], "inconclusive"),
    ],
)
def test_the_rule_for_verdicts(planted, expected):
    table = pd.DataFrame(planted, columns=["value", "low", "high"], dtype=float)
    table = table.assign(corpus="c", published=0.05)
    assert claim("N1", table, "gain", evidence="e").verdict == expected


def test_an_exhibit_is_kept_for_the_notebook_and_for_print(tmp_path):
    results = Results("n", task="clustering", output=str(tmp_path), corpus="sample")
    table = effects_of(scores_of(**{"my_τ 5%": [0, 1, 1]}), "x", seed=0)
    figure = interval_plot(table, row="method", xlabel="x")
    results.show_table("t", view(table, ["method"]), title="T", caption="", data=table)
    results.show_figure("f", figure, title="F", caption="", alt="", data="t")
    results.finish()
    assert results["f"] is figure and results["t"]["method"].tolist() == ["my_τ 5%"]
    assert r"my\_$\tau$ 5\%" in (tmp_path / "print" / "t.tex").read_text()
    assert (tmp_path / "print" / "f.pdf").read_bytes().startswith(b"%PDF")
    assert '"methods": [\n    "my_τ 5%"' in (tmp_path / "manifests" / "n.json").read_text("utf-8")
