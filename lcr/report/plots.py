"""One style for the book's figures, which gives the same file on every run."""

from pathlib import Path

import matplotlib as mpl
from matplotlib.figure import Figure

# Okabe and Ito's palette, which colour-blind readers can tell apart.
_COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"]


def use_style() -> None:
    mpl.rcParams.update(
        {
            "axes.prop_cycle": f"cycler(color={_COLOURS})",
            "axes.spines.top": False,
            "axes.spines.right": False,
            "axes.grid": True,
            "axes.axisbelow": True,
            "grid.alpha": 0.3,
            "figure.figsize": (7.5, 4),
            "figure.constrained_layout.use": True,
            "legend.frameon": False,
            "svg.hashsalt": "lcr",
        }
    )


def save_figure(figure: Figure, path: Path) -> None:
    figure.savefig(path, metadata={"Date": None})
