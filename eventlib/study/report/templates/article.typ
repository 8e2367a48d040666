{# The article, in Typst's markup. Every number of ours comes from a table of results. #}
{% macro span(values, spec) %}{{ wording.span(values, spec) | text }}{% endmacro %}
{% macro amount(rows, spec="z.2f") %}{{ wording.amount(rows, spec) | text }}{% endmacro %}
{% macro on(rows) %}{{ series(wording.labels(rows) | unique) | text }}{% endmacro %}
{% macro verdict(id) -%}
{% set claim = claims | selectattr("id", "eq", id) | first %}
{{ (claim.verdict ~ " " ~ claim.rests_on) | text }}
{%- endmacro %}
{% macro counted(rows) -%}
clearly gains in {{ select(rows, outcome="gain") | length or "none" }} and clearly loses in {{ select(rows, outcome="loss") | length or "none" }} of {{ rows | length }}
{%- endmacro %}
{% macro cells(view) -%}
table.header({% for name in view.columns %}[*{{ name | text }}*], {% endfor %}), table.hline(stroke: 0.4pt),
{% for row in view.fillna("–").to_numpy() %}
{% for cell in row %}[{{ cell | text }}], {% endfor +%}
{% endfor %}
{%- endmacro %}
{% set hers = select(tables.naughton_learners, learner="mdi") %}
{% set as_published = select(hers, setting="all") %}
{% set with_alergia = select(tables.naughton_learners, learner="alergia") %}
{% set published_gain = "%+.3f" % hers.published.iloc[0] %}
{% set carried = select(tables.naughton_strongest, labelling="carried forward") %}
{% set labelled = select(tables.naughton_strongest, labelling="all", k="correct") %}
{% set taus = tables.zhang_yardsticks %}
{% set model = select(taus, method="I") %}
{% set better_sort = select(taus, method=["position", "B"], corpus=model.corpus | list).groupby("corpus").value.max() %}
{% set tested = claims | selectattr("paper", "in", ["naughton", "zhang"]) | selectattr("kind", "eq", "claim") | list %}
{% set seeds = hers.seeds.iloc[0] %}
#set document(title: "[Re] Events in news", author: "The eventlib developers", date: none)
#set page(paper: "a4", margin: (x: 2.3cm, y: 2.2cm), numbering: "1")
#set text(size: 11pt, lang: "en", region: "gb")
#set par(justify: true, leading: 0.55em, spacing: 0.85em)
#set heading(numbering: "1")
#show heading: set text(size: 12.5pt, fill: rgb("#8b1a1a"))
#show figure.caption: set text(size: 9pt)
#show figure.caption: set align(left)
#show figure.where(kind: table): set figure.caption(position: top)
#show table: set text(size: 8.5pt)
#show table: set par(justify: false)
#set table(stroke: none, inset: (x: 4pt, y: 2.4pt), align: left)

#text(fill: rgb("#8b1a1a"), size: 9pt)[REPLICATION · NATURAL LANGUAGE PROCESSING]

#par(justify: false, text(size: 17pt, weight: "bold")[\[Re\] Events in news: grouping sentences with a learned automaton, and ordering them in two layers of clusters])

*The eventlib developers*

#text(size: 9pt)[A replication of Naughton @naughton and of Zhang, Li and Lu @zhang. It follows the form of ReScience C, but has not been submitted there or peer reviewed. Language models wrote the code and this text.]

#heading(numbering: none)[Reproducibility summary]

*Scope of reproducibility.* Naughton groups an article's sentences by the event that they report. She claims that weighting a clustering by a learned automaton raises F1 by {{ published_gain[1:] }} on average. Zhang, Li and Lu put the sentences of a multi-document extract in order. They claim that a model of events, with two layers of clusters, beats every other method that they tried. We test these two claims and {{ tested | length - 2 }} smaller ones.

*Methodology.* We wrote both methods from the papers' text. Neither paper's corpus is freely available, so we use {{ corpora.clustering | length }} public corpora for grouping and {{ corpora.sorting | length }} for ordering. They include news of deaths labelled sentence by sentence, though by a model, and extracts that people chose and ordered. Every effect has an interval over topics. One rule turns intervals into verdicts, and a verdict is stated only if 8 of {{ seeds }} seeds give it. `make reproduce` runs the whole study on two processor cores.

*Results.* With every sentence clustered, as in her paper, Naughton's method changes F1 by {{ span(as_published.value, "+z.3f") }}. Over two settings it {{ counted(hers) }} conditions. It reaches {{ span(select(hers, outcome="gain").value, "+.3f") }} on {{ on(select(hers, outcome="gain")) }}, but only once the gold labels have removed the sentences with no event. Zhang, Li and Lu's full model reaches a Kendall's τ of {{ span(model.value, "z.2f") }}, where the better of two plain sorts reaches {{ span(better_sort, "z.2f") }}. Of the {{ tested | length }} claims,
{% set counts = [] %}
{% for name in rule.VERDICTS %}
{% set count = tested | selectattr("verdict", "eq", name) | list | length %}
{% if count %}{{ counts.append("%d %s %s" % (count, "is" if count == 1 else "are", name)) or "" }}{% endif %}
{% endfor %}
{{ series(counts) }}. These results show how far the claims carry. They can neither confirm nor refute the published numbers, which come from other data.

*What was easy.* Both methods are short once their gaps are filled. Each is written out in a notebook, in plain loops, and checked there against the faster code that the experiments use. Both papers give their main results in full tables.

*What was difficult.* Naughton gives no smoothing, does not say how a clustering leaves a sentence out, and describes her threshold as working the opposite way to the algorithm that she names. Zhang, Li and Lu give none of their weights or numbers of clusters, and several equations are misprinted. Our own first analysis also went wrong: a control that shuffled labels, and a comparison of models that were tuned apart, each gave verdicts that were artefacts.

*Communication with original authors.* We did not contact the authors of either paper. They have not seen or checked our readings.

#pagebreak()

= The two methods

*Grouping by event.* Each sentence of an article has one of four labels. It brings a new event (N), continues the previous sentence's event (C), goes back to an earlier one (B), or reports none (X). Naughton learns a probabilistic automaton over these label strings with MDI @mdi, at a threshold $alpha = 0.1$. Agglomerative clustering then merges the two clusters that maximise
$ "SIM"(c_1, c_2) = cos(c_1, c_2) times P(L(c_1, c_2)), $
where $L$ is the label string that the merge would give. Her baseline drops the factor $P$. Both stop at the correct number of events or at the best, and so both read the gold labels. The score is F1 over pairs of sentences. We average it over her three linkages and two stopping rules, on five splits into halves.

She writes that a smaller $alpha$ gives a more general automaton. That is false of MDI and true of ALERGIA @alergia. We keep MDI, which she names, as the main reading, and show ALERGIA at her $alpha$ as the strongest one.

*Ordering an extract.* Zhang, Li and Lu read a sentence as a set of events, each an action word with the entities near it. Verbs are compared through VerbOcean @verbocean. A Gaussian mixture clusters the events, and K-means then clusters the sentences into blocks, each after latent semantic analysis (LSA). The model picks a first sentence from the earliest articles, and walks to the next by
$ S_(i+1) = op("argmax", limits: #true)_(S_j) (alpha_5 "Sim"_"ASS" (S_i, S_j) + (1 - alpha_5) "Sim"_"SUB" (S_i, S_j)) times "tp"(S_i, S_j). $
The first measure compares the two sentences. The second compares each with the other's neighbour in its source, and tp penalises a step back in time. The paper compares this full model with six reduced ones, with a random order, and with a sort by date. We add a sort by each sentence's relative position in its article. The score is Kendall's τ, which is 1 for the reference order and 0 at chance.

We tuned the unstated settings on ECB+, with the same search for every variant, and score each ECB+ topic with settings chosen without it. The search chose $alpha_5 = 1$ for the full model that orders {{ on(tables.zhang_alpha5[tables.zhang_alpha5["second measure off"] == 1]) }}, which switches the second measure off. So we also show the best model that gives each measure a tenth of the weight or more.

= Data and the rule for verdicts

{% set sizes = tables.naughton_corpora.set_index("corpus") %}
For grouping we use CASIE @casie ({{ sizes.articles.casie }} articles on cyberattacks), GVC @gvc ({{ sizes.articles.gvc }} on shootings), MUC-3 and MUC-4 ({{ sizes.articles.muc }} on political violence, with triggers marked for Shaar et al., TACL 2025) and CEO @ceo ({{ sizes.articles.ceo }} on calamities). In these, people marked the words that mention an event, so a sentence that goes on about one without naming it counts as X. Conflict is closer to Naughton's data. It has {{ sizes.articles.conflict }} reports of the wars in Iraq and Syria from Timeline17 @timeline17, labelled sentence by sentence in her scheme. It is model-labelled, and nobody has checked its labels against people's. We cluster all sentences, as she does (the setting _all_), and also only those that have a gold event (_compact_, an oracle).

{% set extracts = select(taus, method="position").set_index("corpus").cases %}
For ordering we use SPARK @spark ({{ extracts.spark }} extracts), ECB+ @ecbplus ({{ extracts.ecbplus }}) and Backgrounds @backgrounds ({{ extracts.backgrounds }}). There people chose the order, and a rule matched what they wrote to the sources. Backgrounds holds timelines and so favours dates, ECB+ favours position, and SPARK has no dates. In MEDIQA-MAS @mediqa ({{ extracts.mediqa }}) and CSTNews @cstnews ({{ extracts.cstnews }}), people both chose and ordered the sentences, as in the paper's DUC 2002. The first is medical advice. The second is news in Portuguese, on which only the sorts can run.

A claim has one effect in each _condition_, which is a corpus and, for Naughton's gains, a setting. Intervals are 95%, resample topics and seeds, and are widened for the number of conditions by Bonferroni's correction. "Clearly" means that such an interval excludes zero. A claim is _supported_ if it clearly holds somewhere and fails nowhere, and _mixed_ if it also fails somewhere. If it holds nowhere, it is _contradicted_ where its opposite clearly holds, _not supported_ where the effect is smaller than published, and otherwise _inconclusive_. A claim about one part of a model compares two runs that differ in that part alone, at each side's tuned settings, and takes the weaker result. The study was not registered. We wrote this rule, and twice amended it, after seeing results, and the report lists each change.

= Results on grouping

{% set shown = wording.view(tables.naughton_learners.assign(column=tables.naughton_learners.learner.str.upper() + ", " + tables.naughton_learners.setting), ["corpus"], across="column", spec="+z.3f") %}
#figure(
  table(columns: {{ shown.columns | length }}, table.hline(),
{{ cells(shown) }}
  table.hline()),
  caption: [F1 gained over plain clustering, with 95% intervals before widening. The paper reports {{ published_gain | text }}, with all sentences clustered.],
) <gains>

@gains gives the main result. With all sentences clustered, the method {{ counted(as_published) }} corpora. With ALERGIA it {{ counted(with_alergia) }} conditions, and its best gain is {{ span([with_alergia.value.max()], "+.3f") }}, again in the oracle setting.

At her $alpha$, the number of states that MDI keeps on whole articles is {{ span(tables.naughton_automata.mdi, "g") }}. One state knows only how common each label is, but that still acts on position. It multiplies the score for merging two neighbours by $P("C") slash P("B")$, which is a reward where C is the commoner label and a penalty where it is not. The clear gains and losses follow that ratio (@both, left). We wrote so before Conflict was labelled, which makes Conflict a test. Its ratio is {{ span(tables.naughton_prediction.ratio, ".1f") }} in the two settings, and F1 changes by {{ span(tables.naughton_prediction.value, "+z.3f") }}. By our rule the prediction is {{ verdict("N14") }}.

Her baseline scores {{ "%.2f" % labelled.published.iloc[0] }} at the correct number of events, and ours only {{ span(labelled.value, ".2f") }}. So her annotators may have left fewer sentences without an event. If a rule carries each label forward over the X sentences, our baseline scores {{ span(select(carried, k="correct").value, ".2f") }}, and the method changes F1 by {{ span(select(carried, method="mdi").value, "+z.3f") }}. Her gain is therefore plausible on labels of that kind. But the rule makes the runs that the method rewards, so no verdict rests on it. As a positive control, we also rearranged the articles so that each event's sentences stand together. The method then gains {{ span(select(tables.naughton_positive_control, labelling="event by event").value, ".2f") }}. With the sentences shuffled, it changes F1 by {{ span(select(tables.naughton_positive_control, labelling="shuffled").value, "+z.3f") }}.

{% set order = select(tables.naughton_order, automaton="likelihood-ratio") %}
She infers that articles have an order from the fact that real label strings are likelier than random ones. Any model of label frequencies passes that test. Our control shuffles an article's sentences and labels them again. An automaton with {{ span(tables.naughton_automata["likelihood-ratio"], "g") }} states prefers the real article by {{ span(select(order, articles="as written").value, "z.1f") }} nats, and by {{ span(select(order, articles="shuffled first").value, "z.1f") }} if every article was shuffled beforehand. So her inference is {{ verdict("N6") }}, on better evidence than hers.

#figure(
  grid(columns: 2, gutter: 1em, image("naughton.svg"), image("zhang.svg")),
  caption: [Left: the gain of Naughton's method against the ratio of C to B. Hollow marks have labels that a rule filled in. Right: Zhang, Li and Lu's model among the yardsticks. Another person is scored only on the sentences that both chose. Bars are 95% intervals.],
  placement: auto,
) <both>

= Results on ordering

{% set tuned, both = select(tables.zhang_sorts, method="I"), select(tables.zhang_sorts, method="I, both measures") %}
The full model does better than chance and worse than a plain sort (@peers, and @both, right). It clearly loses to position on {{ on(select(tuned, against="position", outcome="loss")) }}, and to the paper's own baseline, the sort by date, on {{ on(select(tuned, against="B", outcome="loss")) }}. Against the two sorts it {{ counted(tuned) }} comparisons. With both measures on, it {{ counted(both) }}. The claim that it beats every method in the paper's table is {{ verdict("Z1") }}.

{% set peers = select(tables.zhang_table3, measure="tau", method="ABCDEFGHI" | list + ["I, both measures", "position"]) %}
{% set shown = wording.named(peers).pivot(index="method", columns="corpus", values="value")[wording.named(peers).corpus.unique()] %}
{% set printed = select(peers, corpus=["spark-200", "spark-400"]).pivot(index="method", columns="corpus", values="published") %}
#figure(
  table(columns: (10em,) + (4.3em,) * {{ shown.columns | length - 1 }} + (auto,) * 3, align: (x, _) => if x == 0 { left } else { right }, table.hline(),
  table.header([], [*paper 200*], [*paper 400*], {% for name in shown.columns %}[*{{ name | replace("-2", " 2") | replace("-4", " 4") | text }}*], {% endfor %}), table.hline(stroke: 0.4pt),
{% for method in shown.index %}
  [{{ peer_labels.get(method, method) | text }}], {% for value in printed.loc[method].tolist() + shown.loc[method].tolist() %}[{{ span([value], "z.2f") if value == value else "–" }}], {% endfor +%}
{% endfor %}
  table.hline()),
  caption: [Kendall's τ in the paper, on extracts of 200 and 400 words, and on our corpora. SPARK and MEDIQA-MAS have no dates, so there B only keeps each article's sentences together. The report gives the intervals.],
) <peers>

{% set events = select(tables.zhang_z2, measure="tau") %}
{% set largest = select(events, comparison="tuned apart").nlargest(1, "value") %}
{% set matched = select(events[events.comparison != "tuned apart"], corpus=largest.corpus.item()) %}
The paper reads the worth of each part from a pair of variants. Tuning them apart confounds the part with its settings. On {{ on(largest) }}, events appear to beat entities by {{ span(largest.value, "z.3f") }} in τ that way, but by {{ span(matched.value, "z.3f") }} at matched settings. @verdicts gives the verdicts at matched settings. An inconclusive verdict is no evidence against a part: the published gaps are small, and with our spread the typical one would need {{ "{:,.0f}".format(tables.zhang_power.value.median()) }} extracts to detect, where the paper had {{ span(tables.zhang_power.published_cases, "g") }}.

{% set steps = select(tables.zhang_neighbours, method="full model").pivot(index="corpus", columns="measure", values="value") %}
{% set halves = tables.zhang_lead_and_walk.pivot(index="corpus", columns="method", values="value") %}
The model's first sentence, with the rest at random, earns {{ span(halves["model's lead, random rest"] / halves["model's lead, then the walk"], ".0%") }} of its τ. On {{ on(select(tables.zhang_lead_candidates, with_choice=0)) }} there is only ever one candidate for that sentence, so dates alone choose it. When a later step finds a true neighbour, the two are the right way round {{ span(steps.forwards / steps.either, ".0%") }} of the time. The walk goes by similarity, which is nearly the same in both directions. This is no fault of our code: on chains of consecutive sentences, where the second measure suffices, the model with an even $alpha_5$ and one block reaches a τ of {{ span(select(tables.zhang_control[tables.zhang_control.against.isna()], corpus="a chain", method="I, α5 = 0.5, one block").value, ".2f") }}.

{% set whole = select(taus, corpus="cstnews").set_index("method").value %}
{% set ceiling = tables.zhang_ceiling[tables.zhang_ceiling.against.isna()] %}
CSTNews is the corpus most like the paper's. There the sort by date scores {{ "%.2f" % whole["B"] }}, where the paper's scores {{ span(select(tables.zhang_table3, method="B", measure="tau").published.dropna(), ".2f") }}, and the sort by position scores {{ "%.2f" % whole["position"] }}. On the sentences that two people both chose, their orders agree at a τ of {{ amount(select(ceiling, method="another person")) }}. Position reaches {{ span(select(ceiling, method="position").value, ".2f") }} on the same sentences, so it is about as close to a person as another person is.

#show figure.where(kind: table): set block(breakable: true)
#figure(
  table(columns: (auto, 1fr, 16em), table.hline(),
  table.header([], [*claim*], [*verdict*]), table.hline(stroke: 0.4pt),
{% for claim in tested %}
  [{{ claim.id }}], [{{ claim.claim | text }}], [{{ verdict(claim.id) }}{{ " †" if claim.unsteady }}],
{% endfor %}
  table.hline()),
  caption: [The authors' claims: Naughton's (N), and Zhang, Li and Lu's (Z). A verdict that one corpus decides names it. † marks a claim that is inconclusive because fewer than 8 of {{ seeds }} seeds give its verdict.],
) <verdicts>

= Limits, and what to use instead

{% set density = select(tables.zhang_table1, text="sources") %}
No corpus here is a paper's own, and no interval covers the choice of corpus. The one corpus in Naughton's scheme is model-labelled. No English news corpus of extracts that people chose and ordered was to be had, so the ordering model never ran in exactly its own setting. We parse with other tools than its authors did, and find {{ span(density.entities_per_word / density.published_entities_per_word, ".0%") }} as many entities for each word, which may weaken it. Readers who hold DUC 2002 can run the study on it, though our reader has not met the real files.

{% set gains = tables.default_clusterer_gains.dropna(subset="against") %}
{% set over_hers = select(tables.default_clusterer, against="MDI, estimated k", measure="pooled_f1") %}
To order an extract, sort it by position, or by date if it is a timeline. A paper on ordering should report both sorts. To group sentences, first decide which of them report an event at all, since that moves F1 far more than any weighting does. Our library has a learned clusterer that needs no labels from its user. On {{ on(gains) }}, which it never saw, it changes pooled F1 by {{ span(over_hers.value, "+z.2f") }} against Naughton's method with an estimated number of events, but by {{ span(gains.value, "+z.2f") }} against the best simple rule. Trained on half of a corpus's own labels, it beats that corpus's best simple rival by {{ span(tables.learned_clustering_gains.value, ".2f") }}. The notebooks, the result files and the full report are in the eventlib repository, under the MIT licence.

#set text(size: 8.5pt)
#bibliography("references.yml", title: [References], style: "ieee")
