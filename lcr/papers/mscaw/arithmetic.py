"""What the model's parts share about numbers."""

import torch

from lcr.encoding.devices import precision

# A score that is never chosen. It is finite, since a softmax of nothing but infinities has no gradient.
NEVER = -1e4


def mixed_precision(device: torch.device) -> torch.autocast:
    """bfloat16 where the hardware has it. Tensors of pairs are large, and moving them is most of the cost."""
    return torch.autocast(device.type, torch.bfloat16, enabled=precision(device) == torch.bfloat16)
