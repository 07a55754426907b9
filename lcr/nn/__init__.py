"""The training loop, and the layers that models share."""
