# A stage depends on its notebook and the code that is its subject, then on its data. Other code reaches it
# through that data: see docs/pipeline.md. Executed notebooks go to runs/. Files under results/ are committed.
stages:
  # The corpus

  merge:
    cmd: papermill notebooks/data/merge.ipynb runs/merge.ipynb -r output .
    deps: [
      notebooks/data/merge.ipynb, lcr/formats, lcr/corpus,
      data/french, annotations/sources.txt, annotations/folds.tsv, "${corpus.own_texts}"]
    params: [corpus]
    outs:
      - build/corpus.jsonl

  describe:
    cmd: papermill notebooks/data/describe.ipynb runs/describe.ipynb -r output .
    deps: [notebooks/data/describe.ipynb, lcr/language, lcr/mentions, lcr/speech, build/corpus.jsonl]
    params: [language]
    outs:
      - build/described
      - results/tables/corpus.csv: {cache: false}
      - results/metrics/corpus.json: {cache: false}

  encode:
    matrix:
      system: ${trained_systems}
    cmd: papermill notebooks/data/encode.ipynb runs/encode-${item.system}.ipynb -r output . -r system ${item.system}
    deps: [notebooks/data/encode.ipynb, lcr/encoding, build/corpus.jsonl, build/described/tokens.jsonl]
    params: ["systems.${item.system}.encoder", "systems.${item.system}.also_keep_layers"]
    outs:
      - results/metrics/${item.system}_encoding.json: {cache: false}
      - results/metrics/${item.system}_vectors.json: {cache: false}

  encode_for_paper:
    cmd: papermill notebooks/data/encode.ipynb runs/encode_for_paper.ipynb -r output . -r system paper
    deps: [notebooks/data/encode.ipynb, lcr/encoding, build/corpus.jsonl, build/described/tokens.jsonl]
    params: [paper.encoder]
    outs:
      - results/metrics/paper_encoding.json: {cache: false}
      - results/metrics/paper_vectors.json: {cache: false}

  parse:
    cmd: papermill notebooks/data/parse.ipynb runs/parse.ipynb -r output .
    deps: [notebooks/data/parse.ipynb, lcr/papers/elephant/syntax.py, build/corpus.jsonl, build/described/tokens.jsonl]
    params: [paper.parser]
    outs:
      - build/syntax.npz

  describe_corpus:
    cmd: papermill notebooks/data/chapters/corpus.ipynb runs/describe_corpus.ipynb -r output .
    deps: [
      notebooks/data/chapters/corpus.ipynb,
      build/corpus.jsonl, build/described/tokens.jsonl, build/described/mentions.jsonl,
      annotations/cited/elephant_table1.csv, annotations/cited/elephant_table3.csv,
      annotations/cited/elephant_table8.csv, annotations/cited/elephant_distances.csv]
    params: [novels]
    outs:
      - results/tables/elephant_table1.csv: {cache: false}
      - results/tables/elephant_table3.csv: {cache: false}
      - results/tables/elephant_table8.csv: {cache: false}
      - results/tables/elephant_distances.csv: {cache: false}
      - results/figures/elephant_figure2.svg: {cache: false}

  # The Elephant in the Coreference Room

  train_paper_detector:
    matrix:
      split: ${held_out.paper_detectors}
    cmd: >-
      papermill notebooks/elephant/train_paper_detector.ipynb runs/train_paper_detector-${item.split}.ipynb
      -r output . -r split ${item.split}
    deps: [
      notebooks/elephant/train_paper_detector.ipynb, lcr/papers/elephant, lcr/training,
      build/corpus.jsonl, build/described/tokens.jsonl, results/metrics/paper_vectors.json]
    params: [seed, threads, paper.detector, paper_test_set, novels]
    outs:
      - results/scores/paper_mentions/${item.split}.jsonl: {cache: false}

  train_pair_scorer:
    matrix:
      held_out: ${held_out.pair_scorers}
    cmd: >-
      papermill notebooks/elephant/train_pair_scorer.ipynb runs/train_pair_scorer-${item.held_out}.ipynb
      -r output . -r held_out ${item.held_out}
    deps: [
      notebooks/elephant/train_pair_scorer.ipynb, lcr/papers/elephant, lcr/training,
      build/corpus.jsonl, build/described/tokens.jsonl, build/described/mentions.jsonl,
      results/metrics/paper_vectors.json, build/syntax.npz,
      "results/scores/paper_mentions/merge-${item.held_out}.jsonl"]
    params: [seed, threads, paper.pair_scorer]
    outs:
      - build/pair_scorers/${item.held_out}
      - results/scores/pairs/gold-${item.held_out}.npz: {cache: false}
      - results/scores/pairs/predicted-${item.held_out}.npz: {cache: false}

  measure_edges:
    cmd: papermill notebooks/elephant/measure_edges.ipynb runs/measure_edges.ipynb -r output .
    deps: [
      notebooks/elephant/measure_edges.ipynb, lcr/papers/elephant, lcr/clustering/pairwise.py, lcr/evaluation,
      build/corpus.jsonl, build/described/tokens.jsonl, build/described/mentions.jsonl,
      results/metrics/paper_vectors.json, build/syntax.npz, build/pair_scorers, results/scores/pairs,
      results/scores/paper_mentions]
    params: [edges, clustering.threshold, clustering.strategies.easy_first, paper.pair_scorer]
    outs:
      - results/tables/elephant_edges.csv: {cache: false}

  export_paper:
    cmd: papermill notebooks/elephant/export_paper.ipynb runs/export_paper.ipynb -r output .
    deps: [
      notebooks/elephant/export_paper.ipynb, lcr/papers/elephant, lcr/training,
      build/corpus.jsonl, build/described/tokens.jsonl, build/described/mentions.jsonl,
      results/metrics/paper_vectors.json, build/syntax.npz]
    params: [seed, threads, paper, parts.dialogue]
    outs:
      - build/paper/model

  measure_mentions:
    cmd: papermill notebooks/elephant/chapters/mentions.ipynb runs/measure_mentions.ipynb -r output .
    deps: [
      notebooks/elephant/chapters/mentions.ipynb, lcr/evaluation,
      build/corpus.jsonl, build/described/tokens.jsonl, results/scores/paper_mentions,
      annotations/cited/elephant_table2.csv]
    outs:
      - results/tables/elephant_table2.csv: {cache: false}

  measure_pairs:
    cmd: papermill notebooks/elephant/chapters/pairs.ipynb runs/measure_pairs.ipynb -r output .
    deps: [
      notebooks/elephant/chapters/pairs.ipynb, lcr/papers/elephant,
      build/corpus.jsonl, build/described/tokens.jsonl, results/scores/pairs, results/scores/paper_mentions,
      annotations/cited/elephant_table4.csv, annotations/cited/elephant_antecedents.csv]
    params: [clustering.threshold]
    outs:
      - results/tables/elephant_table4.csv: {cache: false}
      - results/tables/elephant_figure3.csv: {cache: false}
      - results/tables/elephant_antecedents.csv: {cache: false}
      - results/figures/elephant_figure3.svg: {cache: false}

  compare_strategies:
    cmd: papermill notebooks/elephant/chapters/clustering.ipynb runs/compare_strategies.ipynb -r output .
    deps: [
      notebooks/elephant/chapters/clustering.ipynb, lcr/papers/elephant, lcr/clustering/pairwise.py, lcr/evaluation,
      build/corpus.jsonl, build/described/tokens.jsonl, build/described/mentions.jsonl, results/scores/pairs,
      results/scores/paper_mentions, annotations/cited/elephant_table5.csv]
    params: [seed, novels, clustering]
    outs:
      - results/tables/elephant_table5.csv: {cache: false}
      - results/tables/elephant_ablation.csv: {cache: false}
      - results/tables/elephant_name_pairs.csv: {cache: false}
      - results/tables/elephant_gold_names.csv: {cache: false}
      - results/tables/elephant_windows.csv: {cache: false}
      - results/predictions/left_to_right.gold.jsonl: {cache: false}
      - results/predictions/left_to_right.predicted.jsonl: {cache: false}
      - results/predictions/easy_first.gold.jsonl: {cache: false}
      - results/predictions/easy_first.predicted.jsonl: {cache: false}

  measure_length:
    cmd: papermill notebooks/elephant/chapters/length.ipynb runs/measure_length.ipynb -r output .
    deps: [
      notebooks/elephant/chapters/length.ipynb, lcr/papers/elephant, lcr/clustering/pairwise.py, lcr/evaluation,
      build/corpus.jsonl, build/described/tokens.jsonl, build/described/mentions.jsonl, results/scores/pairs,
      results/scores/paper_mentions, results/tables/elephant_edges.csv, annotations/cited/elephant_table6.csv]
    params: [
      novels, paper_test_set, length, clustering.threshold, clustering.strategies.left_to_right,
      clustering.strategies.easy_first]
    outs:
      - results/tables/elephant_figure1.csv: {cache: false}
      - results/tables/elephant_table6.csv: {cache: false}
      - results/figures/elephant_figure1.svg: {cache: false}

  measure_gender:
    cmd: papermill notebooks/elephant/chapters/gender.ipynb runs/measure_gender.ipynb -r output .
    deps: [
      notebooks/elephant/chapters/gender.ipynb,
      build/corpus.jsonl, build/described/tokens.jsonl, build/described/mentions.jsonl,
      results/predictions/easy_first.gold.jsonl, "${gender.model_labels}", "${gender.first_names}",
      annotations/cited/elephant_table7.csv]
    params: [gender]
    outs:
      - results/tables/elephant_table7.csv: {cache: false}
      - results/tables/gender_model_labels.csv: {cache: false}

  check_claims:
    cmd: papermill notebooks/elephant/chapters/claims.ipynb runs/check_claims.ipynb -r output .
    deps: [
      notebooks/elephant/chapters/claims.ipynb,
      results/tables/elephant_table1.csv, results/tables/elephant_table2.csv, results/tables/elephant_table3.csv,
      results/tables/elephant_table4.csv, results/tables/elephant_table5.csv, results/tables/elephant_table6.csv,
      results/tables/elephant_table7.csv, results/tables/elephant_distances.csv,
      results/tables/elephant_antecedents.csv, results/tables/elephant_figure1.csv, results/tables/elephant_figure3.csv]
    outs:
      - results/tables/elephant_claims.csv: {cache: false}

  # MSCAW-coref

  prepare_treebanks:
    cmd: papermill notebooks/mscaw/prepare_treebanks.ipynb runs/prepare_treebanks.ipynb -r output .
    deps: [
      notebooks/mscaw/prepare_treebanks.ipynb, lcr/papers/mscaw, lcr/language/fr/writing.py, lcr/language/treebanks.py,
      "${mscaw.data.folder}"]
    params: [mscaw.data, mscaw.main.encoder, language]
    outs:
      - build/mscaw/treebanks.jsonl
      - results/tables/mscaw_data.csv: {cache: false}

  train_mscaw:
    cmd: >-
      papermill notebooks/mscaw/train_mscaw.ipynb runs/train_mscaw-main-full-0.ipynb
      -r output . -r recipe main -r trial full-0
    deps: [
      notebooks/mscaw/train_mscaw.ipynb, lcr/papers/mscaw, lcr/training, lcr/encoding/encoder.py,
      build/mscaw/treebanks.jsonl]
    params: [seed, threads, mscaw.main, parts.dialogue]
    outs:
      - build/mscaw/main/full-0
      - results/mscaw/treebanks/main-full-0.csv: {cache: false}

  ablate_mscaw:
    matrix:
      trial: ${mscaw.trials}
    cmd: >-
      papermill notebooks/mscaw/train_mscaw.ipynb runs/train_mscaw-ablation-${item.trial}.ipynb
      -r output . -r recipe ablation -r trial ${item.trial}
    deps: [
      notebooks/mscaw/train_mscaw.ipynb, lcr/papers/mscaw, lcr/training, lcr/encoding/encoder.py,
      build/mscaw/treebanks.jsonl]
    params: [seed, threads, mscaw.ablation, parts.dialogue]
    outs:
      - build/mscaw/ablation/${item.trial}
      - results/mscaw/treebanks/ablation-${item.trial}.csv: {cache: false}

  train_mscaw_on_novels:
    cmd: papermill notebooks/mscaw/train_mscaw_on_novels.ipynb runs/train_mscaw_on_novels.ipynb -r output .
    deps: [
      notebooks/mscaw/train_mscaw_on_novels.ipynb, lcr/papers/mscaw, lcr/training, lcr/encoding/encoder.py,
      build/corpus.jsonl, build/described/tokens.jsonl, build/described/mentions.jsonl, build/syntax.npz]
    params: [seed, threads, targets, mscaw.novels, parts.dialogue]
    outs:
      - build/mscaw/novels
      - results/mscaw/novels.csv: {cache: false}
      - results/predictions/mscaw.predicted.jsonl: {cache: false}

  export_mscaw:
    cmd: papermill notebooks/mscaw/export_mscaw.ipynb runs/export_mscaw.ipynb -r output .
    deps: [
      notebooks/mscaw/export_mscaw.ipynb,
      build/mscaw/main/full-0, results/mscaw/treebanks/main-full-0.csv, results/tables/mscaw_data.csv,
      annotations/multilingual_card.md]
    params: [mscaw.main]
    outs:
      - build/mscaw/model

  measure_mscaw:
    cmd: papermill notebooks/mscaw/chapters/mscaw.ipynb runs/measure_mscaw.ipynb -r output .
    deps: [
      notebooks/mscaw/chapters/mscaw.ipynb,
      results/mscaw/treebanks, results/tables/mscaw_data.csv, annotations/cited/mscaw_table1.csv,
      annotations/cited/mscaw_table2.csv, annotations/cited/mscaw_table3.csv, annotations/cited/mscaw_table4.csv]
    params: [mscaw.trials, mscaw.lea_split, mscaw.rich_in_singletons]
    outs:
      - results/tables/mscaw_table1.csv: {cache: false}
      - results/tables/mscaw_table2.csv: {cache: false}
      - results/tables/mscaw_table2_spread.csv: {cache: false}
      - results/tables/mscaw_table3.csv: {cache: false}
      - results/tables/mscaw_table4.csv: {cache: false}

  # Our mentions and chains

  train_detector:
    matrix:
      system: ${trained_systems}
      held_out: ${held_out.detectors}
    cmd: >-
      papermill notebooks/french/train_detector.ipynb runs/train_detector-${key}.ipynb
      -r output . -r system ${item.system} -r held_out ${item.held_out}
    deps: [
      notebooks/french/train_detector.ipynb, lcr/mentions, lcr/training,
      build/corpus.jsonl, build/described/tokens.jsonl, "results/metrics/${item.system}_vectors.json"]
    params: [seed, threads, detectors, "systems.${item.system}.detector", paper_test_set]
    outs:
      - build/${item.system}/detectors/${item.held_out}.safetensors

  train_test_detector:
    cmd: papermill notebooks/french/train_detector.ipynb runs/train_test_detector.ipynb -r output . -r held_out test
    deps: [
      notebooks/french/train_detector.ipynb, lcr/mentions, lcr/training,
      build/corpus.jsonl, build/described/tokens.jsonl, results/metrics/lcr_vectors.json]
    params: [seed, threads, detectors, systems.lcr.detector, paper_test_set]
    outs:
      - build/lcr/detectors/test.safetensors

  detect_mentions:
    matrix:
      system: ${trained_systems}
    cmd: >-
      papermill notebooks/french/detect_mentions.ipynb runs/detect_mentions-${key}.ipynb
      -r output . -r system ${item.system}
    deps: [
      notebooks/french/detect_mentions.ipynb, lcr/mentions,
      build/corpus.jsonl, build/described/tokens.jsonl, "results/metrics/${item.system}_vectors.json",
      "build/${item.system}/detectors", annotations/cited/detector.csv]
    params: [threads, detectors, "systems.${item.system}.detector", paper_test_set]
    outs:
      - results/scores/${item.system}/mentions.jsonl: {cache: false}
      - results/tables/${item.system}_detector.csv: {cache: false}

  train_ranker:
    matrix:
      system: ${trained_systems}
      held_out: ${held_out.rankers}
    cmd: >-
      papermill notebooks/french/train_ranker.ipynb runs/train_ranker-${key}.ipynb
      -r output . -r system ${item.system} -r held_out ${item.held_out}
    deps: [
      notebooks/french/train_ranker.ipynb, lcr/linking, lcr/training,
      build/corpus.jsonl, build/described/tokens.jsonl, build/described/mentions.jsonl,
      "results/metrics/${item.system}_vectors.json"]
    params: [seed, threads, ranker]
    outs:
      - build/${item.system}/rankers/0/${item.held_out}.safetensors

  train_ranker_again:
    matrix:
      system: [lcr]
      run: ${other_runs}
      held_out: ${held_out.folds}
    cmd: >-
      papermill notebooks/french/train_ranker.ipynb runs/train_ranker-${key}.ipynb
      -r output . -r system ${item.system} -r held_out ${item.held_out} -p run ${item.run}
    deps: [
      notebooks/french/train_ranker.ipynb, lcr/linking, lcr/training,
      build/corpus.jsonl, build/described/tokens.jsonl, build/described/mentions.jsonl,
      "results/metrics/${item.system}_vectors.json"]
    params: [seed, threads, ranker]
    outs:
      - build/${item.system}/rankers/${item.run}/${item.held_out}.safetensors

  score_antecedents:
    matrix:
      system: ${trained_systems}
    cmd: >-
      papermill notebooks/french/score_antecedents.ipynb runs/score_antecedents-${key}.ipynb
      -r output . -r system ${item.system}
    deps: [
      notebooks/french/score_antecedents.ipynb, lcr/linking,
      build/corpus.jsonl, build/described/tokens.jsonl, build/described/mentions.jsonl,
      "results/metrics/${item.system}_vectors.json", "build/${item.system}/rankers/0",
      "results/scores/${item.system}/mentions.jsonl"]
    params: [threads, ranker.sizes]
    outs:
      - results/scores/${item.system}/ranker.gold.npz: {cache: false}
      - results/scores/${item.system}/ranker.predicted.npz: {cache: false}
      - results/metrics/${item.system}_ranker.json: {cache: false}

  train_merger:
    matrix:
      system: ${trained_systems}
      held_out: ${held_out.mergers}
    cmd: >-
      papermill notebooks/french/train_merger.ipynb runs/train_merger-${key}.ipynb
      -r output . -r system ${item.system} -r held_out ${item.held_out}
    deps: [
      notebooks/french/train_merger.ipynb, lcr/linking, lcr/clustering, lcr/training,
      build/corpus.jsonl, build/described/tokens.jsonl, build/described/mentions.jsonl,
      "results/metrics/${item.system}_vectors.json", "build/${item.system}/rankers/0"]
    params: [seed, other_runs, threads, merger, ablations, ranker.sizes]
    outs:
      - results/mergers/${item.system}/${item.held_out}.safetensors: {cache: false}
      - build/${item.system}/mergers/${item.held_out}

  run_trials:
    matrix:
      system: ${trained_systems}
      fold: ${held_out.folds}
    cmd: >-
      papermill notebooks/french/run_trials.ipynb runs/run_trials-${key}.ipynb
      -r output . -r system ${item.system} -r fold ${item.fold}
    deps: [
      notebooks/french/run_trials.ipynb, lcr/linking, lcr/clustering, lcr/evaluation,
      build/corpus.jsonl, build/described/tokens.jsonl, build/described/mentions.jsonl,
      "results/metrics/${item.system}_vectors.json", "results/scores/${item.system}/mentions.jsonl",
      "build/${item.system}/rankers", "results/mergers/${item.system}/${item.fold}.safetensors",
      "build/${item.system}/mergers/${item.fold}"]
    params: [threads, other_runs, ranker.sizes, merger.settings, ablations, targets, length.lengths]
    outs:
      - results/scores/${item.system}/trials/${item.fold}.csv: {cache: false}

  predict:
    matrix:
      system: ${trained_systems}
    cmd: papermill notebooks/french/predict.ipynb runs/predict-${key}.ipynb -r output . -r system ${item.system}
    deps: [
      notebooks/french/predict.ipynb, lcr/clustering, lcr/training,
      build/corpus.jsonl, build/described/tokens.jsonl, build/described/mentions.jsonl,
      "results/scores/${item.system}/mentions.jsonl", "results/scores/${item.system}/ranker.gold.npz",
      "results/scores/${item.system}/ranker.predicted.npz", "results/mergers/${item.system}"]
    params: [seed, threads, merger.settings]
    outs:
      - results/predictions/${item.system}.gold.jsonl: {cache: false}
      - results/predictions/${item.system}.predicted.jsonl: {cache: false}
      - build/${item.system}/calibrator.safetensors
      - results/tables/${item.system}_calibration.csv: {cache: false}

  # Our speakers and names

  read_speech:
    cmd: papermill notebooks/data/speech.ipynb runs/read_speech.ipynb -r output .
    deps: [
      notebooks/data/speech.ipynb, lcr/formats, lcr/language/fr/books,
      build/corpus.jsonl, "${speech.data.folder}/quotations", "${speech.data.folder}/novels", "${speech.voiced.folder}"]
    params: [speech.data, language, speech.voiced]
    outs:
      - build/speech/texts.jsonl
      - build/speech/quotations.jsonl
      - build/speech/voiced.jsonl

  train_tagger:
    cmd: papermill notebooks/french/train_tagger.ipynb runs/train_tagger.ipynb -r output .
    deps: [
      notebooks/french/train_tagger.ipynb, lcr/speech/turns, lcr/training,
      build/described/speech.jsonl, build/speech/texts.jsonl]
    params: [seed, threads, speech.tagger]
    outs:
      - results/speech/tagger.safetensors: {cache: false}

  score_turns:
    cmd: papermill notebooks/french/score_turns.ipynb runs/score_turns.ipynb -r output .
    deps: [
      notebooks/french/score_turns.ipynb, lcr/speech/turns,
      build/described/speech.jsonl, build/speech/texts.jsonl, results/speech/tagger.safetensors]
    params: [threads, speech.tagger.sizes]
    outs:
      - results/speech/aads.csv: {cache: false}

  link_unlabelled:
    cmd: >-
      papermill notebooks/french/link_novels.ipynb runs/link_unlabelled.ipynb
      -r output . -r system ${speech.unlabelled.system} -r shelf unlabelled
    deps: [
      notebooks/french/link_novels.ipynb, lcr/mentions, lcr/clustering, lcr/research/speech.py,
      build/described/mentions.jsonl, build/described/speech.jsonl, build/speech/texts.jsonl,
      "results/metrics/${speech.unlabelled.system}_vectors.json",
      "build/${speech.unlabelled.system}/detectors/none.safetensors",
      "build/${speech.unlabelled.system}/rankers/0/none.safetensors",
      "results/mergers/${speech.unlabelled.system}/none.safetensors", results/speech/tagger.safetensors]
    params: [
      threads, detectors, "systems.${speech.unlabelled.system}", ranker.sizes, merger.settings, speech.tagger.sizes,
      speech.unlabelled]
    outs:
      - build/unlabelled

  train_speakers:
    matrix:
      held_out: ${held_out.mergers}
    cmd: >-
      papermill notebooks/french/train_speakers.ipynb runs/train_speakers-${item.held_out}.ipynb
      -r output . -r held_out ${item.held_out}
    deps: [
      notebooks/french/train_speakers.ipynb, lcr/speech, lcr/training,
      build/corpus.jsonl, build/described/tokens.jsonl, build/described/mentions.jsonl, build/described/speech.jsonl,
      build/speech/quotations.jsonl, results/speech/tagger.safetensors, results/scores, results/mergers,
      build/unlabelled]
    params: [seed, threads, trained_systems, merger.settings, speech.tagger.sizes, speech.speakers]
    outs:
      - results/speech/speakers/${item.held_out}.safetensors: {cache: false}

  export_speech:
    cmd: papermill notebooks/french/export_speech.ipynb runs/export_speech.ipynb -r output .
    deps: [
      notebooks/french/export_speech.ipynb, lcr/models/speech.py,
      results/speech/tagger.safetensors, results/speech/speakers/none.safetensors]
    params: [speech.tagger.sizes, speech.speakers.sizes]
    outs:
      - build/dialogue

  read_casts:
    cmd: papermill notebooks/data/casts.ipynb runs/read_casts.ipynb -r output .
    deps: [notebooks/data/casts.ipynb, "${casts.folder}", "${casts.errata}"]
    params: [casts.folder, casts.errata]
    outs:
      - build/casts/novels.jsonl

  link_casts:
    matrix:
      system: ${trained_systems}
    cmd: >-
      papermill notebooks/french/link_novels.ipynb runs/link_casts-${key}.ipynb
      -r output . -r system ${item.system} -r shelf casts
    deps: [
      notebooks/french/link_novels.ipynb, lcr/mentions, lcr/linking, lcr/clustering,
      build/described/mentions.jsonl, build/described/speech.jsonl, build/casts/novels.jsonl,
      "results/metrics/${item.system}_vectors.json", "build/${item.system}/detectors/none.safetensors",
      "build/${item.system}/rankers/0/none.safetensors", "results/mergers/${item.system}/none.safetensors",
      results/speech/tagger.safetensors]
    params: [threads, detectors, "systems.${item.system}", ranker.sizes, merger.settings, speech.tagger.sizes]
    outs:
      - build/linked/${item.system}

  train_judge:
    cmd: papermill notebooks/french/train_judge.ipynb runs/train_judge.ipynb -r output .
    deps: [
      notebooks/french/train_judge.ipynb, lcr/names, lcr/speech,
      build/corpus.jsonl, build/described, build/linked, results/scores, results/speech/tagger.safetensors,
      "${gender.first_names}"]
    params: [seed, threads, trained_systems, names, speech.tagger.sizes]
    outs:
      - results/names: {cache: false}
      - build/identities

  # The tool, and its chapters

  resolve:
    matrix:
      system: ${trained_systems}
      fold: ${held_out.folds}
    cmd: >-
      papermill notebooks/french/resolve.ipynb runs/resolve-${key}.ipynb
      -r output . -r system ${item.system} -r fold ${item.fold}
    deps: [
      notebooks/french/resolve.ipynb, lcr/models/resolvers, lcr/names, lcr/speech,
      build/corpus.jsonl, build/described, build/speech/quotations.jsonl, "results/metrics/${item.system}_vectors.json",
      "build/${item.system}/detectors/${item.fold}.safetensors",
      "build/${item.system}/rankers/0/${item.fold}.safetensors",
      "results/mergers/${item.system}/${item.fold}.safetensors", results/speech/tagger.safetensors,
      "results/speech/speakers/${item.fold}.safetensors", results/names]
    params: [
      threads, detectors, "systems.${item.system}", ranker.sizes, merger.settings, speech.tagger.sizes,
      speech.speakers.sizes, targets]
    outs:
      - results/resolved/${item.system}/${item.fold}.csv: {cache: false}
      - build/${item.system}/resolved/${item.fold}.jsonl

  resolve_in_int8:
    matrix:
      system: ${trained_systems}
    cmd: >-
      papermill notebooks/french/resolve.ipynb runs/resolve_in_int8-${key}.ipynb
      -r output . -r system ${item.system} -r fold 0 -r arithmetic int8
    deps: [
      notebooks/french/resolve.ipynb, lcr/models/resolvers, lcr/names, lcr/encoding,
      build/corpus.jsonl, build/described, build/speech/quotations.jsonl, "results/metrics/${item.system}_vectors.json",
      "build/${item.system}/detectors/0.safetensors", "build/${item.system}/rankers/0/0.safetensors",
      "results/mergers/${item.system}/0.safetensors", results/speech/tagger.safetensors,
      results/speech/speakers/0.safetensors, results/names]
    params: [
      threads, detectors, "systems.${item.system}", ranker.sizes, merger.settings, speech.tagger.sizes,
      speech.speakers.sizes, targets]
    outs:
      - results/resolved/${item.system}/int8.csv: {cache: false}
      - build/${item.system}/resolved/int8.jsonl

  resolve_unseen:
    matrix:
      system: ${trained_systems}
    cmd: >-
      papermill notebooks/french/resolve_unseen.ipynb runs/resolve_unseen-${key}.ipynb
      -r output . -r system ${item.system}
    deps: [
      notebooks/french/resolve_unseen.ipynb, lcr/models/resolvers, lcr/names, lcr/speech,
      build/described, build/speech/voiced.jsonl, build/speech/texts.jsonl,
      "results/metrics/${item.system}_vectors.json", "build/${item.system}/detectors/none.safetensors",
      "build/${item.system}/rankers/0/none.safetensors", "results/mergers/${item.system}/none.safetensors",
      results/speech/tagger.safetensors, results/speech/speakers/none.safetensors, results/names]
    params: [
      threads, detectors, "systems.${item.system}", ranker.sizes, merger.settings, speech.tagger.sizes,
      speech.speakers.sizes]
    outs:
      - results/speech/unseen/${item.system}.csv: {cache: false}

  resolve_casts:
    matrix:
      system: ${trained_systems}
    cmd: >-
      papermill notebooks/french/resolve_casts.ipynb runs/resolve_casts-${key}.ipynb
      -r output . -r system ${item.system}
    deps: [
      notebooks/french/resolve_casts.ipynb, lcr/models/resolvers, lcr/names, lcr/corrections,
      build/described, build/casts/novels.jsonl, "build/linked/${item.system}",
      "results/metrics/${item.system}_vectors.json", "build/${item.system}/detectors/none.safetensors",
      "build/${item.system}/rankers/0/none.safetensors", "results/mergers/${item.system}/none.safetensors",
      results/speech/tagger.safetensors, results/speech/speakers/none.safetensors, results/names]
    params: [
      threads, detectors, "systems.${item.system}", ranker.sizes, merger.settings, speech.tagger.sizes,
      speech.speakers.sizes]
    outs:
      - results/casts/${item.system}.csv: {cache: false}

  compare_arithmetics:
    cmd: papermill notebooks/french/compare_arithmetics.ipynb runs/compare_arithmetics.ipynb -r output .
    deps: [
      notebooks/french/compare_arithmetics.ipynb, lcr/models/resolvers, lcr/formats, lcr/encoding,
      build/described, "${casts.in_two_arithmetics}", results/metrics/lcr_vectors.json,
      build/lcr/detectors/none.safetensors, build/lcr/rankers/0/none.safetensors, results/mergers/lcr/none.safetensors,
      results/speech/tagger.safetensors, results/speech/speakers/none.safetensors, results/names]
    params: [threads, detectors, systems.lcr, ranker.sizes, merger.settings, speech.tagger.sizes, speech.speakers.sizes]
    outs:
      - results/tables/cast_arithmetics.csv: {cache: false}

  resolve_collection:
    cmd: papermill notebooks/french/resolve_collection.ipynb runs/resolve_collection.ipynb -r output .
    deps: [
      notebooks/french/resolve_collection.ipynb, lcr/characters/works.py, lcr/models/resolvers, lcr/formats/prose,
      build/corpus.jsonl, "${collection.model}"]
    params: [threads, collection]
    outs:
      - results/tables/collection.csv: {cache: false}

  score_attributes:
    cmd: papermill notebooks/french/score_attributes.ipynb runs/score_attributes.ipynb -r output .
    deps: [
      notebooks/french/score_attributes.ipynb, lcr/characters/attributes.py, lcr/language/fr/grammar.py,
      lcr/language/fr/verbs.py,
      build/corpus.jsonl, build/described/tokens.jsonl, build/described/mentions.jsonl,
      results/predictions/lcr.predicted.jsonl, "${attributes.model_labels}"]
    params: [novels, attributes, paper.parser]
    outs:
      - results/tables/attributes_precision.csv: {cache: false}

  measure_accuracy:
    cmd: papermill notebooks/french/chapters/accuracy.ipynb runs/measure_accuracy.ipynb -r output .
    deps: [
      notebooks/french/chapters/accuracy.ipynb, lcr/clustering, lcr/evaluation,
      build/corpus.jsonl, build/described/tokens.jsonl, build/described/mentions.jsonl, results/tables/lcr_detector.csv,
      results/scores/lcr/mentions.jsonl, results/scores/lcr/ranker.gold.npz, results/scores/lcr/ranker.predicted.npz,
      results/predictions/lcr.gold.jsonl, results/predictions/lcr.predicted.jsonl, results/tables/lcr_calibration.csv,
      annotations/cited/accuracy.csv]
    params: [novels]
    outs:
      - results/tables/accuracy.csv: {cache: false}
      - results/tables/accuracy_by_document.csv: {cache: false}

  compare_systems:
    cmd: papermill notebooks/french/chapters/systems.ipynb runs/compare_systems.ipynb -r output .
    deps: [
      notebooks/french/chapters/systems.ipynb, lcr/clustering/pairwise.py, lcr/evaluation,
      build/corpus.jsonl, build/described/tokens.jsonl, build/described/mentions.jsonl, results/scores,
      results/resolved, results/tables/elephant_figure1.csv]
    params: [
      seed, novels, trained_systems, targets, clustering.threshold, clustering.resamples,
      clustering.strategies.easy_first]
    outs:
      - results/tables/targets.csv: {cache: false}
      - results/tables/int8.csv: {cache: false}
      - results/tables/lcr_ablation.csv: {cache: false}
      - results/tables/lcr_figure1.csv: {cache: false}
      - results/figures/lcr_figure1.svg: {cache: false}

  compare_papers:
    cmd: papermill notebooks/french/chapters/two_papers.ipynb runs/compare_papers.ipynb -r output .
    deps: [
      notebooks/french/chapters/two_papers.ipynb, lcr/clustering/pairwise.py, lcr/evaluation,
      build/corpus.jsonl, build/described/tokens.jsonl, build/described/mentions.jsonl, results/scores,
      results/mscaw/novels.csv]
    params: [novels, trained_systems, mscaw.novels.held_out, clustering.threshold, clustering.strategies.easy_first]
    outs:
      - results/tables/mscaw_novels.csv: {cache: false}

  measure_errors:
    cmd: papermill notebooks/french/chapters/errors.ipynb runs/measure_errors.ipynb -r output .
    deps: [
      notebooks/french/chapters/errors.ipynb, lcr/characters,
      build/corpus.jsonl, build/described/tokens.jsonl, build/described/mentions.jsonl, build/described/names.jsonl,
      results/scores/lcr/mentions.jsonl, results/scores/lcr/ranker.gold.npz, results/scores/lcr/ranker.predicted.npz,
      results/predictions/lcr.gold.jsonl, results/predictions/lcr.predicted.jsonl, results/tables/elephant_table7.csv,
      "${gender.model_labels}"]
    params: [novels]
    outs:
      - results/tables/lcr_errors.csv: {cache: false}
      - results/tables/lcr_table7.csv: {cache: false}
      - results/tables/lcr_female_share.csv: {cache: false}

  measure_tools:
    cmd: papermill notebooks/french/chapters/scholars.ipynb runs/measure_tools.ipynb -r output .
    deps: [
      notebooks/french/chapters/scholars.ipynb, lcr/models/resolvers, lcr/characters, lcr/corrections,
      build/corpus.jsonl, build/described, results/scores/lcr/mentions.jsonl, results/scores/lcr/ranker.gold.npz,
      results/scores/lcr/ranker.predicted.npz, results/mergers/lcr, results/names, results/speech/tagger.safetensors,
      results/speech/speakers, results/tables/attributes_precision.csv]
    params: [threads, novels, merger.settings, speech.tagger.sizes, speech.speakers.sizes]
    outs:
      - results/tables/network_agreement.csv: {cache: false}
      - results/tables/cast_gain.csv: {cache: false}

  measure_speakers:
    cmd: papermill notebooks/french/chapters/speakers.ipynb runs/measure_speakers.ipynb -r output .
    deps: [notebooks/french/chapters/speakers.ipynb, results/resolved, results/speech/aads.csv, results/speech/unseen]
    params: [novels, trained_systems]
    outs:
      - results/tables/speech_spans.csv: {cache: false}
      - results/tables/speakers.csv: {cache: false}
      - results/tables/speakers_unseen.csv: {cache: false}
      - results/tables/speakers_conll.csv: {cache: false}

  measure_casts:
    cmd: papermill notebooks/french/chapters/casts.ipynb runs/measure_casts.ipynb -r output .
    deps: [
      notebooks/french/chapters/casts.ipynb, results/casts, results/tables/cast_arithmetics.csv,
      results/tables/collection.csv]
    params: [trained_systems]
    outs:
      - results/tables/cast_score.csv: {cache: false}
      - results/tables/cast_answers.csv: {cache: false}
      - results/figures/cast_answers.svg: {cache: false}

  export:
    matrix:
      system: ${trained_systems}
    cmd: papermill notebooks/french/export.ipynb runs/export-${key}.ipynb -r output . -r system ${item.system}
    deps: [
      notebooks/french/export.ipynb, lcr/models/model.py, lcr/models/catalogue.py,
      "results/metrics/${item.system}_encoding.json", results/metrics/corpus.json,
      "build/${item.system}/detectors/none.safetensors", "build/${item.system}/rankers/0/none.safetensors",
      "results/mergers/${item.system}/none.safetensors", "build/${item.system}/calibrator.safetensors",
      "results/tables/${item.system}_detector.csv", results/tables/targets.csv, "${model_card}"]
    params: ["systems.${item.system}", detectors, ranker.sizes, merger.settings, parts]
    outs:
      - build/${item.system}/model
