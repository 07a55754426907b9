"""Which names are one person's, decided over the whole book before any pronoun joins them."""
