"""Each headline is stated again under other seeds. It holds, or says where it does not."""

import json
import re

import pandas as pd
import pytest

TABLES = {
    "zhang_gaps": "zhang_seeds",
    "zhang_lead_and_walk": "zhang_when_seeds",
    "learned_ordering_gains": "learned_ordering_seeds",
    "story": "story_seeds",
}


@pytest.fixture
def headlines(root):
    manifests = [json.loads(path.read_bytes()) for path in root.glob("figures/manifests/*.json")]
    return {name: pair for each in manifests for name, pair in each["headlines"].items()}


@pytest.mark.parametrize("name", TABLES)
def test_a_headline_is_the_same_under_every_seed(name, headlines, root):
    by_seed = pd.read_csv(root / "figures" / f"{TABLES[name]}.csv")
    finding, _ = headlines[name]
    assert by_seed["seed"].nunique() >= 3
    assert set(by_seed["finding"]) == {finding}


def test_so_is_what_naughtons_headlines_on_gains_rest_on(root):
    by_seed = pd.read_csv(root / "figures" / "naughton_seeds.csv", index_col="seed")
    assert len(by_seed) >= 3 and len(by_seed.drop_duplicates()) == 1


def test_the_clusterers_headline_names_each_corpus_that_turns_on_the_seed(headlines, root):
    by_seed = pd.read_csv(root / "figures" / "learned_clustering_seeds.csv")
    clear = [set(re.findall("[A-Z]+", corpora)) for corpora in by_seed["clear on"]]
    _, figures = headlines["clustering"]
    corpora = {"CASIE", "GVC", "MUC", "CEO"}
    assert len(clear) >= 3
    assert {name for name in corpora if name in figures} == corpora - set.intersection(*clear)


def test_every_headline_is_accounted_for(headlines):
    checked = {*TABLES, "naughton", "naughton_when", "clustering"}
    assert headlines.keys() - checked == {"naughton_automata", "incident_counts"}
    assert "other seeds" in headlines["naughton_automata"][1]
