"""Rebuild the bundled clustering models, each from the whole of its corpus: ``make models``."""

from eventlib.clustering.learned import fit_model
from eventlib.corpora.fetch import fetch_source
from eventlib.study.labelled_corpora import READERS
from eventlib.tasks.clusterers import CORPUS_OF_MODEL, MODEL_FOLDER


def main() -> None:
    for name, corpus in CORPUS_OF_MODEL.items():
        model = fit_model(READERS[corpus](fetch_source(corpus)))
        (MODEL_FOLDER / f"{name}.json").write_text(model.to_json(), encoding="utf-8")
        print(name, model)


if __name__ == "__main__":
    main()
