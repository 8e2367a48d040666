"""Rebuild the bundled ordering model from the whole of ECB+: ``make models``."""

from eventlib.corpora.ecbplus import read_ecbplus
from eventlib.corpora.fetch import fetch_source
from eventlib.news.commands.orderers import MODEL_FILE
from eventlib.news.learned.ordering.training import fit_orderer


def main() -> None:
    sets = read_ecbplus(fetch_source("ecbplus"))
    extracts = [extract for members in sets.values() for extract in members]
    MODEL_FILE.write_text(fit_orderer(extracts).to_json(), encoding="utf-8")
    print(f"{MODEL_FILE.name}: fitted to {len(extracts)} extracts")


if __name__ == "__main__":
    main()
