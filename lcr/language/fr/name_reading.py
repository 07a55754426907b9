"""A French name in its book, read into its parts."""

from collections import Counter, defaultdict

import numpy as np

from lcr.document import Span
from lcr.language import MentionTable, Name, Tokens, plain
from lcr.language.fr import lexicon, name_words
from lcr.language.fr.name_spelling import Particle, Use, usual_prefix, usual_spelling
from lcr.language.fr.titles import ABBREVIATED_TITLES, CIVILITIES, FEMALE_TITLES, RANKS, TITLES
from lcr.language.terms import FEMALE, MALE, NAME, NOUN, PLURAL, TAG, TOLD, UNMARKED

_LONGEST_NAME = 12  # tokens
# Uses with no article in the narration, after which a word such as `milady` is a name.
_LEAST_BARE = 10
_KIN = name_words.KIN | name_words.RELATIVES | {"oncle", "tante"}
_ABBREVIATED = {*CIVILITIES, "mm", "docteur"}


def unabbreviated(word: str) -> str:
    return "" if word == "." else ABBREVIATED_TITLES.get(word, word)


class NameReader:
    def __init__(self, tokens: Tokens, table: MentionTable) -> None:
        self.tokens, self.table = tokens, table
        self.words = [plain(form) for form in tokens.forms]
        self.bears_name = table.kind == NAME
        # A name that is a mention of its own does not name the one around it, as in `Marc et de Myra`.
        for inner in np.flatnonzero(self.bears_name & (table.parent >= 0)).tolist():
            outer = table.parent[inner]
            if table.first[inner] < table.first[outer] + table.phrases[outer].core[1]:
                self.bears_name[outer] = False
        self.particles, self.titled = self._surnames()
        pairs = np.flatnonzero(self.bears_name & (table.last == table.first + 1))
        self.with_la = {self.words[i + 1] for i in table.first[pairs].tolist() if self.words[i] == "la"}
        self.peoples = self._peoples()
        self.outer = set(table.parent.tolist())
        self.standing_alone = {
            self.words[i] for i in table.first[self.bears_name & (table.first == table.last)]
        }
        self.bare = self._bare_names()

    def read(self, mention: int) -> tuple[Name, Span] | None:
        """The name, and the tokens that spell it from its first title on."""
        first = int(self.table.first[mention])
        last = int(self.table.last[mention])
        phrase = self.table.phrases[mention]
        if first == last and self.words[first] in self.bare:
            is_female = self.words[first] in FEMALE_TITLES
            return Name((self.words[first],), marks=FEMALE * is_female), (first, first + 1)
        if self.bears_name[mention] and phrase.core[1] - phrase.core[0] <= _LONGEST_NAME:
            core, proper = range(first + phrase.core[0], first + phrase.core[1]), phrase.names
        elif phrase.kind == NOUN and self._ends_with_its_name(mention):
            core, proper = range(last, last + 1), (self.words[last],)
        else:
            return None
        if not (places := [token for token in core if self._is_name_word(token, proper)]):
            return None
        end = core.stop
        start, before = places[0], self.words[first : places[0]]
        while start > first and (self.words[start - 1] in name_words.PARTICLES or self._is_title(start - 1)):
            start -= 1
        titles = [i for i in range(start, places[0]) if self._is_title(i) and self.words[i] != "."]
        words, ordinal = self._words(places)
        particle = tuple(self.words[titles[-1] + 1 if titles else start : places[0]])
        particle = tuple(word for word in particle if word != ".")
        if not words or self._is_no_name(words, before, [self.words[i] for i in titles], particle, end):
            return None
        if titles and self.words[titles[0]] in name_words.RELATIVES and before[0] in name_words.OWNERS:
            # `sa fille Lydie` is Lydie.
            titles, before = titles[1:], []
        while self.words[end : end + 1] == ["*"] and self.tokens.starts[end] - self.tokens.ends[end - 1] < 2:
            end += 1
        end += end <= last and self.words[end] in name_words.SUFFIXES
        around = [*before[-1 - len(particle) :][:1], self.words[end - 1]]
        titled = [unabbreviated(self.words[i]) for i in titles]
        name = Name(
            words,
            next((CIVILITIES[title] for title in titled if title in CIVILITIES), ""),
            next((RANKS[title] for title in reversed(titled) if title in RANKS), ""),
            next((name_words.GENERATIONS[word] for word in around if word in name_words.GENERATIONS), ""),
            ordinal,
            bool(self.particles[words[0]])
            or not name_words.PARTICLES.isdisjoint(self.words[places[0] : end]),
            self._marks(phrase.marks, before, titled, words[0]),
        )
        return name, (titles[0] if titles else places[0], end)

    def spelling(self, text: str, name: Name, uses: list[Use]) -> str:
        if self._is_title(uses[0].start):
            return usual_spelling(text, self.tokens, uses, ())
        if name.marks == PLURAL:
            return f"les {usual_spelling(text, self.tokens, uses, ())}"
        return usual_spelling(
            text, self.tokens, uses, usual_prefix(self.tokens, uses, self.particles[name.words[0]])
        )

    def _ends_with_its_name(self, mention: int) -> bool:
        """`la maréchale de Lorme` or `ce coquin de Lorme`, and not `le valet de Lorme`."""
        first, last = self.table.first[mention], self.table.last[mention]
        if mention in self.outer or self.words[last - 1] not in name_words.PARTICLES or last - first < 2:
            return False
        is_abused = self.words[first] in ("ce", "cet", "cette") and self.words[last] in self.standing_alone
        return last - first < 6 and (is_abused or self._is_title(last - 2))

    def _is_title(self, token: int) -> bool:
        word = unabbreviated(self.words[token])
        if self.words[token + 1 : token + 2] in (["*"], ["..."]):
            return False
        if self.words[token] == ".":
            return token > 0 and unabbreviated(self.words[token - 1]) in _ABBREVIATED
        return word in TITLES

    def _is_name_word(self, token: int, proper: tuple[str, ...]) -> bool:
        form, word = self.tokens.forms[token], self.words[token]
        is_joined = "-" in self.words[max(token - 1, 0) : token + 2]
        if not form[0].isupper() or (word in name_words.PARTICLES and not is_joined):
            return False
        is_title = self._is_title(token) or word in name_words.HONORIFICS and not self._is_given(token)
        return is_joined or (word in proper and not is_title)

    def _is_given(self, token: int) -> bool:
        """`Grace Poole`, and not `Sa Grâce`."""
        return self.words[token] == "grace" and self.words[token - 1] not in ("sa", "votre", "leur")

    def _words(self, places: list[int]) -> tuple[tuple[str, ...], str]:
        words: list[str] = []
        ordinal = ""
        for place in places:
            if words and self.words[place - 1] == "-":
                words[-1] += f"-{self.words[place]}"
            elif words and (number := name_words.ORDINAL.fullmatch(self.tokens.forms[place])):
                ordinal = number[1]
            else:
                words.append(self.words[place])
        return tuple(words), ordinal

    def _is_no_name(
        self, words: tuple[str, ...], before: list[str], titles: list[str], particle: Particle, end: int
    ) -> bool:
        """`la mère de Julien`, `un Napoléon`, `l'Anglais` or `Fichtre !`."""
        if len(words) == 1 and words[0] in self.peoples:
            return True
        if titles:
            if not lexicon.COLLECTIVE_NOUNS.isdisjoint(before) and titles[-1] != "famille":
                return True
            is_owner = (
                particle[:1] in (("de",), ("d'",), ("du",)) and particle not in self.particles[words[0]]
            )
            return is_owner and titles[-1] in _KIN
        if before:
            return before[0] in name_words.INDEFINITES and not {"certain", "nomme"} & set(before)
        is_exclaimed = self.words[end : end + 1] in (["!"], [","])
        return is_exclaimed and bool(name_words.OATH.fullmatch(words[0])) and words[0] not in self.titled

    def _marks(self, marks: int, before: list[str], titles: list[str], word: str) -> int:
        is_particle = any(before and tuple(before) == known[-len(before) :] for known in self.particles[word])
        if is_particle:
            return UNMARKED
        if marks == PLURAL or not name_words.PLURALS.isdisjoint(before):
            return PLURAL
        if titles:
            is_female = not FEMALE_TITLES.isdisjoint(titles)
            return FEMALE if is_female else MALE
        # `la pauvre Roux` is not Roux, but `la pauvre Marie` is Marie.
        return FEMALE if before and marks == FEMALE and word in self.with_la else UNMARKED

    def _surnames(self) -> tuple[dict[str, set[Particle]], set[str]]:
        """The particles of each, and all that follow a title: `M. des Aubiers` shows that he is one man."""
        found: dict[str, set[Particle]] = defaultdict(set)
        titled = set()
        for mention in np.flatnonzero(self.bears_name).tolist():
            first, phrase = self.table.first[mention], self.table.phrases[mention]
            words = self.words[first + phrase.core[0] : first + phrase.core[1]]
            start = end = words.index(phrase.names[-1])
            while start > 1 and words[start - 1] == "-":
                start -= 2
            word, end = "".join(words[start : end + 1]), start
            while start and words[start - 1] in name_words.PARTICLES:
                start -= 1
            if start and phrase.marks != PLURAL and words[start - 1] not in name_words.KIN:
                titled.add(word)
                if start < end:
                    found[word].add(tuple(words[start:end]))
        return found, titled

    def _peoples(self) -> set[str]:
        """`Picard` is a name unless it mostly follows an article."""
        balance: Counter[str] = Counter()
        for mention in np.flatnonzero(self.bears_name).tolist():
            if name_words.PEOPLES.fullmatch(word := self.table.phrases[mention].names[-1]):
                balance[word] += 1 if self.words[self.table.first[mention]] in lexicon.DETERMINERS else -1
        return {word for word, count in balance.items() if count > 0}

    def _bare_names(self) -> set[str]:
        table = self.table
        is_bare = (table.first == table.last) & np.isin(table.role, (TOLD, TAG))
        counts = Counter(self.words[token] for token in table.first[is_bare].tolist())
        return {word for word in name_words.BARE_TITLES if counts[word] >= _LEAST_BARE}
