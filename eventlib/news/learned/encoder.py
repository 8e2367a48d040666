"""Vectors for a sentence and for any stretch of it, from a frozen all-MiniLM-L6-v2.

The network is quantised, with scales that it takes from its whole input. So each sentence is run
by itself, and its vectors do not depend on what else is being read.
"""

import re
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np

from eventlib.corpora.encoder_files import NETWORK, TOKENIZER, fetch_encoder

WIDTH = 384
MOST_PIECES = 126
_FIRST, _LAST = 101, 102  # The vocabulary's [CLS] and [SEP].
_WORD = re.compile(r"\w+|[^\w\s]")


class Encoding(NamedTuple):
    """A vector for each word piece, and the offset at which the piece's word starts."""

    starts: np.ndarray
    vectors: np.ndarray

    def mean(self, start: int = 0, end: float = np.inf) -> np.ndarray:
        """The unit vector of a stretch of the text, or zeros if no piece starts there."""
        total = self.vectors[(start <= self.starts) & (self.starts < end)].sum(axis=0)
        return total / (np.linalg.norm(total) or 1)


@lru_cache(maxsize=64)  # Pages repeat their captions and leads.
def encode(text: str) -> Encoding:
    """Whatever follows the first 126 word pieces is not read."""
    words = _WORD.finditer(text)
    pieces = [(word.start(), piece) for word in words for piece in _pieces(word[0])][:MOST_PIECES]
    ids = np.array([[_FIRST, *(piece for _, piece in pieces), _LAST]], dtype=np.int64)
    inputs = {"input_ids": ids, "attention_mask": np.ones_like(ids), "token_type_ids": 0 * ids}
    vectors = _loaded()[1].run(None, inputs)[0][0, 1:-1]
    return Encoding(np.array([start for start, _ in pieces], dtype=int), vectors)


@lru_cache(maxsize=100_000)
def _pieces(word: str) -> tuple[int, ...]:
    """The tokenizer gives no offsets, so it is given one word at a time."""
    plain = word.encode(errors="replace").decode()
    return tuple(_loaded()[0].encode(plain, add_special_tokens=False, padding=None).ids)


@cache
def _loaded() -> tuple[Any, Any]:
    """The tokenizer and the network. One thread is used, as --jobs shares out the cores."""
    import onnxruntime
    from tokenizers import Tokenizer

    paths = fetch_encoder()
    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    network = onnxruntime.InferenceSession(paths[NETWORK], options, ["CPUExecutionProvider"])
    return Tokenizer.from_file(paths[TOKENIZER]).compile(), network
