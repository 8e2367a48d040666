"""Released: the designs for the paper's future work. Notebook 5 has them on the page."""

from collections.abc import Iterable
from statistics import fmean

import pandas as pd

from eventlib._v01.naughton.scoring import pooled_scores, wide_table
from eventlib.clustering.agglomerate import History, agglomerate
from eventlib.clustering.choose_k import fit_event_rate
from eventlib.clustering.controls import segments
from eventlib.documents import Article
from eventlib.evaluation.oracles import best_threshold
from eventlib.evaluation.pairs import count_events
from eventlib.study.effects import effects
from eventlib.study.naughton.label_models import label_strings, likelihood_ratio, mdi, weighted_by
from eventlib.study.naughton.labelling import outlet_differences as outlet_differences
from eventlib.study.naughton.labelling import unbroken_pair_share as unbroken_pair_share
from eventlib.study.runners import Corpora, Trial, cosines_of, score_clusterers


def estimated_k(trials: Iterable[Trial]) -> pd.DataFrame:
    def plain(article: Article) -> History:
        return agglomerate(cosines_of(article.sentences))

    def rules(training: list[Article]) -> dict:
        mean = round(fmean(count_events(article.gold) for article in training))
        rate = fit_event_rate(label_strings(training))
        at = best_threshold([(article, plain(article)) for article in training])
        return {
            "training mean": lambda a: plain(a).cut(mean),
            "from length": lambda a: plain(a).cut(rate.k(len(a.sentences))),
            "cosine threshold": lambda a: plain(a).cut(plain(a).k_at(at)),
            "correct k (oracle)": lambda a: plain(a).cut(count_events(a.gold)),
        }

    scores = score_clusterers(trials, rules)
    table = wide_table(scores, ["corpus"], against="training mean")
    pairs = [("training mean", rule) for rule in scores["method"].unique()]
    saved = effects(scores, "k_error", against=pairs, seed=0)
    table["error"] = scores.groupby(["corpus", "method"], sort=False)["k_error"].mean().to_numpy()
    table[["error_saved", "saved_low", "saved_high"]] = saved[["value", "low", "high"]]
    return table


def segmentation(corpora: Corpora) -> pd.DataFrame:
    methods: dict = {"baseline": agglomerate, "segmentation": segments}
    whole = ([Trial(name, 0, [], list(articles))] for name, articles in corpora.items())
    scores = [pooled_scores(t, lambda _: methods, settings=("all", "event")) for t in whole]
    return wide_table(pd.concat(scores), ("corpus", "setting", "k"))


def several_events(trials: Iterable[Trial], *, alpha: float, max_states: int) -> pd.DataFrame:
    def methods(training: list[Article]) -> dict:
        automata = {"baseline": None, "mdi": mdi(training, alpha, max_states)}
        automata["likelihood-ratio"] = likelihood_ratio(training)
        return {name: weighted_by(automaton) for name, automaton in automata.items()}

    golds = ("first event", "several events")
    scores = (pooled_scores([t], methods, gold=g).assign(scoring=g) for t in trials for g in golds)
    return wide_table(pd.concat(scores), ("corpus", "scoring", "k"))
