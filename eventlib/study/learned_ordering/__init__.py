"""The learned orderer: its training, its comparison with the other methods, and its errors."""
