import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from lcr.arrays import numbered
from lcr.clustering.evidence import gather
from lcr.clustering.majority import in_right_chain, majority_labels
from lcr.clustering.merger import MergerSettings
from lcr.clustering.merging import merge, summed_by_chain
from lcr.language.tokens import tokenize
from lcr.linking.scores import AntecedentScores
from lcr.mentions.table import describe
from tests.support import FRENCH, definitions

baselines = definitions("french/chapters/accuracy")

SETTINGS = MergerSettings(hidden=4, members=1, sure=0.9, floor=0.3)


def scored(words, links):
    """One mention a word. `links` gives the probability of some (mention, antecedent) pairs."""
    count = len(words)
    table = describe(
        tokenize("voici " + " voit ".join(words), FRENCH), np.arange(1, 2 * count, 2).repeat(2).reshape(-1, 2)
    )
    candidates = np.minimum(np.arange(count), np.arange(count)[:, None])
    probabilities = np.zeros((count, count), np.float32)
    for pair, probability in links.items():
        probabilities[pair] = probability
    return table, AntecedentScores(candidates, probabilities, probabilities, np.zeros((count, 3), np.float32))


def test_two_fair_antecedents_in_one_chain_beat_a_better_one():
    text = scored(["Paul", "il", "Luc", "lui"], {(1, 0): 1, (3, 0): 0.3, (3, 1): 0.3, (3, 2): 0.4})
    assert baselines.best_antecedent(*text).tolist() == [0, 0, 2, 2]
    assert summed_by_chain(*text).tolist() == [0, 0, 2, 0]
    assert summed_by_chain(*text, sure=0.9).tolist() == [0, 0, 2, 3]


def test_chains_of_one_name_are_joined():
    text = scored(["Paul", "Luc", "Paul", "il"], {(3, 2): 1})
    assert baselines.same_name_joined(*text).tolist() == [0, 1, 0, 0]


def test_a_mention_is_right_in_the_chain_where_its_character_leads():
    right = in_right_chain(np.array([0, 0, 0, 1, 2]), np.array([5, 5, 6, 6, -1]))
    assert right.tolist() == [True, True, False, True, False]


labels = st.lists(st.integers(0, 3), min_size=1, max_size=25)


def linked_to_previous(gold, probability):
    latest, links = {}, {}
    for mention, label in enumerate(gold):
        if label in latest:
            links[mention, latest[label]] = probability
        latest[label] = mention
    return gather(*scored(["il"] * len(gold), links))


@given(labels)
def test_a_perfect_judge_restores_the_gold_chains(gold):
    def judge(chains, pairs):
        owners = majority_labels(chains, np.array(gold))
        return (owners[pairs.host] == owners[pairs.guest]).astype(np.float32)

    chains = merge(linked_to_previous(gold, 0.5), judge, SETTINGS, {}).chains
    assert numbered(chains.tolist()).tolist() == numbered(gold).tolist()


@given(labels, st.sampled_from([0.5, 1]), st.data())
def test_a_cast_list_holds_whatever_the_scores(gold, probability, data):
    rows = st.frozensets(st.integers(0, 2), min_size=1)
    bound = data.draw(st.dictionaries(st.integers(0, len(gold) - 1), rows))
    random = np.random.default_rng(0)
    evidence = linked_to_previous(gold, probability)
    chains = merge(evidence, lambda _, pairs: random.random(len(pairs.host)), SETTINGS, bound).chains
    for one, own in bound.items():
        for other, theirs in bound.items():
            if not own & theirs:
                assert chains[one] != chains[other]
            elif len(own | theirs) == 1:
                assert chains[one] == chains[other]
