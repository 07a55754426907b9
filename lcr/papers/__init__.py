"""The two papers' own models, as published. They use nothing of our system."""
