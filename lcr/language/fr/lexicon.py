"""French words that tell a mention's person, gender or number."""

from lcr.language import terms


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


PRONOUNS = {
    word: pronoun_class
    for pronoun_class, words in {
        terms.FIRST_SINGULAR: "je j' me m' moi mon ma mes mien mienne miens miennes",
        terms.SECOND_SINGULAR: "tu t' te toi ton ta tes tien tienne tiens tiennes",
        terms.FIRST_PLURAL: "nous notre nos notres",
        terms.SECOND_PLURAL: "vous votre vos votres",
        terms.HE: "il le celui lequel auquel duquel",
        terms.SHE: "elle la celle laquelle",
        terms.HE_OR_SHE: "lui l' se s' soi",
        terms.POSSESSIVE: "son sa ses sien sienne siens siennes",
        terms.THEY: "ils elles eux leur leurs les ceux celles lesquels lesquelles auxquels "
        "desquels tous toutes",
        terms.RELATIVE: "qui que qu' dont ou",
        terms.INDEFINITE: "on en y ce c' ca chacun chacune personne nul aucun aucune quiconque",
    }.items()
    for word in words.split()
}
PRONOUN_SUFFIXES = _words("- meme memes ci la")

MALE_WORDS = _words("""
    m monsieur sir lord don monseigneur mgr maitre sire seigneur messire mr signor homme garcon pere papa
    frere fils oncle neveu cousin mari epoux amant fiance ami gendre parrain veuf vieillard gentilhomme
    roi prince duc marquis comte vicomte baron chevalier empereur abbe cure pretre eveque cardinal moine
    capitaine colonel general lieutenant commandant major sergent marechal amiral docteur valet saint
    monarque compagnon voisin patron paysan inconnu etranger soldat officier serviteur""")
FEMALE_WORDS = _words("""
    mme madame mlle mademoiselle lady miss mrs mistress dona signora dame demoiselle femme fille fillette
    mere maman soeur tante niece cousine epouse amante fiancee amie marraine veuve maitresse reine
    princesse duchesse marquise comtesse vicomtesse baronne imperatrice religieuse servante nourrice
    sainte compagne voisine patronne paysanne inconnue etrangere gouvernante""")
MALE_DETERMINERS = _words("le un ce cet du au")
FEMALE_DETERMINERS = _words("la une cette ma ta sa")
PLURAL_DETERMINERS = _words("""
    les des ces ses mes tes nos vos leurs aux tous toutes quelques plusieurs certains certaines deux trois
    quatre cinq six sept huit dix cent mille mm messieurs mesdames mesdemoiselles ceux celles""")
DETERMINERS = (
    MALE_DETERMINERS | FEMALE_DETERMINERS | PLURAL_DETERMINERS
    | _words("l' mon ton son notre votre leur quelque tout toute chaque o")
)  # fmt: skip
# Their grammatical gender says nothing of the person's.
EPICENE_NOUNS = _words("""
    personne victime creature ame enfant ange etre bebe amour coeur voix ombre majeste excellence altesse
    sentinelle dupe idole tresor monstre temoin personnage objet""")
COLLECTIVE_NOUNS = _words(
    "famille foule monde peuple gens troupe societe public groupe couple armee equipage"
)
ADJECTIVES = _words("""
    jeune vieux vieil vieille petit petite grand grande bon bonne cher chere pauvre beau bel belle brave
    joli jolie gros grosse digne excellent excellente malheureux malheureuse charmant charmante autre""")
PARTICLES = _words("de d' du des la le l' van von - . *")
# What follows one of these describes the mention's head, and may name someone else.
PHRASE_BREAKS = _words(", qui que qu' dont ou a au aux en dans sur avec pour par chez sans ( —")
