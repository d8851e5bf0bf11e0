"""Notebook 1: unigram, bigram and mixture language models."""
