"""With no option, ``cluster`` finds the events of news on any subject."""

import json

import pytest

import eventlib
from eventlib.cli import main

FLOOD = [
    "Floodwater swept through the village of Marlbeck on Saturday after a dyke collapsed.",
    "The valley is known for its orchards.",
    "Firefighters rescued eleven people from their roofs on Sunday.",
    "The county closed two bridges on Monday.",
]
OTHER_NEWS = {
    "business": "Orvane Foods bought its rival Pellick for 40 million dollars on Tuesday.",
    "sport": "Tarn United beat Oster City 3-1 and won the cup on Saturday.",
    "court": "A judge sentenced the former mayor to six years in prison on Friday.",
    "shooting": "A man was shot and killed outside a bar on Sunday night.",
}


def test_the_command_finds_a_floods_events(tmp_path):
    (tmp_path / "flood.txt").write_text(" ".join(FLOOD), encoding="utf-8")
    main(["cluster", str(tmp_path / "flood.txt"), "-o", str(tmp_path / "events.jsonl")])
    flooding, orchards, rescue, _ = json.loads((tmp_path / "events.jsonl").read_bytes())["events"]
    assert orchards == 0
    assert 0 < flooding < rescue


@pytest.mark.parametrize("subject", OTHER_NEWS)
def test_so_it_does_on_other_subjects(subject):
    (found,) = eventlib.cluster([f"{OTHER_NEWS[subject]} The town lies on a hill."])
    assert found["events"] == [1, 0]


def test_the_model_of_shootings_is_still_to_be_had():
    (found,) = eventlib.cluster([" ".join(FLOOD)], model="violence")
    assert found["grouped_by"]["model"] == "violence"
    assert not any(found["events"])
