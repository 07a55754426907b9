"""How a French book is laid out: its headings, its letters, and what editors add."""
