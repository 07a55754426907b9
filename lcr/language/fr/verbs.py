"""The French words that decide a character's role in a clause. Lower case."""

import re

# Their compound tenses take `être`, and are no passives.
TAKE_ETRE = frozenset(
    """aller arriver venir revenir devenir redevenir parvenir survenir intervenir partir repartir entrer
    rentrer sortir ressortir monter remonter descendre redescendre naître mourir rester demeurer tomber
    retomber retourner passer accourir apparaître""".split()
)
LINKING = frozenset("être sembler paraître devenir redevenir rester demeurer".split())
NEGATIONS = frozenset("pas point jamais plus guère rien personne nullement aucun aucune nul nulle ni".split())
# `ne` alone denies these.
DENIED_ALONE = frozenset("pouvoir savoir oser cesser".split())
SUBJECTS = frozenset("je j' tu il elle on ils elles".split())
REFLEXIVES = frozenset("se s'".split())
POSSESSIVES = frozenset("mon ma mes ton ta tes son sa ses notre nos votre vos leur leurs".split())
# They point or count, and describe no one.
NO_QUALITIES = frozenset(
    "autre même tout tel quel premier second dernier seul deux trois quelque certain cher".split()
)
# `de` after these makes no owner.
NOT_OWNED = frozenset(
    """côté part fois cause face milieu lieu égard sujet plupart nombre suite tour travers compagnie
    excellence majesté éminence altesse""".split()
)

# A word without its accents that ends as the past historic does, in the third person, and is nothing else.
PAST_HISTORIC = re.compile(
    r"(?!(?:voila|deja|cela|dela|hola|oui?da|papa|opera|extra|sofa|villa|s?aura|dira"
    r"|petit|nuit|minuit|esprit|bruit|habit|recit|lit|fruit|profit|depit|appetit|huit|suit|vit|rit"
    r"|\w*(?:crit|duit|truit)|(?:|re|contre|inter|mau|cre|ban)dit|s?agit|suffit|salut|but|debut|statut|chut|zut"
    r"|\w*(?:ferent|ourent|eurent|sperent|siderent|ssurent)|(?:|at|re)tirent|(?:des|adm|resp|insp)irent)$)"
    r"(?:\w{3,}(?<![edrv]r)a|ota|osa|\w+(?<![ao])it|\w+(?<![aeo])ut|eut|\w*[vt]int|\w+[eiu]rent)"
)

# Endings of the past historic and of the imperfect, the first that fits.
_ENDINGS = (
    (r"^(re)?di(s|t|rent|sait)$", r"\1dire"),
    (r"^(re)?fi(s|t|rent)$", r"\1faire"),
    (r"^(re)?vi(s|t|rent)$", r"\1voir"),
    (r"pri(s|t|rent)$", "prendre"),
    (r"^(|re|pro|per|sou|ad)mi(s|t|rent)$", r"\1mettre"),
    (r"([vt])in(s|t|rent)$", r"\1enir"),
    (r"(ond|end|erd|ord|omp|suiv|att)i(s|t|rent)$", r"\1re"),
    (r"(?<!a)i(s|t|rent)$", "ir"),
    (r"ge(a|ai|ait|aient)$", "ger"),
    (r"ç(a|ai|ait|aient)$", "cer"),
    (r"(?<!er)(a|ai|èrent|âmes|ât|é|ée|és|ées)$", "er"),
    (r"(?<!r)e$", "er"),
)


def infinitive(lemma: str) -> str:
    """A pipeline that learned from newspapers leaves many of a novel's verbs as they are written."""
    return next((re.sub(ending, to, lemma) for ending, to in _ENDINGS if re.search(ending, lemma)), lemma)
