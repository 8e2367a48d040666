"""The learned orderer: weigh evidence on each pair of sentences, then search for an order."""
