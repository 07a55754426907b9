"""A system's trained parts as one model, the same for scoring and for shipping."""

from lcr.clustering.confidence import Calibrator
from lcr.encoding.encoder import EncoderSettings
from lcr.experiment.mergers import fold_merger
from lcr.experiment.systems import System
from lcr.experiment.teaching import tool_ranker
from lcr.models.model import Model


def fold_model(system: System, held_out: str, calibrator: Calibrator) -> Model:
    return Model(
        EncoderSettings(**system.params["encoder"]),
        system.detector(held_out),
        tool_ranker(system, held_out),
        fold_merger(system.workspace, held_out, system.name),
        calibrator,
    ).eval()
