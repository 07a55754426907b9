"""The words of digital libraries' notices, which are the same whatever the language of the book."""

import re

START = re.compile(r"\*{3} ?START OF (THE|THIS) PROJECT GUTENBERG|\*END\*? ?THE SMALL PRINT", re.IGNORECASE)
END = re.compile(r"(\*{3} ?)?END OF (THE |THIS )?PROJECT GUTENBERG", re.IGNORECASE)
GUTENBERG_FIELD = re.compile(r"(Title|Author|Translator|Language|Release date): *(\S[^\[]*)", re.IGNORECASE)
GUTENBERG = re.compile(r"project gutenberg|gutenberg\.(org|net)", re.IGNORECASE)
LEGAL = re.compile(
    r"\b(licen[cs]e|e-?(books?|texts?)|copyright|donations?|refund|warrant(y|ies)|trademark|electronic works?"
    r"|pglaf|this agreement|paragraph 1|tax (exempt|deductible)|redistribut\w+)\b",
    re.IGNORECASE,
)
CREDIT = re.compile(r"(Produced by|E-?text prepared by|This (e-?book|file) was produced)\b", re.IGNORECASE)

# The first line, the last, and the reason. A notice without its last line is not cut.
FRAMED = [
    (re.compile(first, re.IGNORECASE), re.compile(last, re.IGNORECASE), reason)
    for first, last, reason in (
        (
            "(Rappel de votre demande|Reminder of your request) ?:",
            r"(pour ce document|for this document|^(document )?(est de|is) |^).{0,12}\d ?%\W*$|\(OCR\)\W*$",
            "Gallica's notice",
        ),
        (r"1/ Les contenus accessibles sur le site Gallica", r"@bnf\.fr", "Gallica's notice"),
        (r"-+ ATTENTION : CONSERVEZ CETTE LICENCE", "FIN DE LA LICENCE ABU", "ABU's licence"),
        (r"-+ ATTENTION : CONSERVEZ CET EN-T[EÊ]TE", "D[EÉ]BUT DU FICHIER", "ABU's licence"),
        ("(BeQ|La Bibliothèque électronique du Québec)$", r"^Volume \d+ ?: ?version", "BeQ's notice"),
        (r"Cet ouvrage est le \d+\w* publié", r"propriété exclusive", "BeQ's notice"),
    )
]
AFTER_FRAME = re.compile(r"taux de reconnaissance estimé|^En savoir plus sur l.OCR|^-+$|^Jean-Yves Dupuis")
GALLICA_FIELD = re.compile(r"(Titre|Auteur|Date d.édition) ?: *(\S[^/]*?)\s*(?:/|\. Auteur du texte|$)")
FIELD_NAMES = {"titre": "title", "auteur": "author", "date d'édition": "date", "date d’édition": "date"}
STAMP = re.compile(r"Source gallica\.bnf\.fr\b.{0,100}|-+ FIN DU FICHIER .*", re.IGNORECASE)
EXPORTED = re.compile(r"(Exporté de|Exported from) Wikisource\b.{0,40}")

ABOUT = re.compile(r"[ÀA] propos de cette édition (électronique|numérique)|About this digital edition", re.I)
ABOUT_WORDS = re.compile(
    r"wikisource|bénévoles|creative commons|licence libre|domaine public|libres? de droits?|contributeurs"
    r"|e-?books?\b|https?://|www\.|site web|conversion informatique|livre (électronique|numérique)|^↑"
    r"|nous aider à faire connaître|^votre aide est|textes sont livrés|^\W*(dispositions|qualité|élaboration)"
    r"( de ce livre)? ?:|^\W*[^\W\d]+ 20\d\d\W*$",
    re.IGNORECASE,
)
ELTEC_SUBTITLE = re.compile(r"\s*:\s*(édition ELTeC|ELTeC edition)$")
