"""Fit and score the judge behind `incidents`: its labels, its heads and its confidence."""
