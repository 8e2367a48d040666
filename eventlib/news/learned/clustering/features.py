"""Features of sentences and of pairs. A name's prefix is its group in the ablation."""

import numpy as np
from scipy.special import logit

from eventlib.news.learned.clustering.lexicon import TriggerEvidence
from eventlib.news.learned.clustering.surface import Surface
from eventlib.text.cosine import wide_row_cosines


def sentence_features(surface: Surface, evidence: TriggerEvidence) -> dict[str, np.ndarray]:
    chance, n = evidence.chance, len(evidence.chance)
    overlap = surface.cosine * (1 - np.eye(n))
    padded = np.concatenate([[0], chance, [0]])
    odds = logit(np.clip(chance, 1e-4, 1 - 1e-4))
    return evidence.scores | {
        "triggers.above usual": odds - odds.mean(),
        "position.lead": (np.arange(n) == 0) * 1.0,
        "position.index": np.log1p(np.arange(n)),
        "position.share": np.arange(n) / n,
        "position.sentences": np.full(n, np.log(n)),
        "position.before": padded[:-2],
        "position.after": padded[2:],
        "position.density": np.full(n, chance.mean()),
        "overlap.lead": overlap[0],
        "overlap.events": overlap @ chance / chance.sum(),
        **{f"mentions.{kind}": held.any(axis=1) * 1.0 for kind, held in surface.mentions.items()},
        **{f"cues.{cue}": values for cue, values in surface.cues.items()},
    }


def pair_features(
    surface: Surface,
    evidence: TriggerEvidence,
    chance: np.ndarray,
    earlier: np.ndarray,
    later: np.ndarray,
) -> dict[str, np.ndarray]:
    """``chance`` is each sentence's of reporting an event. ``earlier``, ``later`` index pairs."""
    n, odds, so_far, each = len(chance), logit(chance), chance.cumsum(), np.ones(len(earlier))
    weight, others = np.log(evidence.weight + 0.1), chance.sum() - chance + 1e-6

    def with_context(name: str, matrix: np.ndarray) -> dict[str, np.ndarray]:
        """The pair's value, and how its sentences stand to the article's other event sentences."""
        usual = (matrix @ chance - matrix.diagonal() * chance) / others
        of_earlier, of_later = usual[earlier], usual[later]
        return {
            name: matrix[earlier, later],
            f"{name} usual": of_earlier + of_later,
            f"{name} least": np.minimum(of_earlier, of_later),
        }

    features = {
        "events.weaker": np.minimum(odds[earlier], odds[later]),
        "events.stronger": np.maximum(odds[earlier], odds[later]),
        "events.expected": each * np.log(chance.sum()),
        "position.distance": np.log(later - earlier),
        "position.adjacent": (later - earlier == 1) * 1.0,
        "position.events between": np.log1p(so_far[later - 1] - so_far[earlier]),
        "position.earlier": np.log1p(earlier),
        "position.later": later / n,
        "position.lead": (earlier == 0) * 1.0,
        "position.sentences": each * np.log(n),
        **with_context("overlap.cosine", surface.cosine),
        "overlap.rare words": surface.rare_cosine[earlier, later],
        "overlap.lead": np.minimum(surface.cosine[0, earlier], surface.cosine[0, later]),
        "triggers.weight": weight[earlier] + weight[later],
    }
    for name, matrix in evidence.pairs.items():
        features |= with_context(name, matrix)
    for kind, mentions in surface.mentions.items():
        shared, count = wide_row_cosines(mentions)[earlier, later], mentions.sum(axis=1)
        new = (mentions * (mentions.cumsum(axis=0) == 1)).sum(axis=1)
        features |= {
            f"mentions.{kind} shared": shared,
            f"mentions.{kind} differs": (count[earlier] * count[later] > 0) * (shared == 0) * 1.0,
            f"mentions.{kind} new": np.log1p(new[later]),
            f"mentions.{kind} count": np.log1p(count[earlier]) + np.log1p(count[later]),
        }
    for cue, values in surface.cues.items():
        of_earlier, of_later = values[earlier], values[later]
        features[f"cues.{cue} sum"] = of_earlier + of_later
        features[f"cues.{cue} gap"] = np.abs(of_earlier - of_later)
    return features
