"""Learn probabilistic deterministic automata from strings of any sortable symbols."""

from eventlib.automata.automaton import Automaton
from eventlib.automata.learn import learn_automaton, ngram_automaton, prefix_tree_automaton

__all__ = ["Automaton", "learn_automaton", "ngram_automaton", "prefix_tree_automaton"]
