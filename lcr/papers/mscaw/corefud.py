"""Treebanks with coreference, read with udapi: CorefUD's CoNLL-U, and Democrat's columns."""

import io
import re
from pathlib import Path
from typing import Any

from udapi.block.read.conllu import Conllu
from udapi.core.document import Document as Treebank

from lcr.document import Span
from lcr.errors import LcrError, broken_line
from lcr.formats.files import read_text
from lcr.language import Language
from lcr.language.terms import FEMALE, MALE, NAME, NOUN, PLURAL, PRONOUN, UNMARKED
from lcr.language.treebanks import words_at
from lcr.papers.mscaw.texts import DISCONTINUOUS, ZERO, AnnotatedText, KeyMention, Syntax

_LONGEST_SENTENCE = 2000
_ROW = re.compile(r"\d+(?:[-.]\d+)?(?:\t[^\t]*){9}")
_FIELDS = re.compile(r"^# global\.Entity\s*=.*\n", re.MULTILINE)
_DEFAULT_FIELDS = "# global.Entity = eid-etype-head-other\n"
_KINDS = {"PRON": PRONOUN, "DET": PRONOUN, "PROPN": NAME}


def read_treebank(path: Path, language: Language) -> list[AnnotatedText]:
    """Each document of a `.conllu` file, or of a `.conll` file whose first ten columns are CoNLL-U's."""
    lines = [line.strip() for line in read_text(path).split("\n")]
    if path.suffix.lower() == ".conll":
        lines = list(map(_as_corefud, lines))
    _check_rows(lines, path)
    source = "\n".join(lines) + "\n"
    fields = next(iter(_FIELDS.findall(source)), _DEFAULT_FIELDS)
    texts: list[AnnotatedText] = []
    # One at a time, since files may use the same chain numbers in each.
    for part in re.split(r"^(?=# newdoc)", _FIELDS.sub("", source), flags=re.MULTILINE):
        blocks = [block for block in re.split(r"\n\n+", part.strip()) if re.search(r"^\d", block, re.M)]
        if not blocks:
            continue
        name = re.match(r"# newdoc id\s*=\s*(.+)", part)
        treebank = Treebank()
        try:
            stream = io.StringIO(fields + "\n\n".join(blocks) + "\n\n")
            Conllu(filehandle=stream, empty_parent="ignore").process_document(treebank)
            texts.append(_annotated(name[1] if name else f"{path.stem} {len(texts) + 1}", treebank, language))
        except (ValueError, IndexError, KeyError, TypeError, StopIteration) as error:
            raise LcrError(f"{path}: not valid CorefUD ({error})") from error
    return texts


def _as_corefud(line: str) -> str:
    if begin := re.match(r"#begin document \((.*)\)", line):
        return f"# newdoc id = {begin[1]}"
    if line[:1] in ("", "#"):
        return line
    columns = line.split("\t")
    brackets = re.findall(r"(\(?)(\d+)(\)?)", columns[-1])
    entity = "".join(f"{opens}e{chain}{closes}" for opens, chain, closes in sorted(brackets))
    return "\t".join([*columns[:9], f"Entity={entity}" if entity else "_"])


def _check_rows(lines: list[str], path: Path) -> None:
    length = 0
    for number, line in enumerate(lines, 1):
        length = length + 1 if line else 0
        if line[:1] not in ("", "#") and not _ROW.fullmatch(line):
            raise broken_line(path, number, "not a CoNLL-U row of ten columns, with tabs between them")
        if length > _LONGEST_SENTENCE:
            raise broken_line(path, number, f"a sentence is over the limit of {_LONGEST_SENTENCE:,} rows")


def _annotated(name: str, treebank: Any, language: Language) -> AnnotatedText:
    trees = list(treebank.trees)
    nodes = [node for tree in trees for node in tree.descendants]
    # What `lcr convert` writes has a tree for form's sake, in which every word is an X.
    if not any(node.deprel and node.upos != "X" for node in nodes):
        raise ValueError("it has no dependency trees, and head words come from those")
    brackets = "".join(node.misc["Entity"] for node in treebank.nodes_and_empty)
    if brackets.count("(") > brackets.count(")"):
        raise ValueError(f"a mention of {name} is never closed")
    index = {node: number for number, node in enumerate(nodes)}
    governors = [index.get(node.parent, -1) for node in nodes]
    syntax = Syntax(governors, [node.udeprel for node in nodes], list(map(_depth, nodes)))
    mentions = []
    for chain, entity in enumerate(treebank.coref_entities):
        for mention in entity.mentions:
            places = sorted(index[word] for word in mention.words if not word.is_empty())
            if places and places[-1] - places[0] + 1 == len(places):
                mentions.append(syntax.mention(places[0], places[-1], chain))
            else:
                mentions.append(KeyMention(-1, -1, chain, -1, -1, DISCONTINUOUS if places else ZERO))
    sentences = [number for number, tree in enumerate(trees) for _ in tree.descendants]
    kinds = [_KINDS.get(node.upos, NOUN) for node in nodes]
    words = words_at(*_surface(nodes), sentences, language)
    return AnnotatedText(name, words, sorted(mentions), kinds, list(map(_marks, nodes)))


def _surface(nodes: list[Any]) -> tuple[str, list[Span]]:
    """The text as it was written, and each word's place in it."""
    pieces, spans, start = [], [], 0
    for node in nodes:
        token = node.multiword_token or node
        parts = token.words if node.multiword_token else [node]
        if node is not parts[0]:
            continue
        form, at = token.form or "_", start
        spelled_out = "".join(part.form for part in parts) == form and all(part.form for part in parts)
        for part in parts:
            spans.append((at, at + len(part.form)) if spelled_out else (start, start + len(form)))
            at += len(part.form)
        pieces.append(form + " " * (token.misc["SpaceAfter"] != "No"))
        start += len(pieces[-1])
    return "".join(pieces), spans


def _depth(node: Any) -> int:
    depth = 0
    while (node := node.parent) is not None:
        depth += 1
    return depth


def _marks(node: Any) -> int:
    """A common noun's gender is no guide to a person's, and a possessive agrees with what is owned."""
    if node.feats["Poss"] or node.upos == "DET":
        return UNMARKED
    if node.feats["Number"] == "Plur" or node.udeprel == "cc":
        return PLURAL
    gender = node.feats["Gender"] if node.upos in _KINDS else ""
    return {"Masc": MALE, "Fem": FEMALE}.get(gender, UNMARKED)
