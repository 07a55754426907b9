"""Training the word-level model, a block of sentences at a time, so that no document is too long."""

import itertools
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from lcr.encoding.encoder import Encoder
from lcr.papers.mscaw.arithmetic import NEVER
from lcr.papers.mscaw.encoder import Subwords, Tuning
from lcr.papers.mscaw.model import WordModel
from lcr.papers.mscaw.scorer import Scores, Singletons, WordSizes
from lcr.papers.mscaw.texts import AnnotatedText
from lcr.training.fitting import Schedule, fit

_PAIR_WEIGHT, _PROBE_WEIGHT = 0.5, 0.1
_NO_CHAIN = -1
_MEASURED_TEXTS = 20


@dataclass(frozen=True)
class WordSchedule:
    """A step reads a `block` of words. Of those that head no mention, it scores `others_share`."""

    steps: int
    block: int
    others_share: float
    learning_rate: float
    lora_learning_rate: float
    weight_decay: float


@dataclass(frozen=True)
class Block:
    """Words `start` to `end`, after their context. `mentions` has each one's head, first and last word."""

    text: Subwords
    context: int
    start: int
    end: int
    chains: Tensor
    alone: Tensor
    mentions: Tensor
    attributes: Tensor


def new_model(
    texts: Sequence[AnnotatedText],
    encoder: Encoder,
    sizes: WordSizes,
    tuning: Tuning,
    singletons: Singletons,
    seed: int,
) -> WordModel:
    sample = [Subwords(text.words, encoder) for text in texts[:: -(-len(texts) // _MEASURED_TEXTS)]]
    torch.manual_seed(seed)
    model = WordModel(encoder, sample[0].read(0, 1)[0][1].shape[1], sizes, tuning, singletons).eval()
    if model.words.tuned:
        model.words.tuned.measure(encoder, sample[0].ids[: encoder.settings.window])
    with torch.no_grad():
        states = [model.words.subword_states(text, 0, min(len(text.words), 300)) for text in sample]
    model.words.standardise.measure(torch.cat(states))
    return model


def blocks_of(text: AnnotatedText, encoder: Encoder, model: WordModel, size: int) -> list[Block]:
    subwords, mentions = Subwords(text.words, encoder), text.learnable()
    sizes = Counter(mention.chain for mention in mentions)
    if model.singletons == "none":
        mentions = [mention for mention in mentions if sizes[mention.chain] > 1]
    rows = torch.tensor([(m.head, m.first, m.last, m.chain, sizes[m.chain]) for m in mentions]).long()
    rows = rows.view(-1, 5)
    chains, alone = torch.full((len(text.words),), _NO_CHAIN), torch.zeros(len(text.words), dtype=torch.bool)
    chains[rows[:, 0]], alone[rows[:, 0]] = rows[:, 3], rows[:, 4] == 1
    sentences, attributes = torch.from_numpy(text.words.sentences), torch.tensor([text.kinds, text.marks]).T
    # The span extractor sees one sentence.
    places = rows[sentences[rows[:, 1]] == sentences[rows[:, 2]], :3]
    blocks = []
    for start, end in subwords.blocks(0, len(text.words), size):
        context = subwords.sentence_start(start - model.sizes.reach)
        inside = places[(places[:, 0] >= start) & (places[:, 0] < end)]
        labels = (chains[context:end], alone[context:end], inside - context, attributes[inside[:, 0]])
        blocks.append(Block(subwords, context, start, end, *(label.to(encoder.device) for label in labels)))
    return blocks


def train_words(
    model: WordModel, texts: Sequence[AnnotatedText], encoder: Encoder, schedule: WordSchedule, seed: int
) -> float:
    """Train in place, and return the mean loss."""
    blocks = [block for text in texts for block in blocks_of(text, encoder, model, schedule.block)]
    order = torch.randperm(len(blocks), generator=torch.Generator().manual_seed(seed)).tolist()
    steps = [blocks[index] for index in itertools.islice(itertools.cycle(order), schedule.steps)]
    rates = {"words.tuned.": schedule.lora_learning_rate}
    once = Schedule(1, schedule.learning_rate, schedule.weight_decay)
    history = fit(
        model, steps, lambda block: _loss(model, block, schedule.others_share), once, seed, rates=rates
    )
    return history[0]["loss"]


def _loss(model: WordModel, block: Block, others_share: float) -> Tensor:
    words = model.words(block.text, block.context, block.end)
    rows = torch.arange(block.start - block.context, len(words), device=words.device)
    scored = (block.chains[rows] != _NO_CHAIN) | (torch.rand(len(rows), device=words.device) < others_share)
    scored[0] = True
    rows = rows[scored]
    weights = torch.where(block.chains[rows] == _NO_CHAIN, 1 / others_share, 1.0)
    scores = model.scorer(words, rows)
    options, right = scores.options(), _right_options(scores, rows, block.chains, block.alone)
    marginal = options.logsumexp(1) - options.masked_fill(~right, NEVER).logsumexp(1)
    pairwise = binary_cross_entropy_with_logits(options[:, 1:], right[:, 1:].float(), reduction="none")
    loss: Tensor = ((marginal + _PAIR_WEIGHT * pairwise.mean(1)) * weights).sum() / weights.sum()
    if not len(block.mentions):
        return loss
    heads = block.mentions[:, 0]
    sentences = torch.from_numpy(block.text.words.sentences[block.context : block.end]).to(words.device)
    edges, begins = model.spans(words, sentences, heads)
    # By the word, as the other losses are.
    loss += cross_entropy(edges, block.mentions[:, 1:] - begins[:, None], reduction="sum") / weights.sum()
    for column, probe in enumerate((model.kinds, model.marks)):
        loss += _PROBE_WEIGHT * cross_entropy(probe(words[heads].detach()), block.attributes[:, column])
    return loss


def _right_options(scores: Scores, rows: Tensor, chains: Tensor, alone: Tensor) -> Tensor:
    """A mention with no antecedent among its candidates should open a chain, if the model can say so."""
    wanted = chains[rows]
    is_same = (chains[scores.candidates] == wanted[:, None]) & (wanted != _NO_CHAIN)[:, None]
    links = is_same & (scores.links > NEVER)
    opens = (wanted != _NO_CHAIN) & ~links.any(1)
    openings = {0: [], 1: [opens], 2: [opens & ~alone[rows], opens & alone[rows]]}[scores.openings.shape[1]]
    others = torch.cat([*(opening[:, None] for opening in openings), links], dim=1)
    return torch.cat([~others.any(1, keepdim=True), others], dim=1)
