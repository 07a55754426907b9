"""What the networks of both papers and ours share: the training loop, layers and batches."""
