"""The learned orderer: weigh evidence on each pair of sentences, then search for an order.

These were left out after informal comparisons, which no result file holds:

- A sentence encoder adds too little, and word n-grams add nothing to the sources' own order.
- Boosted trees, interactions and more surface cues do no better than the linear model.
- A model of the next sentence alone gives a lower tau for the same continuity.
- Weights for articles, and training on cases with few sources, gain no more than the noise.
- Always keeping each article's sentences in order costs a little tau, and the model seldom
  reverses them anyway.
"""
