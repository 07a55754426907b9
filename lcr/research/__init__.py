"""What the pipeline's notebooks share."""
