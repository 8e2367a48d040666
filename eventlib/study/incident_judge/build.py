"""Rebuild the judge behind `incidents`, and the calibration of its confidence: ``make models``.

Most labelled texts are in corpora that the project does not fetch. docs/data.md says where they
are from, and without them the bundled files are left as they are.
"""

import json
from functools import cache

from eventlib.atomic import write_whole
from eventlib.corpora.sources import data_folder
from eventlib.news.incidents import confidence, judge
from eventlib.study.incident_judge.gold import conflict_gold, muc_gold, shootings_gold
from eventlib.study.incident_judge.scoring import Table, fit_calibration, judge_without, table_of

UNFETCHED = ("incidents", "timeline17")


def missing_folders() -> list[str]:
    return [str(data_folder() / name) for name in UNFETCHED if not (data_folder() / name).is_dir()]


@cache
def calibration_tables() -> list[Table]:
    """Each is made by a judge that never saw its corpus, as a user's articles will be."""
    golds = [*conflict_gold(), muc_gold(held_out=False), shootings_gold(held_out=False)]
    return [table_of(gold, judge_without(gold.sources)) for gold in golds]


def main() -> None:
    if missing := missing_folders():
        print(f"{judge.MODEL_FILE.name}: not rebuilt, for want of {' and '.join(missing)}")
        return
    calibration = fit_calibration(calibration_tables())
    write_whole(judge.MODEL_FILE, judge_without(()).to_json())
    write_whole(confidence.MODEL_FILE, json.dumps(calibration.weights) + "\n")
    print(f"{judge.MODEL_FILE.name} and {confidence.MODEL_FILE.name}: fitted")


if __name__ == "__main__":
    main()
