naughton:
  type: article
  title: Exploiting Structure for Event Discovery Using the MDI Algorithm
  author: Naughton, Martina
  date: 2007
  parent: {type: proceedings, title: ACL Student Research Workshop}
zhang:
  type: article
  title: Sentence Ordering with Event-Enriched Semantics and Two-Layered Clustering for Multi-Document News Summarization
  author: ["Zhang, Renxian", "Li, Wenjie", "Lu, Qin"]
  date: 2010
  parent: {type: proceedings, title: Coling}
mdi:
  type: article
  title: Probabilistic DFA Inference Using Kullback-Leibler Divergence and Minimality
  author: ["Thollard, Franck", "Dupont, Pierre", "de la Higuera, Colin"]
  date: 2000
  parent: {type: proceedings, title: ICML}
alergia:
  type: article
  title: Learning Stochastic Regular Grammars by Means of a State Merging Method
  author: ["Carrasco, Rafael C.", "Oncina, Jose"]
  date: 1994
  parent: {type: proceedings, title: ICGI}
casie:
  type: article
  title: "CASIE: Extracting Cybersecurity Event Information from Text"
  author: ["Satyapanich, Taneeya", "Ferraro, Francis", "Finin, Tim"]
  date: 2020
  parent: {type: proceedings, title: AAAI}
gvc:
  type: article
  title: "Don't Annotate, but Validate: a Data-to-Text Method for Capturing Event Data"
  author: ["Vossen, Piek", "Ilievski, Filip", "Postma, Marten", "Segers, Roxane"]
  date: 2018
  parent: {type: proceedings, title: LREC}
ceo:
  type: article
  title: "The Circumstantial Event Ontology (CEO) and ECB+/CEO: an Ontology and Corpus for Implicit Causal Relations between Events"
  author: ["Segers, Roxane", "Caselli, Tommaso", "Vossen, Piek"]
  date: 2018
  parent: {type: proceedings, title: LREC}
timeline17:
  type: article
  title: Predicting Relevant News Events for Timeline Summaries
  author: ["Tran, Giang Binh", "Alrifai, Mohammad", "Nguyen, Dat Quoc"]
  date: 2013
  parent: {type: proceedings, title: WWW Companion}
spark:
  type: article
  title: The Power of Summary-Source Alignments
  author: ["Ernst, Ori", "Shapira, Ori", "Slobodkin, Aviv", "Adar, Sharon", "Bansal, Mohit", "Goldberger, Jacob", "Levy, Ran", "Dagan, Ido"]
  date: 2024
  parent: {type: proceedings, title: Findings of ACL}
ecbplus:
  type: article
  title: Using a Sledgehammer to Crack a Nut? Lexical Diversity and Event Coreference Resolution
  author: ["Cybulska, Agata", "Vossen, Piek"]
  date: 2014
  parent: {type: proceedings, title: LREC}
backgrounds:
  type: article
  title: Background Summarization of Event Timelines
  author: ["Pratapa, Adithya", "Small, Kevin", "Dreyer, Markus"]
  date: 2023
  parent: {type: proceedings, title: EMNLP}
mediqa:
  type: article
  title: Overview of the MEDIQA 2021 Shared Task on Summarization in the Medical Domain
  author: ["Ben Abacha, Asma", "Mrabet, Yassine", "Zhang, Yuhao", "Shivade, Chaitanya", "Langlotz, Curtis", "Demner-Fushman, Dina"]
  date: 2021
  parent: {type: proceedings, title: BioNLP}
cstnews:
  type: article
  title: "CSTNews: A Discourse-Annotated Corpus for Single and Multi-Document Summarization of News Texts in Brazilian Portuguese"
  author: ["Cardoso, P. C. F.", "Maziero, E. G.", "Jorge, M. L. C.", "Seno, E. M. R.", "Di Felippo, A.", "Rino, L. H. M.", "Nunes, M. G. V.", "Pardo, T. A. S."]
  date: 2011
  parent: {type: proceedings, title: RST Brazilian Meeting}
verbocean:
  type: article
  title: "VerbOcean: Mining the Web for Fine-Grained Semantic Verb Relations"
  author: ["Chklovski, Timothy", "Pantel, Patrick"]
  date: 2004
  parent: {type: proceedings, title: EMNLP}
