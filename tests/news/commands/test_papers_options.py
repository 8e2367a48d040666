"""The two papers' methods, with a user's own automaton, peer and alphas."""

import json
from dataclasses import replace

import pytest

import eventlib
from eventlib import InputError
from eventlib.cli import main
from eventlib.corpora.lexicons import load_lexicon
from eventlib.ordering.orderer import Orderer, Reader
from eventlib.ordering.parsing import parse_sentences
from eventlib.ordering.tuned import default_settings

# Every two sentences share one word of two, so the automaton alone decides.
ARTICLE = {"id": "a", "sentences": ["Fire barn.", "Fire mill.", "Fire shop.", "Fire dock."]}
RUNS = eventlib.learn_automaton(["NCNC"] * 50 + ["NNNC", "NCNN"] * 10)
RETURNS = eventlib.learn_automaton(["NNBB"] * 50 + ["NNBN", "NNNB"] * 10)


@pytest.mark.parametrize(("automaton", "events"), [(RUNS, [1, 1, 2, 2]), (RETURNS, [1, 2, 1, 2])])
def test_the_users_automaton_decides_the_merges(automaton, events):
    (found,) = eventlib.cluster([ARTICLE], method="mdi", automaton=automaton, k=2)
    assert found["events"] == events
    assert "trained_on" not in found["grouped_by"]


def test_the_command_takes_a_saved_automaton_and_never_overwrites_it(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    RETURNS.save("mine.json")
    (tmp_path / "a.jsonl").write_text(json.dumps(ARTICLE))
    command = ["cluster", "a.jsonl", "--method", "mdi", "--automaton", "mine.json", "--k", "2"]
    assert main([*command, "-o", "-"]) == 0
    assert json.loads(capsys.readouterr().out)["events"] == [1, 2, 1, 2]
    assert main([*command, "-o", "mine.json"]) == 2


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"model": RUNS}, "automaton="),
        ({"model": 3}, "model must be"),
        ({"automaton": RUNS, "method": "learned"}, "mdi method only"),
        ({"automaton": ["NCX"]}, "learn_automaton"),
        ({"automaton": "absent.json"}, "absent.json"),
        ({"automaton": eventlib.learn_automaton([[1, 1, 2]])}, r"symbols are \[1, 2\]"),
    ],
)
def test_a_wrong_automaton_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        eventlib.cluster([ARTICLE], **{"method": "mdi", **options})


def test_the_peer_and_alphas_reach_the_orderer():
    extract = eventlib.sample_extracts()[0]
    reader = Reader(parse_sentences, load_lexicon("auto"))
    orderer = Orderer(extract, reader.read(extract), reader.lexicon)
    orders = set()
    for peer, alphas in [("B", {}), ("G", {}), ("G", {"alpha3": 1, "alpha5": 0})]:
        (found,) = eventlib.order([extract], method="two-layer", peer=peer, **alphas)
        picks = [tuple(pick) for pick in found["extract"]]
        assert picks == orderer.order(replace(default_settings(peer), **alphas))
        orders.add(tuple(picks))
    assert len(orders) == 3


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"peer": "Z"}, "peer must be one of A"),
        ({"alpha5": 1.5}, "alpha5 must be from 0 to 1"),
        ({"alpha2": float("nan")}, "alpha2 must be from 0 to 1"),
        ({"alpha4": "0.5"}, "alpha4 must be from 0 to 1"),
        ({"peer": "B", "alpha5": 0.5}, "no effect on peer B"),
        ({"peer": "D", "alpha3": 0.5}, "which uses alpha2, alpha5"),
        ({"method": "position", "peer": "G"}, "peer works with the two-layer method only"),
        ({"method": "learned", "alpha3": 0}, "alpha3 works with the two-layer method only"),
    ],
)
def test_a_wrong_peer_or_alpha_is_refused_in_python_and_by_the_command(options, cause, capsys):
    options = {"method": "two-layer", **options}
    with pytest.raises(InputError, match=cause):
        eventlib.order(["Rain fell.", "It stopped."], **options)
    if "alpha4" not in options:  # On the command line, every value starts as text.
        assert main(["order", "-", *(f"--{name}={options[name]}" for name in options)]) == 2
        assert cause in capsys.readouterr().err
