"""French. In its word lists, a word is in lower case and has no accents, unless a list says otherwise."""

from lcr.language import Language
from lcr.language.fr import grammar, naming, phrases, speech, writing
from lcr.language.fr.books import headings, letters, paratext

LANGUAGE = Language("fr", "French", writing, phrases, naming, speech, headings, letters, paratext, grammar)
