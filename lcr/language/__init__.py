"""All that is French: word lists, tokens, dialogue marks, headings."""
