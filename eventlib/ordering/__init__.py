"""Order the sentences of a multi-document extract."""
