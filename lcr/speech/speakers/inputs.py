"""What the network of speakers is told of each candidate, by name. Stored weights depend on the order.

An input is [rows, CANDIDATES], or [rows] where it is the same for all candidates.
"""

import numpy as np
from numpy.typing import NDArray

from lcr.arrays import Ints
from lcr.clustering.bags import summing
from lcr.language import DASH, OPENING_QUOTE
from lcr.language.terms import FIRST_SINGULAR, KINDS, MANNERS, NAME, NOUN, PRONOUN, SECOND_SINGULAR
from lcr.speech.speakers import cues as roles
from lcr.speech.speakers.candidates import BEFORE, FAR_TURNS, Candidates
from lcr.speech.turns.dialogue import NARRATION

Inputs = dict[str, NDArray[np.generic]]

# Evidence that a turn may lack, and that training hides at times: its tag, its `I`, its `you`.
GROUPS = {
    "tag": {
        "tag": roles.TAG,
        "tag's object": roles.TAG_OBJECT,
        "announcer": roles.ANNOUNCER,
        "last subject": roles.LAST_SUBJECT,
        "announced to": roles.ANNOUNCED_TO,
    },
    "first": {"first person": roles.FIRST},
    "second": {"second person": roles.SECOND, "call": roles.CALL},
}


def links(turns: Candidates, mentions: Ints, rows: Ints) -> Inputs:
    """What ties each mention to each candidate of its turn."""
    text, chains = turns.text, turns.chains[rows]
    marks = np.eye(4)[text.table.marks[mentions], 1:] if text.scores is None else text.scores.marks[mentions]
    mass, back, coreferent, scored = (turns.by_chain(matrix, rows, mentions) for matrix in turns.outside)
    return {
        "in its chain": chains == text.chains[mentions, None],
        "links to it": np.sqrt(mass),
        "linked from it": np.sqrt(back),
        "mean pair": coreferent / (scored + 0.5),
        "pairs scored": np.log1p(scored) / 2,
        "agrees": np.einsum("mk,mck->mc", marks, turns.marks[chains]),
    }


def cued(turns: Candidates, group: str) -> Inputs:
    table, inputs = turns.text.table, Inputs()
    for cue, role in GROUPS[group].items():
        numbers, mentions = turns.cues.of(role)
        rows = turns.row_of[numbers]
        members = summing(rows, len(turns.rows))
        total = members.sum(axis=1)
        for name, link in links(turns, mentions, rows).items():
            inputs[f"{cue}: {name}"] = members @ link.astype(np.float32) / total.clip(1)[:, None]
        inputs |= {f"{cue}: present": total > 0, f"{cue}: count": np.log1p(total)}
        inputs |= {f"{cue}: a {KINDS[k]}": members @ (table.kind[mentions] == k) > 0 for k in (PRONOUN, NAME)}
    if group == "tag":
        tokens = turns.text.tokens
        tags = (tokens.words(*(turn.inserts or [turn.announcement])[0]) for turn in turns.turns)
        manners = np.array(list(map(tokens.language.speech.manner, tags)))
        inputs |= {f"tag: {manner}": manners == manner for manner in MANNERS}
    elif group == "second":
        numbers, mentions = turns.cues.of(roles.SECOND)
        inputs["familiar"] = np.isin(turns.order, numbers[table.pronoun_class[mentions] == SECOND_SINGULAR])
    return inputs


def narration(turns: Candidates) -> Inputs:
    """Where each candidate stands in the narration before and after the turn."""
    table, told, usable, inputs = turns.text.table, turns.told, turns.usable, Inputs()
    same = (turns.text.chains[told][:, None] == turns.chains[:, :, None]) & usable[:, None]
    places, subject = table.first[told], turns.cues.subject[told] & usable
    since = np.where(turns.has_previous, np.roll(turns.ends, 1), 0)[:, None]
    until = np.where(turns.has_next, np.roll(turns.starts, -1), len(turns.text.tokens))[:, None]
    sides = {"before": (np.s_[BEFORE - 1 :: -1], turns.starts), "after": (np.s_[BEFORE:], turns.ends)}
    for when, (side, edge) in sides.items():
        is_its, distance = same[:, :, side], np.abs(places[:, side] - edge[:, None])
        adjoining = (places[:, side] >= since) & (places[:, side] < until) & usable[:, side]
        scopes = {"between turns": adjoining}
        for name, unit in (("in the paragraph", table.paragraph), ("in the sentence", table.sentence)):
            scopes[name] = adjoining & (unit[told[:, side]] == unit[told[:, side]][:, :1])
        for what, chosen in ((f"mentions {when}", usable[:, side]), (f"subjects {when}", subject[:, side])):
            found = is_its & chosen[:, None]
            inputs[f"{what}: nearness"] = np.where(found, 1 - np.log1p(distance[:, None]) / 9, 0).max(axis=2)
            inputs[f"{what}: rank"] = (found * 0.7 ** (chosen.cumsum(axis=1) - 1)[:, None].clip(0)).max(
                axis=2
            )
            for name, scope in scopes.items():
                within = chosen & scope
                total, rank = within.sum(axis=1, keepdims=True), within.cumsum(axis=1)
                inputs[f"{what}: share {name}"] = (is_its & within[:, None]).sum(axis=2) / (total + 0.5)
                for end, place in (("nearest", 1), ("furthest", total)):
                    inputs[f"{what}: {end} {name}"] = (is_its & (within & (rank == place))[:, None]).any(
                        axis=2
                    )
        inputs[f"mentions {when}: count"] = np.log1p(is_its.sum(axis=2)) / 2
        inputs[f"mentions {when}: anyone's between turns"] = np.log1p(adjoining.sum(axis=1)) / 2
    return inputs


def characters(turns: Candidates) -> Inputs:
    table, cues, chains, sizes = turns.text.table, turns.cues, turns.chains, turns.sizes
    kinds = {
        "names": table.kind == NAME,
        "nouns": table.kind == NOUN,
        "talk": np.isin(np.arange(len(table)), cues.of(roles.FIRST, roles.SECOND, roles.CALL)[1]),
        "tags": np.isin(np.arange(len(table)), cues.of(roles.TAG)[1]),
        "narration": cues.frame == NARRATION,
    }
    narrating = np.flatnonzero(table.pronoun_class == FIRST_SINGULAR)
    by_frame = turns.matrix(cues.frame[narrating] + 1, narrating, np.ones(len(narrating)), len(chains) + 1)
    tellers = turns.by_chain(by_frame, turns.rows, turns.parents + 1)
    about = turns.by_chain(turns.counts(roles.OTHER), turns.rows)
    return {
        "size": np.log(sizes[chains].clip(1, 300)) / 4,
        "size beside the largest": sizes[chains] / sizes[chains].max(axis=1, keepdims=True).clip(1),
        **{
            f"share of {name}": np.sqrt(turns.members @ of / sizes.clip(1))[chains]
            for name, of in kinds.items()
        },
        **{mark: turns.marks[chains, column] for column, mark in enumerate(("male", "female", "plural"))},
        "tells the frame": tellers / (by_frame.sum(axis=1)[turns.parents + 1, None] + 2),
        "is spoken of": about > 0,
        "times spoken of": np.log1p(about),
    }


def company(turns: Candidates) -> Inputs:
    """Who speaks and who hears in the turns further off than the network looks."""
    parts = {"tagged": (roles.TAG, roles.ANNOUNCER), "says I": (roles.FIRST,), "hears": roles.HEARING}
    inputs = Inputs()
    for part, wanted in parts.items():
        present = turns.counts(*wanted).minimum(1)
        for when, side in (("earlier", -1), ("later", 1)):
            near = turns.neighbours({side * gap: 0.8**gap for gap in range(1, FAR_TURNS)})
            inputs[f"{part} {when}"] = turns.by_chain(near @ present, turns.rows) / 2
    return inputs


def form(turns: Candidates) -> Inputs:
    tokens, starts, ends = turns.text.tokens, turns.starts, turns.ends
    paragraphs = tokens.paragraphs[starts] - tokens.paragraphs[np.roll(ends, 1) - 1]
    gap = np.where(turns.has_previous, starts - np.roll(ends, 1), 1000).clip(0, 1000)
    said = [tokens.forms[turn.start : turn.end] for turn in turns.turns]
    return {
        "tokens since the last turn": np.log1p(gap) / 4,
        "follows at once": gap == 0,
        **{f"{count} paragraphs on": turns.has_previous & (paragraphs == count) for count in range(3)},
        "opens a paragraph": tokens.paragraphs[starts] != tokens.paragraphs[starts - 1],
        "length": np.log(ends - starts) / 4,
        "is quoted": turns.parents != NARRATION,
        **{
            f"opens with {mark}": np.array([forms[0] == mark for forms in said])
            for mark in (DASH, OPENING_QUOTE)
        },
        **{
            f"ends with {mark}": np.array([mark in forms[-2:] for forms in said])
            for mark in ("?", "!", "...")
        },
        "yes or no": np.array([not tokens.language.speech.ANSWERS.isdisjoint(forms[:2]) for forms in said]),
        "is a thought": np.array([turn.kind == "thought" for turn in turns.turns]),
        "is announced": np.array([turn.announcement[0] < turn.start for turn in turns.turns]),
        "no ranker": np.full(len(starts), turns.text.scores is None),
    }
