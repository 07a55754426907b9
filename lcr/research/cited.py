"""Our tables beside published ones, as the book shows them."""

import pandas as pd

from lcr.research.workspace import Workspace


def cited(workspace: Workspace, name: str) -> pd.DataFrame:
    return pd.read_csv(workspace.root / "annotations" / "cited" / f"{name}.csv", encoding="utf-8")


def beside_paper(workspace: Workspace, name: str, ours: pd.DataFrame) -> pd.DataFrame:
    """Write our rows, then the cited ones of the same name, each with its `source`."""
    table = pd.concat([ours.assign(source="ours"), cited(workspace, name)], ignore_index=True)
    return workspace.write_table(name, table[["source", *table.columns.drop("source")]].convert_dtypes())


def shown(table: pd.DataFrame) -> object:
    """With no row numbers, no cell cut short, and blanks for what is missing."""
    return table.style.hide().format(precision=2, thousands=",", na_rep="", escape="html")
