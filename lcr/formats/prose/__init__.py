"""What readers of books share: from a source's lines to the author's text, its chapters and its voices."""
