"""What rules can tell of one mention."""
