"""Who speaks each turn and to whom, chosen among the chains. That then settles `je` and `vous`."""
