"""Long-LitBank-fr: its download, its folds, and its texts as the models read them."""
