"""The figures that Naughton reports."""

ALPHA = 0.1
CORPUS = {"articles": 342, "outlets": 56, "sentences": 25.96, "events": 5.09}
KAPPA = {"all": 0.67, "N": 0.69, "C": 0.71, "B": 0.52, "X": 0.72}
LEARNING_GAIN = 0.05

_TABLE_1 = {
    ("baseline", "correct"): (0.405, 0.392, 0.396),
    ("mdi", "correct"): (0.476, 0.455, 0.449),
    ("baseline", "best"): (0.520, 0.482, 0.509),
    ("mdi", "best"): (0.610, 0.569, 0.586),
}
F1 = {
    (algorithm, k, linkage): f1
    for (algorithm, k), row in _TABLE_1.items()
    for linkage, f1 in zip(("average", "complete", "single"), row, strict=True)
}
MEAN_GAIN = sum(f1 if key[0] == "mdi" else -f1 for key, f1 in F1.items()) / 6
