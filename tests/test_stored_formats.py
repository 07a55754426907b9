import json
import shutil
from dataclasses import replace

import pytest

import lcr
from lcr.clustering.columns import Columns
from lcr.evaluation.compare import compare
from lcr.formats import reading
from lcr.linking import features
from lcr.linking.ranker import Ranker, RankerSizes
from tests.support import FORMAT_1, FRENCH, ROOT, STORIES, TINY_MODEL, cast_of, table, who, written

RESULT = FORMAT_1 / "result"
FORMAT_2 = FORMAT_1.with_name("format-2")
FORMAT_3 = FORMAT_1.with_name("format-3")
FORMAT_4 = FORMAT_1.with_name("format-4")
FORMAT_5 = FORMAT_1.with_name("format-5")


@pytest.mark.parametrize(
    "folder", [RESULT, FORMAT_2 / "result", FORMAT_3 / "result", FORMAT_4 / "result", FORMAT_5 / "result"]
)
def test_a_stored_result_opens_whole(folder):
    result = lcr.load(folder)
    for frame, name in ((result.mentions_frame(), "mentions"), (result.characters_frame(), "characters")):
        stored = table(folder / f"{name}.tsv")
        assert frame[stored.columns].values.tolist() == stored.values.tolist()
    assert result.network().size("weight") == table(folder / "network.tsv").weight.sum()


def test_a_format_2_result_has_its_voices_and_the_words_left_out():
    result = lcr.load(FORMAT_2 / "result")
    assert [(v.speaker, v.who, result.text[v.start : v.end].split()[0]) for v in result.voices] == [
        ("LISE", "#lise", "Gaspard,"),
        ("GASPARD", "#gaspard", "Vous"),
        ("LISE", "#lise", "Merci,"),
    ]
    assert [result.text[start:end] for start, end in result.stage_directions] == ["Il détache la barque."]
    assert [(cut.reason, cut.words) for cut in result.cuts] == [("note", 3)]


def test_a_format_3_result_has_its_quotes():
    result, stored = lcr.load(FORMAT_3 / "result"), table(FORMAT_3 / "result" / "quotes.tsv")
    assert (
        result.quotes_frame()[stored.columns].astype(object).fillna("").values.tolist()
        == stored.values.tolist()
        and len(stored) == 3
    )
    assert result.network().is_directed()


def test_a_format_4_result_has_its_aliases_questions_and_attributes():
    result = lcr.load(FORMAT_4 / "result")
    frames = {
        "aliases": result.aliases_frame(),
        "questions": result.questions_frame(),
        "attributes": result.profile(),
    }
    for name, frame in frames.items():
        assert frame.values.tolist() == table(FORMAT_4 / "result" / f"{name}.tsv").values.tolist() != []


@pytest.mark.parametrize("source", [RESULT, None])
def test_corrections_in_format_1_apply_to_an_old_folder_and_to_a_rerun(cli, tmp_path, source):
    folder, file = tmp_path / "moulin", FORMAT_4 / "result" / "corrections.json"
    if source:
        shutil.copytree(source, folder)
    else:
        lcr.resolve(STORIES / "moulin.sacr", out=tmp_path, progress=False)
    assert cli("correct", folder, file).code == 0
    result = lcr.load(folder)
    assert who(result, "Jeanne arriva", "Jeanne").name == "Jeanne Berthier"
    assert (folder / "quotes.tsv").exists() == (source is None)


def test_an_old_folder_needs_a_rerun_to_take_a_correction_back(cli, tmp_path):
    folder = shutil.copytree(FORMAT_4 / "result", tmp_path / "moulin")
    assert (
        cli("correct", folder).err == ""
        and lcr.load(folder).characters == lcr.load(FORMAT_4 / "result").characters
    )
    log = json.loads((folder / "corrections.json").read_bytes())
    written(folder / "corrections.json", json.dumps(log | {"corrections": []}))
    (line,) = cli("correct", folder, FORMAT_4 / "result" / "corrections.json").err.splitlines()[:1]
    assert "run `lcr resolve` again to take back" in line and "Jeanne Berthier" in cast_of(lcr.load(folder))
    assert cli("resolve", STORIES / "moulin.sacr", "--gold-chains", "--out", tmp_path).code == 0
    assert "Jeanne Berthier" not in cast_of(lcr.load(folder))


def test_a_format_5_result_is_built_again_as_it_was_and_gives_its_corrections_back(cli, tmp_path):
    stored, folder = lcr.load(FORMAT_5 / "result"), shutil.copytree(FORMAT_5 / "result", tmp_path / "moulin")
    assert cli("correct", folder).err == ""
    rebuilt = lcr.load(folder)
    assert (rebuilt.mentions, rebuilt.characters, rebuilt.quotes) == (
        stored.mentions,
        stored.characters,
        stored.quotes,
    )
    assert {"Jeanne Berthier", "Le passant"} <= cast_of(rebuilt).keys()
    (folder / "corrections.json").unlink()
    assert cli("correct", folder).code == 0 and {"Jeanne Berthier", "Le passant"}.isdisjoint(
        cast_of(lcr.load(folder))
    )


def test_corrections_in_format_2_apply_to_another_run(cli, tmp_path):
    cli("resolve", STORIES / "moulin.sacr", "--gold-chains", "--out", tmp_path)
    assert cli("correct", tmp_path / "moulin", FORMAT_5 / "result" / "corrections.json").code == 0
    assert {"Jeanne Berthier", "Le passant"} <= cast_of(lcr.load(tmp_path / "moulin")).keys()


def test_a_rerun_over_a_format_2_result_applies_its_cast_list(tmp_path):
    folder = shutil.copytree(FORMAT_2 / "result", tmp_path / "bac")
    result = lcr.resolve(FORMAT_2 / "bac.xml", model="fast", out=tmp_path, progress=False)
    assert who(result, "pressée, Lise", "Lise").name == "Élise Ferré"
    loaded = lcr.load(folder)
    assert (loaded.voices, loaded.stage_directions) == (result.voices, result.stage_directions)


def test_a_format_1_model_gives_its_first_result():
    result = lcr.resolve(STORIES / "moulin.sacr", model=TINY_MODEL, progress=False)
    # Processors round differently, which may move a mention.
    assert compare(lcr.load(RESULT), result)["conll"] > 90


@pytest.mark.parametrize("version", [2, 4, 6])
def test_a_later_model_gives_its_first_chains(version):
    folder = FORMAT_1.with_name(f"format-{version}")
    result = lcr.resolve(STORIES / "moulin.sacr", model=folder / "model", progress=False)
    assert compare(reading.read(folder / "moulin.sacr", FRENCH), result)["conll"] > 90


def test_a_format_1_table_is_a_cast_list():
    result = lcr.resolve(STORIES / "moulin.sacr", cast=RESULT / "characters.tsv", progress=False)
    assert who(result, "Jeanne arriva", "Jeanne").name == "Jeanne"


def test_tables_saved_again_by_a_spreadsheet(tmp_path):
    folder = shutil.copytree(RESULT, tmp_path / "result")
    for name in ("mentions.tsv", "characters.tsv"):
        table(folder / name).to_csv(folder / name, sep=";", decimal=",", encoding="cp1252", index=False)
    assert lcr.load(folder) == lcr.load(RESULT)


@pytest.mark.parametrize(
    ("source", "file", "opening"),
    [(RESULT, "run.json", lcr.load), (TINY_MODEL, "config.json", lambda m: lcr.resolve("Il rit.", model=m))],
)
def test_a_later_format_asks_for_an_upgrade(tmp_path, source, file, opening):
    folder = shutil.copytree(source, tmp_path / "copy")
    written(folder / file, json.dumps(json.loads((folder / file).read_bytes()) | {"format": 99}))
    with pytest.raises(lcr.LcrError, match="later release"):
        opening(folder)


def test_new_features_leave_a_stored_model_as_it_is(monkeypatch, tmp_path):
    stored = FORMAT_1.with_name("format-4") / "model"
    before = lcr.resolve(STORIES / "moulin.sacr", model=stored, progress=False)
    coordinated = features.Feature(2, lambda pairs: pairs.of_mention("before_et").long())
    monkeypatch.setattr(
        features, "MENTION_FEATURES", {"coordinated": coordinated} | features.MENTION_FEATURES
    )
    with_one_more = Columns.of
    monkeypatch.setattr(Columns, "of", lambda **named: with_one_more(new=named[min(named)], **named))
    copy = shutil.copytree(stored, tmp_path / "model")
    assert lcr.resolve(STORIES / "moulin.sacr", model=copy, progress=False).mentions == before.mentions
    sizes = RankerSizes(8, 8, 4, 4, 10, 10, 0)
    rows = [
        len(Ranker(8, each).mention_features.weight)
        for each in (sizes, replace(sizes, clues=["coordinated"]))
    ]
    assert rows[1] == rows[0] + 2


def test_a_model_names_its_own_judge_and_is_known_by_it(tmp_path):
    model = shutil.copytree(FORMAT_1.with_name("format-6") / "model", tmp_path / "model")
    judge = shutil.copytree(ROOT / "lcr" / "models" / "identities", model / "identities")
    story = written(
        tmp_path / "a.sacr", '{A:EN="p PER" Pierre Morel} entra. {A:EN="p PER" Morel} sortit.\n' * 6
    )
    results = []
    for bias in (-20, 20):
        written(judge / "weights.json", json.dumps({"alike": {"bias": bias}, "unlike": {"bias": -20}}))
        results.append(lcr.resolve(story, model=model, gold_mentions=True, progress=False))
    strict, lenient = results
    assert strict.run["model"]["sha256"] != lenient.run["model"]["sha256"]
    assert [len(result.characters) for result in results] == [2, 1]


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"language": "xx"}, "no rules for the language 'xx'"),
        ({"dialogue": "lost"}, "names the part 'lost'"),
        ({"judge": None}, "not a usable model"),
        ({"language": None}, "not a usable model"),
        ({"tagger": "dialogue"}, "not a usable model"),
    ],
)
def test_a_model_whose_part_is_missing_is_refused(tmp_path, parts, cause):
    model = shutil.copytree(FORMAT_1.with_name("format-6") / "model", tmp_path / "model")
    config = json.loads((model / "config.json").read_bytes())
    written(model / "config.json", json.dumps(config | {"parts": config["parts"] | parts}))
    with pytest.raises(lcr.LcrError, match=cause):
        lcr.resolve("Il rit.", model=model)
