"""Our own BERT layers and CPU kernels, behind `encoder.TunedEncoder`, with transformers as the way out."""
