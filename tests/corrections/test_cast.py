import lcr
from lcr.encoding.encoder import Encoder
from tests.support import STORY, partition, table, who, written


def with_cast(tmp_path, rows, text=STORY):
    return lcr.resolve(
        text, cast=written(tmp_path / "cast.csv", "name;aliases;gender\n" + rows), progress=False
    )


def test_aliases_of_one_row_are_one_character_and_pronouns_follow(story, tmp_path, monkeypatch):
    monkeypatch.setattr(Encoder, "_model", None)
    result = with_cast(tmp_path, "Les deux;Bastien | Julien;\n")
    assert who(story, "Bastien prit", "Bastien") != who(story, "Julien gardait", "Julien")
    for phrase, word in (
        ("Bastien prit", "Bastien"),
        ("Julien gardait", "Julien"),
        ("Il leva la tête", "Il"),
    ):
        assert who(result, phrase, word).name == "Les deux"


def test_different_rows_never_merge(story, tmp_path):
    result = with_cast(tmp_path, "Marguerite Lenoir;;\nMarguerite;;\n")
    full, short = ("Marguerite Lenoir descendit", "Marguerite Lenoir"), ("Marguerite rougit", "Marguerite")
    assert who(story, *full) == who(story, *short)
    assert (who(result, *full).name, who(result, *short).name) == ("Marguerite Lenoir", "Marguerite")


def test_an_edited_gender_holds(story, tmp_path):
    assert who(with_cast(tmp_path, "Bastien;;F\n"), "Bastien prit", "Bastien").gender == "female"


def test_an_alias_in_two_rows_is_settled_by_context(tmp_path):
    text = (
        "Pierre Morrel, le vieil armateur, était seul dans son bureau. Il relisait ses comptes. "
        "Morrel soupira, car il était ruiné, et il ferma son registre.\n\n"
        + "La pluie tombait sur la ville. "
        * 30
        + "\n\nMaximilien Morrel, le jeune officier, galopait sur la route. Il pressait son cheval. "
        "Morrel sourit, car il était amoureux, et il tira son sabre."
    )
    result = with_cast(
        tmp_path, "Le père;Pierre Morrel | Morrel;\nLe fils;Maximilien Morrel | Morrel;\n", text
    )
    assert who(result, "Morrel soupira", "Morrel").name == "Le père"
    assert who(result, "Morrel sourit", "Morrel").name == "Le fils"
    assert who(result, "il tira", "il").name == "Le fils"


def test_a_row_that_matches_no_one_is_reported(story, cli, tmp_path):
    cast = written(tmp_path / "cast.tsv", "name\nAramis\n")
    assert "no mention was left for Aramis" in cli("resolve", STORY, "--out", tmp_path, "--cast", cast).err


def test_an_unedited_characters_table_changes_no_chain(story, cli, tmp_path):
    cli("resolve", STORY, "--out", tmp_path)
    again = lcr.resolve(STORY, cast=tmp_path / STORY.stem / "characters.tsv", progress=False)
    assert partition(again) == partition(story)


def test_an_edited_characters_table_is_used_and_kept(story, cli, tmp_path):
    cli("resolve", STORY, "--out", tmp_path)
    path = tmp_path / STORY.stem / "characters.tsv"
    edited = path.read_bytes().replace(b"\tBastien\t", "\tSébastien\t".encode(), 1)
    done = cli("resolve", STORY, "--out", tmp_path, "--cast", written(path, edited))
    assert "characters.edited.tsv" in done.err
    assert path.with_name("characters.edited.tsv").read_bytes() == edited
    assert table(path).set_index("name").mentions["Sébastien"] >= 10


def test_a_mention_corrected_in_sacr_reaches_the_tables(story, cli, tmp_path):
    cli("resolve", STORY, "--out", tmp_path)
    sacr = tmp_path / "corrected.sacr"
    cli("convert", tmp_path / STORY.stem, sacr)
    assert partition(lcr.resolve(sacr, gold_mentions=True, progress=False)) == partition(story)
    source = sacr.read_text(encoding="utf-8")
    written(sacr, source.replace('{Bastien:EN="p PER" Il} leva', '{Marguerite:EN="p PER" Il} leva'))
    assert cli("resolve", sacr, "--gold-chains", "--out", tmp_path).code == 0
    result = lcr.load(tmp_path / "corrected")
    assert who(result, "Il leva la tête", "Il").name == "Marguerite"
    assert len(partition(result) - partition(story)) == 2
