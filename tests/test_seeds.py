"""Each notebook with a headline states it again under other seeds. None may differ."""

import json

import pandas as pd
import pytest

TABLES = {
    "zhang": "zhang_seeds",
    "ordering": "learned_ordering_seeds",
    "clustering": "learned_clustering_seeds",
    "story": "story_seeds",
}


@pytest.fixture
def headlines(root):
    manifests = [json.loads(path.read_bytes()) for path in root.glob("figures/manifests/*.json")]
    return {name: line[0] for each in manifests for name, line in each["headlines"].items()}


@pytest.mark.parametrize("name", TABLES)
def test_a_headline_is_the_same_under_every_seed(name, headlines, root):
    by_seed = pd.read_csv(root / "figures" / f"{TABLES[name]}.csv")
    assert by_seed["seed"].nunique() >= 3
    assert set(by_seed["finding"]) == {headlines[name]}


def test_so_is_what_naughtons_two_headlines_rest_on(headlines, root):
    by_seed = pd.read_csv(root / "figures" / "naughton_seeds.csv", index_col="seed")
    assert len(by_seed) >= 3 and len(by_seed.drop_duplicates()) == 1
    assert headlines.keys() == {*TABLES, "naughton", "naughton_when"}
