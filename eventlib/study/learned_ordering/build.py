"""Rebuild the bundled ordering model from the whole of ECB+: ``make models``."""

from eventlib.corpora.ecbplus import read_ecbplus
from eventlib.corpora.fetch import fetch_source
from eventlib.ordering.learned.training import fit_orderer
from eventlib.tasks.orderers import MODEL_FILE


def main() -> None:
    sets = read_ecbplus(fetch_source("ecbplus"))
    extracts = [extract for members in sets.values() for extract in members]
    MODEL_FILE.write_text(fit_orderer(extracts).to_json(), encoding="utf-8")
    print(f"{MODEL_FILE.name}: fitted to {len(extracts)} extracts")


if __name__ == "__main__":
    main()
