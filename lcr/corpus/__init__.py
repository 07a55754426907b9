"""Long-LitBank-fr: download, merge and folds."""
