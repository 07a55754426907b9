"""What people and programs call things in their files, whatever the language of the book."""

import re

# A cast list.
NAME_COLUMNS = ("name", "nom", "names", "noms", "personnage", "character")
# Aliases share a cell, or run on in numbered columns, or in columns with no heading.
ALIAS_COLUMN = re.compile(
    r"#|alias|surnom|sobriquet|pseudonym|variant|appellation|nickname|(autres?|other)[ _-](nom|name)"
)
GENDER_COLUMNS = ("gender", "genre", "sexe", "sex")
NUMBER_COLUMNS = ("number", "nombre")
_UNKNOWN = dict.fromkeys(("unknown", "inconnu", "inconnue", "?"), "unknown")
GENDERS = {
    **dict.fromkeys(("male", "m", "h", "man", "homme", "masculin", "masculine"), "male"),
    **dict.fromkeys(("female", "f", "woman", "femme", "feminin", "feminine"), "female"),
    **_UNKNOWN,
}
NUMBERS = {
    **dict.fromkeys(("singular", "singulier", "s", "sg"), "singular"),
    **dict.fromkeys(("plural", "pluriel", "p", "pl"), "plural"),
    **_UNKNOWN,
}

# Annotations.
NAMES_OF_PERSON = {"person", "personne", "personnage", "character", "mention", "per", "pers"}
# A relation's whole name must say so: `Confident_de`, `Same_family` and `Anaphore_associative` do not.
_SAMENESS = (
    "coref(?:s|ers?|erences?|erente?s?|ential|entiel(?:le)?)?|(?:ana|cata)ph(?:or(?:a|es?|ic|ique)?)?"
    "|equiv(?:alent|alence)?|ident(?:ity|ite|ical|ique)?|alias|same|meme"
)
_QUALIFIER = (
    "is|est|has|of|de|to|with|avec|as|a|que|link|lien|chaine?|rel(?:ation)?|person(?:ne|nage)?|character"
    "|entity|entite|referent|mention|(?:pro)?nominale?|pronoun|pronom|name|nom|(?:in)?fidele|directe?|stricte?"
)
COREFERENCE = re.compile(rf"(?:{_QUALIFIER}){{0,3}}(?:{_SAMENESS})(?:{_SAMENESS}|{_QUALIFIER}){{0,3}}")

# The types of TEI's divisions, Word's styles, and the files about a folder.
LETTER_TYPES, SCENE_TYPES = ("letter", "lettre"), ("scene", "scène")
CHAPTER_TYPES = [("chapter", "chapitre", "chap"), SCENE_TYPES, LETTER_TYPES]
STORY_TYPES = {"prologue", "epilogue", "épilogue", "chapter"}
HEADING_STYLE = re.compile(r"(?:heading|titre) ?([1-9])", re.IGNORECASE)
CONTENTS_STYLE = re.compile(r"(?:toc|tm) ?(?:\d|heading)", re.IGNORECASE)
ABOUT_THE_FOLDER = re.compile(r"(read|lisez)[-_ ]?(me|moi)(\.\w\w)?|licen[cs]e|changelog", re.IGNORECASE)
