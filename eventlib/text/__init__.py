"""Sentences and terms."""
