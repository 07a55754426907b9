"""Mention detectors: the paper's nested BiLSTM-CRF, and a classifier of spans."""
