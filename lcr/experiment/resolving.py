"""The resolver of `lcr resolve`, with the weights that hold out a fold."""

from lcr.clustering.confidence import Calibrator
from lcr.encoding.encoder import Encoder
from lcr.experiment.mergers import fold_merger
from lcr.experiment.systems import System
from lcr.models.model import Model
from lcr.resolvers.ours import OurResolver


def fold_resolver(system: System, held_out: str, encoder: Encoder) -> OurResolver:
    """Its calibrator is untrained, since confidence changes no chain."""
    merger = fold_merger(system.workspace, held_out, system.name)
    parts = system.detector(held_out), system.ranker(held_out), merger, Calibrator()
    return OurResolver(Model(encoder.settings, *parts).eval(), encoder)
