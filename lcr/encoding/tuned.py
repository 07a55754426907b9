"""The encoder that reads users' books, with the fastest arithmetic that the CPU has."""

from collections.abc import Generator, Iterator
from concurrent.futures import Future
from itertools import islice
from typing import Any

import torch
from torch import Tensor, nn

from lcr.encoding.cache import Vectors
from lcr.encoding.devices import precision
from lcr.encoding.encoder import Encoder
from lcr.encoding.kernels import Int8Linear, attention_by_head, has_int8
from lcr.encoding.workers import workers

# Any number of workers shares it evenly.
_BATCH_WINDOWS = 12
# Sets the ranges of int8. It is fixed, so that a window's vectors do not depend on the book.
_SAMPLE = """Le soir où Mme Aubertin revint de Rouen, il pleuvait depuis trois jours. Son frère, le capitaine
Léon de Varennes, l'attendait sous le porche avec deux domestiques et la petite Jeanne. — Vous voilà enfin !
s'écria-t-il. Nous vous croyions perdue ; qu'avez-vous fait de M. Girard ? — Je l'ai laissé chez le notaire,
répondit-elle, et tu sais bien qu'il ne me pardonnera jamais... Elle ôta ses gants, regarda les paysans qui
rentraient des champs, puis monta dans sa chambre. CHAPITRE II En 1832, cette maison appartenait à un vieux
médecin dont personne ne connaissait la fortune. « Mes enfants, disait-il, on n'est heureux que chez soi. »"""


class TunedEncoder(Encoder):
    """Its vectors differ from `Encoder`'s by rounding alone."""

    @property
    def _lacks_bfloat16(self) -> bool:
        return self.device.type == "cpu" and precision(self.device) == torch.float32

    def _each_window(self, contents: Iterator[list[int]]) -> Generator[Vectors, None, None]:
        """Cores share a layer's many short steps badly, so they take a window each."""
        if not self._lacks_bfloat16:
            yield from super()._each_window(contents)
            return
        with workers() as pool:
            while batch := list(islice(contents, _BATCH_WINDOWS)):
                found = [self._cached(subwords) for subwords in batch]
                # The model is loaded by this thread, so only once and on every core.
                pending = [
                    pool.submit(self._encoded, self._model, subwords) if vectors is None else vectors
                    for subwords, vectors in zip(batch, found, strict=True)
                ]
                # All at once, or the workers would compete for the cores with whatever reads the vectors.
                yield from [one.result() if isinstance(one, Future) else one for one in pending]

    def _prepared(self, model: Any) -> Any:
        if self._lacks_bfloat16:
            _attend_by_head(model)
            if has_int8():
                self._replace_linears(model)
        elif self.device.type == "cpu":
            # In bfloat16 the fused attention kernel is the slower one.
            model.set_attn_implementation("eager")
        # Last, so that it copies no weight that int8 replaces.
        return super()._prepared(model)

    def _replace_linears(self, model: Any) -> None:
        linears = {name: layer for name, layer in model.named_modules() if isinstance(layer, nn.Linear)}
        inputs = self._sample_inputs(model, list(linears.values()))
        for name, linear in linears.items():
            if linear in inputs:
                model.set_submodule(name, Int8Linear(linear, inputs[linear]))

    @torch.no_grad()
    def _sample_inputs(self, model: Any, linears: list[nn.Linear]) -> dict[nn.Module, Tensor]:
        inputs: dict[nn.Module, Tensor] = {}
        hooks = [
            linear.register_forward_pre_hook(lambda layer, given: inputs.update({layer: given[0]}))
            for linear in linears
        ]
        text = " ".join(_SAMPLE.split())
        model(
            self.tokenizer(
                text, truncation=True, max_length=self.settings.window, return_tensors="pt"
            ).input_ids
        )
        # A hook and its layer refer to each other, which would keep the float32 weights in memory.
        for hook in hooks:
            hook.remove()
        return inputs


def _attend_by_head(model: Any) -> None:
    from transformers import AttentionInterface, AttentionMaskInterface

    # Some architectures have no fused attention.
    if model.config._attn_implementation == "sdpa":
        AttentionInterface.register("by_head", attention_by_head)
        AttentionMaskInterface.register("by_head", AttentionMaskInterface()["sdpa"])
        model.set_attn_implementation("by_head")
