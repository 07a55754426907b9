# List a stage's data by hand. `make deps` writes its code, under "Generated", from its notebook's imports.
# After a refactor run `make restamp`, and never `dvc commit`: see docs/pipeline.md.
# Executed notebooks go to runs/. Files under results/ are committed.
stages:
  merge:
    cmd: papermill notebooks/data/merge.ipynb runs/merge.ipynb -r output .
    deps: [
      data,
      annotations/sources.txt,
      annotations/folds.tsv,
      "${corpus.own_texts}",
      # Generated:
      notebooks/data/merge.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/corpus/download.py, lcr/corpus/store.py,
      lcr/document.py, lcr/errors.py, lcr/experiment/splits.py, lcr/experiment/workspace.py,
      lcr/formats/brackets.py, lcr/formats/brat.py, lcr/formats/conll2012.py, lcr/formats/conllu.py,
      lcr/formats/entities.py, lcr/formats/entity_types.py, lcr/formats/epub.py, lcr/formats/files.py,
      lcr/formats/html.py, lcr/formats/labels.py, lcr/formats/markdown.py, lcr/formats/markup.py,
      lcr/formats/plain.py, lcr/formats/prose/book.py, lcr/formats/prose/chapters.py,
      lcr/formats/prose/contents.py, lcr/formats/prose/hyphens.py, lcr/formats/prose/letters.py,
      lcr/formats/prose/lines.py, lcr/formats/prose/notes.py, lcr/formats/prose/notices.py,
      lcr/formats/prose/pages.py, lcr/formats/prose/plays.py, lcr/formats/prose/typography.py,
      lcr/formats/prose/unwrap.py, lcr/formats/reading.py, lcr/formats/sacr.py, lcr/formats/sacr_comments.py,
      lcr/formats/shelf.py, lcr/formats/standoff.py, lcr/formats/tables.py, lcr/formats/tei.py,
      lcr/formats/tei_text.py, lcr/formats/trees.py, lcr/formats/word.py, lcr/language/headings.py,
      lcr/language/spelling.py, lcr/language/tokens.py]
    params: [corpus]
    outs:
      - build/corpus.jsonl
      - results/tables/corpus.csv: {cache: false}
      - results/metrics/corpus.json: {cache: false}

  encode:
    matrix:
      system: ${trained_systems}
    cmd: >-
      papermill notebooks/data/encode.ipynb runs/encode-${item.system}.ipynb
      -r output . -r system ${item.system}
    deps: [
      build/corpus.jsonl,
      # Generated:
      notebooks/data/encode.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/corpus/store.py, lcr/document.py,
      lcr/encoding/cache.py, lcr/encoding/devices.py, lcr/encoding/encoder.py, lcr/encoding/pretrained.py,
      lcr/encoding/subwords.py, lcr/encoding/windows.py, lcr/errors.py, lcr/experiment/splits.py,
      lcr/experiment/vectors.py, lcr/experiment/workspace.py, lcr/language/tokens.py]
    params:
      - systems.${item.system}.encoder
      - systems.${item.system}.also_keep_layers
    outs:
      - results/metrics/${item.system}_encoding.json: {cache: false}
      - results/metrics/${item.system}_vectors.json: {cache: false}

  encode_for_paper:
    cmd: papermill notebooks/data/encode.ipynb runs/encode_for_paper.ipynb -r output . -r system paper
    deps: [
      build/corpus.jsonl,
      # Generated:
      notebooks/data/encode.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/corpus/store.py, lcr/document.py,
      lcr/encoding/cache.py, lcr/encoding/devices.py, lcr/encoding/encoder.py, lcr/encoding/pretrained.py,
      lcr/encoding/subwords.py, lcr/encoding/windows.py, lcr/errors.py, lcr/experiment/splits.py,
      lcr/experiment/vectors.py, lcr/experiment/workspace.py, lcr/language/tokens.py]
    params: [paper.encoder]
    outs:
      - results/metrics/paper_encoding.json: {cache: false}
      - results/metrics/paper_vectors.json: {cache: false}

  parse:
    cmd: papermill notebooks/data/parse.ipynb runs/parse.ipynb -r output .
    deps: [
      build/corpus.jsonl,
      # Generated:
      notebooks/data/parse.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/corpus/store.py, lcr/document.py,
      lcr/elephant/syntax.py, lcr/errors.py, lcr/experiment/splits.py, lcr/experiment/workspace.py,
      lcr/language/tokens.py]
    params: [paper.parser]
    outs:
      - build/syntax.npz

  train_paper_detector:
    matrix:
      split: ${held_out.paper_detectors}
    cmd: >-
      papermill notebooks/elephant/train_paper_detector.ipynb runs/train_paper_detector-${item.split}.ipynb
      -r output . -r split ${item.split}
    deps: [
      build/corpus.jsonl,
      results/metrics/paper_encoding.json,
      results/metrics/paper_vectors.json,
      # Generated:
      notebooks/elephant/train_paper_detector.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/corpus/store.py,
      lcr/document.py, lcr/elephant/detector.py, lcr/encoding/cache.py, lcr/encoding/devices.py,
      lcr/encoding/encoder.py, lcr/encoding/pretrained.py, lcr/encoding/subwords.py, lcr/encoding/windows.py,
      lcr/errors.py, lcr/experiment/splits.py, lcr/experiment/vectors.py, lcr/experiment/weights.py,
      lcr/experiment/workspace.py, lcr/language/tokens.py, lcr/mentions/batches.py, lcr/mentions/designs.py,
      lcr/mentions/learning.py, lcr/mentions/spans.py, lcr/mentions/tags.py, lcr/nn/fitting.py,
      lcr/nn/layers.py]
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
      build/corpus.jsonl,
      results/metrics/paper_encoding.json,
      results/metrics/paper_vectors.json,
      build/syntax.npz,
      "results/scores/paper_mentions/merge-${item.held_out}.jsonl",
      # Generated:
      notebooks/elephant/train_pair_scorer.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/corpus/store.py, lcr/document.py, lcr/elephant/pair_features.py,
      lcr/elephant/pair_learning.py, lcr/elephant/pair_scorer.py, lcr/elephant/pairs.py,
      lcr/elephant/syntax.py, lcr/encoding/cache.py, lcr/encoding/devices.py, lcr/encoding/encoder.py,
      lcr/encoding/pretrained.py, lcr/encoding/subwords.py, lcr/encoding/windows.py, lcr/errors.py,
      lcr/experiment/splits.py, lcr/experiment/vectors.py, lcr/experiment/weights.py,
      lcr/experiment/workspace.py, lcr/language/lexicon.py, lcr/language/speech.py, lcr/language/spelling.py,
      lcr/language/tokens.py, lcr/nn/fitting.py, lcr/nn/layers.py]
    params: [seed, threads, paper.pair_scorer]
    outs:
      - build/pair_scorers/${item.held_out}
      - results/scores/pairs/gold-${item.held_out}.npz: {cache: false}
      - results/scores/pairs/predicted-${item.held_out}.npz: {cache: false}

  measure_edges:
    cmd: papermill notebooks/elephant/measure_edges.ipynb runs/measure_edges.ipynb -r output .
    deps: [
      build/corpus.jsonl,
      results/metrics/paper_encoding.json,
      results/metrics/paper_vectors.json,
      build/syntax.npz,
      build/pair_scorers,
      results/scores/pairs,
      results/scores/paper_mentions,
      # Generated:
      notebooks/elephant/measure_edges.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/clustering/pairwise.py, lcr/corpus/store.py, lcr/document.py,
      lcr/elephant/names.py, lcr/elephant/pair_features.py, lcr/elephant/pair_scorer.py,
      lcr/elephant/pairs.py, lcr/elephant/syntax.py, lcr/encoding/cache.py, lcr/encoding/devices.py,
      lcr/encoding/encoder.py, lcr/encoding/pretrained.py, lcr/encoding/subwords.py, lcr/encoding/windows.py,
      lcr/errors.py, lcr/evaluation/matching.py, lcr/evaluation/metrics.py, lcr/evaluation/samples.py,
      lcr/experiment/leave_one_out.py, lcr/experiment/splits.py, lcr/experiment/vectors.py,
      lcr/experiment/weights.py, lcr/experiment/workspace.py, lcr/language/lexicon.py, lcr/language/speech.py,
      lcr/language/spelling.py, lcr/language/tokens.py, lcr/nn/layers.py]
    params: [edges, clustering.threshold, clustering.strategies.easy_first, paper.pair_scorer]
    outs:
      - results/tables/elephant_edges.csv: {cache: false}

  export_paper:
    cmd: papermill notebooks/elephant/export_paper.ipynb runs/export_paper.ipynb -r output .
    deps: [
      build/corpus.jsonl,
      results/metrics/paper_encoding.json,
      results/metrics/paper_vectors.json,
      build/syntax.npz,
      # Generated:
      notebooks/elephant/export_paper.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/corpus/store.py, lcr/document.py, lcr/elephant/detector.py,
      lcr/elephant/model.py, lcr/elephant/pair_features.py, lcr/elephant/pair_learning.py,
      lcr/elephant/pair_scorer.py, lcr/elephant/pairs.py, lcr/elephant/syntax.py, lcr/encoding/cache.py,
      lcr/encoding/devices.py, lcr/encoding/encoder.py, lcr/encoding/pretrained.py, lcr/encoding/subwords.py,
      lcr/encoding/windows.py, lcr/errors.py, lcr/experiment/splits.py, lcr/experiment/vectors.py,
      lcr/experiment/weights.py, lcr/experiment/workspace.py, lcr/formats/files.py, lcr/language/lexicon.py,
      lcr/language/speech.py, lcr/language/spelling.py, lcr/language/tokens.py, lcr/mentions/batches.py,
      lcr/mentions/designs.py, lcr/mentions/learning.py, lcr/mentions/spans.py, lcr/mentions/tags.py,
      lcr/models/catalogue.py, lcr/nn/fitting.py, lcr/nn/layers.py]
    params: [seed, threads, paper]
    outs:
      - build/paper/model

  train_detector:
    matrix:
      system: ${trained_systems}
      held_out: ${held_out.detectors}
    cmd: >-
      papermill notebooks/lcr/train_detector.ipynb runs/train_detector-${key}.ipynb
      -r output . -r system ${item.system} -r held_out ${item.held_out}
    deps: [
      build/corpus.jsonl,
      "results/metrics/${item.system}_encoding.json",
      "results/metrics/${item.system}_vectors.json",
      # Generated:
      notebooks/lcr/train_detector.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/corpus/store.py,
      lcr/document.py, lcr/elephant/detector.py, lcr/encoding/cache.py, lcr/encoding/devices.py,
      lcr/encoding/encoder.py, lcr/encoding/pretrained.py, lcr/encoding/subwords.py, lcr/encoding/windows.py,
      lcr/errors.py, lcr/experiment/splits.py, lcr/experiment/vectors.py, lcr/experiment/weights.py,
      lcr/experiment/workspace.py, lcr/language/tokens.py, lcr/mentions/batches.py, lcr/mentions/designs.py,
      lcr/mentions/learning.py, lcr/mentions/spans.py, lcr/mentions/tags.py, lcr/nn/fitting.py,
      lcr/nn/layers.py]
    params: [seed, threads, detectors, "systems.${item.system}.detector", paper_test_set]
    outs:
      - build/${item.system}/detectors/${item.held_out}.safetensors

  train_test_detector:
    cmd: papermill notebooks/lcr/train_detector.ipynb runs/train_test_detector.ipynb -r output . -r held_out test
    deps: [
      build/corpus.jsonl,
      results/metrics/lcr_encoding.json,
      results/metrics/lcr_vectors.json,
      # Generated:
      notebooks/lcr/train_detector.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/corpus/store.py,
      lcr/document.py, lcr/elephant/detector.py, lcr/encoding/cache.py, lcr/encoding/devices.py,
      lcr/encoding/encoder.py, lcr/encoding/pretrained.py, lcr/encoding/subwords.py, lcr/encoding/windows.py,
      lcr/errors.py, lcr/experiment/splits.py, lcr/experiment/vectors.py, lcr/experiment/weights.py,
      lcr/experiment/workspace.py, lcr/language/tokens.py, lcr/mentions/batches.py, lcr/mentions/designs.py,
      lcr/mentions/learning.py, lcr/mentions/spans.py, lcr/mentions/tags.py, lcr/nn/fitting.py,
      lcr/nn/layers.py]
    params: [seed, threads, detectors, systems.lcr.detector, paper_test_set]
    outs:
      - build/lcr/detectors/test.safetensors

  detect_mentions:
    matrix:
      system: ${trained_systems}
    cmd: >-
      papermill notebooks/lcr/detect_mentions.ipynb runs/detect_mentions-${key}.ipynb
      -r output . -r system ${item.system}
    deps: [
      build/corpus.jsonl,
      "results/metrics/${item.system}_encoding.json",
      "results/metrics/${item.system}_vectors.json",
      "build/${item.system}/detectors",
      annotations/cited/detector.csv,
      # Generated:
      notebooks/lcr/detect_mentions.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/corpus/store.py, lcr/document.py, lcr/elephant/detector.py,
      lcr/encoding/cache.py, lcr/encoding/devices.py, lcr/encoding/encoder.py, lcr/encoding/pretrained.py,
      lcr/encoding/subwords.py, lcr/encoding/windows.py, lcr/errors.py, lcr/evaluation/matching.py,
      lcr/evaluation/metrics.py, lcr/experiment/splits.py, lcr/experiment/systems.py,
      lcr/experiment/vectors.py, lcr/experiment/weights.py, lcr/experiment/workspace.py,
      lcr/language/lexicon.py, lcr/language/speech.py, lcr/language/spelling.py, lcr/language/tokens.py,
      lcr/linking/features.py, lcr/linking/ranker.py, lcr/linking/scores.py, lcr/mentions/batches.py,
      lcr/mentions/designs.py, lcr/mentions/names.py, lcr/mentions/spans.py, lcr/mentions/tags.py,
      lcr/nn/layers.py]
    params: [threads, detectors, "systems.${item.system}.detector", paper_test_set]
    outs:
      - results/scores/${item.system}/mentions.jsonl: {cache: false}
      - results/tables/${item.system}_detector.csv: {cache: false}

  train_ranker:
    matrix:
      system: ${trained_systems}
      held_out: ${held_out.rankers}
    cmd: >-
      papermill notebooks/lcr/train_ranker.ipynb runs/train_ranker-${key}.ipynb
      -r output . -r system ${item.system} -r held_out ${item.held_out}
    deps: [
      build/corpus.jsonl,
      "results/metrics/${item.system}_encoding.json",
      "results/metrics/${item.system}_vectors.json",
      # Generated:
      notebooks/lcr/train_ranker.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/corpus/store.py, lcr/document.py, lcr/encoding/cache.py,
      lcr/encoding/devices.py, lcr/encoding/encoder.py, lcr/encoding/pretrained.py, lcr/encoding/subwords.py,
      lcr/encoding/windows.py, lcr/errors.py, lcr/experiment/splits.py, lcr/experiment/vectors.py,
      lcr/experiment/weights.py, lcr/experiment/workspace.py, lcr/language/lexicon.py, lcr/language/speech.py,
      lcr/language/spelling.py, lcr/language/tokens.py, lcr/linking/features.py, lcr/linking/learning.py,
      lcr/linking/ranker.py, lcr/linking/scores.py, lcr/nn/fitting.py, lcr/nn/layers.py]
    params: [seed, threads, ranker]
    outs:
      - build/${item.system}/rankers/0/${item.held_out}.safetensors

  train_ranker_again:
    matrix:
      system: [lcr]
      run: ${other_runs}
      held_out: ${held_out.folds}
    cmd: >-
      papermill notebooks/lcr/train_ranker.ipynb runs/train_ranker-${key}.ipynb
      -r output . -r system ${item.system} -r held_out ${item.held_out} -p run ${item.run}
    deps: [
      build/corpus.jsonl,
      "results/metrics/${item.system}_encoding.json",
      "results/metrics/${item.system}_vectors.json",
      # Generated:
      notebooks/lcr/train_ranker.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/corpus/store.py, lcr/document.py, lcr/encoding/cache.py,
      lcr/encoding/devices.py, lcr/encoding/encoder.py, lcr/encoding/pretrained.py, lcr/encoding/subwords.py,
      lcr/encoding/windows.py, lcr/errors.py, lcr/experiment/splits.py, lcr/experiment/vectors.py,
      lcr/experiment/weights.py, lcr/experiment/workspace.py, lcr/language/lexicon.py, lcr/language/speech.py,
      lcr/language/spelling.py, lcr/language/tokens.py, lcr/linking/features.py, lcr/linking/learning.py,
      lcr/linking/ranker.py, lcr/linking/scores.py, lcr/nn/fitting.py, lcr/nn/layers.py]
    params: [seed, threads, ranker]
    outs:
      - build/${item.system}/rankers/${item.run}/${item.held_out}.safetensors

  score_antecedents:
    matrix:
      system: ${trained_systems}
    cmd: >-
      papermill notebooks/lcr/score_antecedents.ipynb runs/score_antecedents-${key}.ipynb
      -r output . -r system ${item.system}
    deps: [
      build/corpus.jsonl,
      "results/metrics/${item.system}_encoding.json",
      "results/metrics/${item.system}_vectors.json",
      "build/${item.system}/rankers/0",
      "results/scores/${item.system}/mentions.jsonl",
      # Generated:
      notebooks/lcr/score_antecedents.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/corpus/store.py, lcr/document.py, lcr/elephant/detector.py,
      lcr/encoding/cache.py, lcr/encoding/devices.py, lcr/encoding/encoder.py, lcr/encoding/pretrained.py,
      lcr/encoding/subwords.py, lcr/encoding/windows.py, lcr/errors.py, lcr/experiment/detected.py,
      lcr/experiment/splits.py, lcr/experiment/systems.py, lcr/experiment/vectors.py,
      lcr/experiment/weights.py, lcr/experiment/workspace.py, lcr/language/lexicon.py, lcr/language/speech.py,
      lcr/language/spelling.py, lcr/language/tokens.py, lcr/linking/features.py, lcr/linking/ranker.py,
      lcr/linking/scores.py, lcr/mentions/batches.py, lcr/mentions/designs.py, lcr/mentions/spans.py,
      lcr/mentions/tags.py, lcr/nn/layers.py]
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
      papermill notebooks/lcr/train_merger.ipynb runs/train_merger-${key}.ipynb
      -r output . -r system ${item.system} -r held_out ${item.held_out}
    deps: [
      build/corpus.jsonl,
      "results/metrics/${item.system}_encoding.json",
      "results/metrics/${item.system}_vectors.json",
      "build/${item.system}/rankers/0",
      # Generated:
      notebooks/lcr/train_merger.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/clustering/bags.py, lcr/clustering/chain_pairs.py, lcr/clustering/clues.py,
      lcr/clustering/columns.py, lcr/clustering/constraints.py, lcr/clustering/evidence.py,
      lcr/clustering/greedy.py, lcr/clustering/majority.py, lcr/clustering/merger.py,
      lcr/clustering/merging.py, lcr/corpus/store.py, lcr/document.py, lcr/elephant/detector.py,
      lcr/encoding/cache.py, lcr/encoding/devices.py, lcr/encoding/encoder.py, lcr/encoding/pretrained.py,
      lcr/encoding/subwords.py, lcr/encoding/windows.py, lcr/errors.py, lcr/experiment/mergers.py,
      lcr/experiment/splits.py, lcr/experiment/systems.py, lcr/experiment/vectors.py,
      lcr/experiment/weights.py, lcr/experiment/workspace.py, lcr/language/lexicon.py, lcr/language/speech.py,
      lcr/language/spelling.py, lcr/language/tokens.py, lcr/linking/features.py, lcr/linking/learning.py,
      lcr/linking/ranker.py, lcr/linking/scores.py, lcr/mentions/batches.py, lcr/mentions/designs.py,
      lcr/mentions/spans.py, lcr/mentions/tags.py, lcr/nn/fitting.py, lcr/nn/layers.py]
    params: [seed, other_runs, threads, merger, ablations, ranker.sizes]
    outs:
      - results/mergers/${item.system}/${item.held_out}.safetensors: {cache: false}
      - build/${item.system}/mergers/${item.held_out}

  run_trials:
    matrix:
      system: ${trained_systems}
      fold: ${held_out.folds}
    cmd: >-
      papermill notebooks/lcr/run_trials.ipynb runs/run_trials-${key}.ipynb
      -r output . -r system ${item.system} -r fold ${item.fold}
    deps: [
      build/corpus.jsonl,
      "results/metrics/${item.system}_encoding.json",
      "results/metrics/${item.system}_vectors.json",
      "results/scores/${item.system}/mentions.jsonl",
      "build/${item.system}/rankers",
      "results/mergers/${item.system}/${item.fold}.safetensors",
      "build/${item.system}/mergers/${item.fold}",
      # Generated:
      notebooks/lcr/run_trials.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/clustering/bags.py, lcr/clustering/chain_pairs.py, lcr/clustering/clues.py,
      lcr/clustering/columns.py, lcr/clustering/constraints.py, lcr/clustering/evidence.py,
      lcr/clustering/greedy.py, lcr/clustering/merger.py, lcr/clustering/merging.py, lcr/corpus/store.py,
      lcr/document.py, lcr/elephant/detector.py, lcr/encoding/cache.py, lcr/encoding/devices.py,
      lcr/encoding/encoder.py, lcr/encoding/pretrained.py, lcr/encoding/subwords.py, lcr/encoding/windows.py,
      lcr/errors.py, lcr/evaluation/matching.py, lcr/evaluation/metrics.py, lcr/evaluation/samples.py,
      lcr/experiment/detected.py, lcr/experiment/mergers.py, lcr/experiment/splits.py,
      lcr/experiment/systems.py, lcr/experiment/vectors.py, lcr/experiment/weights.py,
      lcr/experiment/workspace.py, lcr/language/lexicon.py, lcr/language/speech.py, lcr/language/spelling.py,
      lcr/language/tokens.py, lcr/linking/features.py, lcr/linking/ranker.py, lcr/linking/scores.py,
      lcr/mentions/batches.py, lcr/mentions/designs.py, lcr/mentions/spans.py, lcr/mentions/tags.py,
      lcr/nn/layers.py]
    params: [threads, other_runs, ranker.sizes, merger.settings, ablations, targets, length.lengths]
    outs:
      - results/scores/${item.system}/trials/${item.fold}.csv: {cache: false}

  predict:
    matrix:
      system: ${trained_systems}
    cmd: >-
      papermill notebooks/lcr/predict.ipynb runs/predict-${key}.ipynb
      -r output . -r system ${item.system}
    deps: [
      build/corpus.jsonl,
      "results/scores/${item.system}/mentions.jsonl",
      "results/scores/${item.system}/ranker.gold.npz",
      "results/scores/${item.system}/ranker.predicted.npz",
      "results/mergers/${item.system}",
      # Generated:
      notebooks/lcr/predict.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/clustering/bags.py, lcr/clustering/chain_pairs.py, lcr/clustering/clues.py,
      lcr/clustering/columns.py, lcr/clustering/confidence.py, lcr/clustering/constraints.py,
      lcr/clustering/evidence.py, lcr/clustering/greedy.py, lcr/clustering/majority.py,
      lcr/clustering/merger.py, lcr/clustering/merging.py, lcr/corpus/store.py, lcr/document.py,
      lcr/encoding/devices.py, lcr/errors.py, lcr/experiment/detected.py, lcr/experiment/mergers.py,
      lcr/experiment/out_of_fold.py, lcr/experiment/splits.py, lcr/experiment/weights.py,
      lcr/experiment/workspace.py, lcr/language/lexicon.py, lcr/language/speech.py, lcr/language/spelling.py,
      lcr/language/tokens.py, lcr/linking/scores.py, lcr/nn/fitting.py, lcr/nn/layers.py]
    params: [seed, threads, merger.settings]
    outs:
      - results/predictions/${item.system}.gold.jsonl: {cache: false}
      - results/predictions/${item.system}.predicted.jsonl: {cache: false}
      - build/${item.system}/calibrator.safetensors
      - results/tables/${item.system}_calibration.csv: {cache: false}

  read_speech:
    cmd: papermill notebooks/data/speech.ipynb runs/read_speech.ipynb -r output .
    deps: [
      build/corpus.jsonl,
      "${speech.data.folder}/quotations",
      "${speech.data.folder}/novels",
      # Generated:
      notebooks/data/speech.ipynb, lcr/__init__.py, lcr/corpus/store.py, lcr/document.py, lcr/errors.py,
      lcr/experiment/splits.py, lcr/experiment/workspace.py]
    params: [speech.data]
    outs:
      - build/speech/texts.jsonl
      - build/speech/quotations.jsonl

  train_tagger:
    cmd: papermill notebooks/lcr/train_tagger.ipynb runs/train_tagger.ipynb -r output .
    deps: [
      build/speech/texts.jsonl,
      # Generated:
      notebooks/lcr/train_tagger.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/corpus/store.py, lcr/document.py, lcr/encoding/devices.py, lcr/errors.py, lcr/experiment/tagger.py,
      lcr/experiment/weights.py, lcr/experiment/workspace.py, lcr/language/inserts.py,
      lcr/language/lexicon.py, lcr/language/speech.py, lcr/language/spelling.py, lcr/language/tokens.py,
      lcr/nn/fitting.py, lcr/nn/layers.py, lcr/quotes/clauses.py, lcr/quotes/features.py, lcr/quotes/marks.py,
      lcr/quotes/tagger.py]
    params: [seed, threads, speech.tagger]
    outs:
      - results/speech/tagger.safetensors: {cache: false}

  score_turns:
    cmd: papermill notebooks/lcr/score_turns.ipynb runs/score_turns.ipynb -r output .
    deps: [
      build/speech/texts.jsonl,
      results/speech/tagger.safetensors,
      # Generated:
      notebooks/lcr/score_turns.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/corpus/store.py, lcr/document.py, lcr/errors.py, lcr/experiment/tagger.py,
      lcr/experiment/weights.py, lcr/experiment/workspace.py, lcr/language/inserts.py,
      lcr/language/lexicon.py, lcr/language/speech.py, lcr/language/spelling.py, lcr/language/tokens.py,
      lcr/nn/layers.py, lcr/quotes/clauses.py, lcr/quotes/dialogue.py, lcr/quotes/features.py,
      lcr/quotes/marks.py, lcr/quotes/tagger.py, lcr/quotes/turns.py]
    params: [threads, speech.tagger.sizes]
    outs:
      - results/speech/aads.csv: {cache: false}

  link_unlabelled:
    cmd: >-
      papermill notebooks/lcr/link_novels.ipynb runs/link_unlabelled.ipynb
      -r output . -r system ${speech.unlabelled.system} -r shelf unlabelled
    deps: [
      build/speech/texts.jsonl,
      "results/metrics/${speech.unlabelled.system}_encoding.json",
      "results/metrics/${speech.unlabelled.system}_vectors.json",
      "build/${speech.unlabelled.system}/detectors/none.safetensors",
      "build/${speech.unlabelled.system}/rankers/0/none.safetensors",
      "results/mergers/${speech.unlabelled.system}/none.safetensors",
      results/speech/tagger.safetensors,
      # Generated:
      notebooks/lcr/link_novels.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/clustering/bags.py, lcr/clustering/chain_pairs.py, lcr/clustering/clues.py,
      lcr/clustering/columns.py, lcr/clustering/constraints.py, lcr/clustering/evidence.py,
      lcr/clustering/greedy.py, lcr/clustering/merger.py, lcr/clustering/merging.py, lcr/corpus/store.py,
      lcr/document.py, lcr/elephant/detector.py, lcr/encoding/cache.py, lcr/encoding/devices.py,
      lcr/encoding/encoder.py, lcr/encoding/pretrained.py, lcr/encoding/subwords.py, lcr/encoding/windows.py,
      lcr/errors.py, lcr/experiment/hidden_tags.py, lcr/experiment/mergers.py, lcr/experiment/novels.py,
      lcr/experiment/splits.py, lcr/experiment/systems.py, lcr/experiment/tagger.py,
      lcr/experiment/vectors.py, lcr/experiment/weights.py, lcr/experiment/workspace.py, lcr/fast_cpu/bert.py,
      lcr/fast_cpu/encoder.py, lcr/fast_cpu/kernels.py, lcr/fast_cpu/workers.py, lcr/language/inserts.py,
      lcr/language/lexicon.py, lcr/language/naming.py, lcr/language/parties.py, lcr/language/speech.py,
      lcr/language/spelling.py, lcr/language/tokens.py, lcr/linking/features.py, lcr/linking/ranker.py,
      lcr/linking/scores.py, lcr/mentions/batches.py, lcr/mentions/designs.py, lcr/mentions/finding.py,
      lcr/mentions/missed.py, lcr/mentions/names.py, lcr/mentions/spans.py, lcr/mentions/tags.py,
      lcr/nn/layers.py, lcr/quotes/clauses.py, lcr/quotes/cues.py, lcr/quotes/dialogue.py,
      lcr/quotes/features.py, lcr/quotes/marks.py, lcr/quotes/tagger.py, lcr/quotes/turns.py]
    params: [threads, detectors, "systems.${speech.unlabelled.system}", ranker.sizes, merger.settings, speech.tagger.sizes, speech.unlabelled]
    outs:
      - build/unlabelled

  label_novels:
    matrix:
      held_out: ${held_out.mergers}
    cmd: >-
      papermill notebooks/lcr/label_novels.ipynb runs/label_novels-${item.held_out}.ipynb
      -r output . -r held_out ${item.held_out}
    deps: [
      build/unlabelled,
      "results/metrics/${teacher}_encoding.json",
      "results/metrics/${teacher}_vectors.json",
      "build/${teacher}/detectors/${item.held_out}.safetensors",
      "build/${teacher}/rankers/0/${item.held_out}.safetensors",
      "results/mergers/${teacher}/${item.held_out}.safetensors",
      # Generated:
      notebooks/lcr/label_novels.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/clustering/bags.py, lcr/clustering/chain_pairs.py, lcr/clustering/clues.py,
      lcr/clustering/columns.py, lcr/clustering/constraints.py, lcr/clustering/evidence.py,
      lcr/clustering/greedy.py, lcr/clustering/merger.py, lcr/clustering/merging.py, lcr/corpus/store.py,
      lcr/document.py, lcr/elephant/detector.py, lcr/encoding/cache.py, lcr/encoding/devices.py,
      lcr/encoding/encoder.py, lcr/encoding/pretrained.py, lcr/encoding/subwords.py, lcr/encoding/windows.py,
      lcr/errors.py, lcr/evaluation/matching.py, lcr/evaluation/metrics.py, lcr/experiment/head_scores.py,
      lcr/experiment/mergers.py, lcr/experiment/systems.py, lcr/experiment/teaching.py,
      lcr/experiment/vectors.py, lcr/experiment/weights.py, lcr/experiment/workspace.py, lcr/fast_cpu/bert.py,
      lcr/fast_cpu/encoder.py, lcr/fast_cpu/kernels.py, lcr/fast_cpu/workers.py, lcr/language/lexicon.py,
      lcr/language/speech.py, lcr/language/spelling.py, lcr/language/tokens.py, lcr/linking/features.py,
      lcr/linking/ranker.py, lcr/linking/scores.py, lcr/mentions/batches.py, lcr/mentions/designs.py,
      lcr/mentions/names.py, lcr/mentions/spans.py, lcr/mentions/tags.py, lcr/nn/layers.py]
    params: [threads, teacher, detectors, "systems.${teacher}", ranker.sizes, merger.settings]
    outs:
      - build/teacher/${item.held_out}.jsonl

  teach:
    matrix:
      system: ${students}
      held_out: ${held_out.mergers}
    cmd: >-
      papermill notebooks/lcr/teach.ipynb runs/teach-${key}.ipynb
      -r output . -r system ${item.system} -r held_out ${item.held_out}
    deps: [
      build/corpus.jsonl,
      "build/teacher/${item.held_out}.jsonl",
      "results/metrics/${item.system}_encoding.json",
      "results/metrics/${item.system}_vectors.json",
      # Generated:
      notebooks/lcr/teach.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/corpus/store.py, lcr/document.py, lcr/elephant/detector.py,
      lcr/encoding/cache.py, lcr/encoding/devices.py, lcr/encoding/encoder.py, lcr/encoding/pretrained.py,
      lcr/encoding/subwords.py, lcr/encoding/windows.py, lcr/errors.py, lcr/experiment/splits.py,
      lcr/experiment/systems.py, lcr/experiment/teaching.py, lcr/experiment/vectors.py,
      lcr/experiment/weights.py, lcr/experiment/workspace.py, lcr/fast_cpu/bert.py, lcr/fast_cpu/encoder.py,
      lcr/fast_cpu/kernels.py, lcr/fast_cpu/workers.py, lcr/language/lexicon.py, lcr/language/speech.py,
      lcr/language/spelling.py, lcr/language/tokens.py, lcr/linking/features.py, lcr/linking/learning.py,
      lcr/linking/ranker.py, lcr/linking/scores.py, lcr/mentions/batches.py, lcr/mentions/designs.py,
      lcr/mentions/spans.py, lcr/mentions/tags.py, lcr/nn/fitting.py, lcr/nn/layers.py]
    params: [seed, threads, teaching, "systems.${item.system}", ranker.sizes, ranker.batch]
    outs:
      - build/taught/${item.system}/${item.held_out}.safetensors

  score_teaching:
    matrix:
      system: ${students}
    cmd: >-
      papermill notebooks/lcr/score_teaching.ipynb runs/score_teaching-${key}.ipynb
      -r output . -r system ${item.system}
    deps: [
      build/corpus.jsonl,
      "results/metrics/${item.system}_encoding.json",
      "results/metrics/${item.system}_vectors.json",
      "results/scores/${item.system}/mentions.jsonl",
      "build/${item.system}/rankers/0",
      "build/taught/${item.system}",
      "results/mergers/${item.system}",
      # Generated:
      notebooks/lcr/score_teaching.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/clustering/bags.py, lcr/clustering/chain_pairs.py, lcr/clustering/clues.py,
      lcr/clustering/columns.py, lcr/clustering/constraints.py, lcr/clustering/evidence.py,
      lcr/clustering/greedy.py, lcr/clustering/merger.py, lcr/clustering/merging.py, lcr/corpus/store.py,
      lcr/document.py, lcr/elephant/detector.py, lcr/encoding/cache.py, lcr/encoding/devices.py,
      lcr/encoding/encoder.py, lcr/encoding/pretrained.py, lcr/encoding/subwords.py, lcr/encoding/windows.py,
      lcr/errors.py, lcr/evaluation/matching.py, lcr/evaluation/metrics.py, lcr/experiment/detected.py,
      lcr/experiment/head_scores.py, lcr/experiment/mergers.py, lcr/experiment/splits.py,
      lcr/experiment/systems.py, lcr/experiment/teaching.py, lcr/experiment/vectors.py,
      lcr/experiment/weights.py, lcr/experiment/workspace.py, lcr/language/lexicon.py, lcr/language/speech.py,
      lcr/language/spelling.py, lcr/language/tokens.py, lcr/linking/features.py, lcr/linking/ranker.py,
      lcr/linking/scores.py, lcr/mentions/batches.py, lcr/mentions/designs.py, lcr/mentions/names.py,
      lcr/mentions/spans.py, lcr/mentions/tags.py, lcr/nn/layers.py]
    params: [threads, students, "systems.${item.system}", ranker.sizes, merger.settings]
    outs:
      - results/taught/${item.system}.csv: {cache: false}

  try_distilled:
    cmd: papermill notebooks/lcr/try_distilled.ipynb runs/try_distilled.ipynb -r output .
    deps: [
      build/corpus.jsonl,
      "results/metrics/${ideas.system}_encoding.json",
      "results/metrics/${ideas.system}_vectors.json",
      "build/${ideas.system}/detectors/0.safetensors",
      "results/mergers/${ideas.system}/0.safetensors",
      build/unlabelled,
      "results/metrics/${teacher}_vectors.json",
      # Generated:
      notebooks/lcr/try_distilled.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/clustering/bags.py, lcr/clustering/chain_pairs.py, lcr/clustering/clues.py,
      lcr/clustering/columns.py, lcr/clustering/constraints.py, lcr/clustering/evidence.py,
      lcr/clustering/greedy.py, lcr/clustering/merger.py, lcr/clustering/merging.py, lcr/corpus/store.py,
      lcr/document.py, lcr/elephant/detector.py, lcr/encoding/cache.py, lcr/encoding/devices.py,
      lcr/encoding/encoder.py, lcr/encoding/pretrained.py, lcr/encoding/subwords.py, lcr/encoding/windows.py,
      lcr/errors.py, lcr/evaluation/matching.py, lcr/evaluation/metrics.py, lcr/experiment/adapters.py,
      lcr/experiment/head_scores.py, lcr/experiment/ideas.py, lcr/experiment/mergers.py,
      lcr/experiment/splits.py, lcr/experiment/systems.py, lcr/experiment/teaching.py,
      lcr/experiment/vectors.py, lcr/experiment/weights.py, lcr/experiment/workspace.py, lcr/fast_cpu/bert.py,
      lcr/fast_cpu/encoder.py, lcr/fast_cpu/kernels.py, lcr/fast_cpu/workers.py, lcr/language/lexicon.py,
      lcr/language/speech.py, lcr/language/spelling.py, lcr/language/tokens.py, lcr/linking/features.py,
      lcr/linking/learning.py, lcr/linking/ranker.py, lcr/linking/scores.py, lcr/mentions/batches.py,
      lcr/mentions/designs.py, lcr/mentions/names.py, lcr/mentions/spans.py, lcr/mentions/tags.py,
      lcr/mscaw/arithmetic.py, lcr/mscaw/encoder.py, lcr/nn/fitting.py, lcr/nn/layers.py]
    params: [threads, detectors, "systems.${ideas.system}", merger.settings, ideas.system, seed, ranker, teacher, ideas.tuning, ideas.distilled]
    outs:
      - results/ideas/distilled.csv: {cache: false}

  try_free_labels:
    cmd: papermill notebooks/lcr/try_free_labels.ipynb runs/try_free_labels.ipynb -r output .
    deps: [
      build/corpus.jsonl,
      "results/metrics/${ideas.system}_encoding.json",
      "results/metrics/${ideas.system}_vectors.json",
      "build/${ideas.system}/detectors/0.safetensors",
      "results/mergers/${ideas.system}/0.safetensors",
      build/unlabelled,
      # Generated:
      notebooks/lcr/try_free_labels.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/clustering/bags.py, lcr/clustering/chain_pairs.py, lcr/clustering/clues.py,
      lcr/clustering/columns.py, lcr/clustering/constraints.py, lcr/clustering/evidence.py,
      lcr/clustering/greedy.py, lcr/clustering/merger.py, lcr/clustering/merging.py, lcr/corpus/store.py,
      lcr/document.py, lcr/elephant/detector.py, lcr/encoding/cache.py, lcr/encoding/devices.py,
      lcr/encoding/encoder.py, lcr/encoding/pretrained.py, lcr/encoding/subwords.py, lcr/encoding/windows.py,
      lcr/errors.py, lcr/evaluation/matching.py, lcr/evaluation/metrics.py, lcr/experiment/adapters.py,
      lcr/experiment/head_scores.py, lcr/experiment/ideas.py, lcr/experiment/mergers.py,
      lcr/experiment/splits.py, lcr/experiment/systems.py, lcr/experiment/teaching.py,
      lcr/experiment/vectors.py, lcr/experiment/weights.py, lcr/experiment/workspace.py, lcr/fast_cpu/bert.py,
      lcr/fast_cpu/encoder.py, lcr/fast_cpu/kernels.py, lcr/fast_cpu/workers.py, lcr/language/lexicon.py,
      lcr/language/speech.py, lcr/language/spelling.py, lcr/language/tokens.py, lcr/linking/features.py,
      lcr/linking/learning.py, lcr/linking/ranker.py, lcr/linking/scores.py, lcr/mentions/batches.py,
      lcr/mentions/designs.py, lcr/mentions/names.py, lcr/mentions/spans.py, lcr/mentions/tags.py,
      lcr/mscaw/arithmetic.py, lcr/mscaw/encoder.py, lcr/nn/fitting.py, lcr/nn/layers.py]
    params: [threads, detectors, "systems.${ideas.system}", merger.settings, ideas.system, seed, ranker, ideas.tuning, ideas.free_labels]
    outs:
      - results/ideas/free_labels.csv: {cache: false}

  try_with_heads:
    cmd: papermill notebooks/lcr/try_with_heads.ipynb runs/try_with_heads.ipynb -r output .
    deps: [
      build/corpus.jsonl,
      "results/metrics/${ideas.system}_encoding.json",
      "results/metrics/${ideas.system}_vectors.json",
      "build/${ideas.system}/detectors/0.safetensors",
      "results/mergers/${ideas.system}/0.safetensors",
      "build/${ideas.system}/rankers/0/0.safetensors",
      # Generated:
      notebooks/lcr/try_with_heads.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/clustering/bags.py, lcr/clustering/chain_pairs.py, lcr/clustering/clues.py,
      lcr/clustering/columns.py, lcr/clustering/constraints.py, lcr/clustering/evidence.py,
      lcr/clustering/greedy.py, lcr/clustering/merger.py, lcr/clustering/merging.py, lcr/corpus/store.py,
      lcr/document.py, lcr/elephant/detector.py, lcr/encoding/cache.py, lcr/encoding/devices.py,
      lcr/encoding/encoder.py, lcr/encoding/pretrained.py, lcr/encoding/subwords.py, lcr/encoding/windows.py,
      lcr/errors.py, lcr/evaluation/matching.py, lcr/evaluation/metrics.py, lcr/experiment/adapters.py,
      lcr/experiment/head_scores.py, lcr/experiment/ideas.py, lcr/experiment/mergers.py,
      lcr/experiment/splits.py, lcr/experiment/systems.py, lcr/experiment/vectors.py,
      lcr/experiment/weights.py, lcr/experiment/workspace.py, lcr/language/lexicon.py, lcr/language/speech.py,
      lcr/language/spelling.py, lcr/language/tokens.py, lcr/linking/features.py, lcr/linking/learning.py,
      lcr/linking/ranker.py, lcr/linking/scores.py, lcr/mentions/batches.py, lcr/mentions/designs.py,
      lcr/mentions/names.py, lcr/mentions/spans.py, lcr/mentions/tags.py, lcr/mscaw/arithmetic.py,
      lcr/mscaw/encoder.py, lcr/nn/fitting.py, lcr/nn/layers.py]
    params: [threads, detectors, "systems.${ideas.system}", merger.settings, ideas.system, seed, ranker.sizes, ideas.tuning, ideas.with_heads]
    outs:
      - results/ideas/with_heads.csv: {cache: false}

  try_kinship:
    cmd: papermill notebooks/lcr/try_kinship.ipynb runs/try_kinship.ipynb -r output .
    deps: [
      build/corpus.jsonl,
      "results/metrics/${ideas.system}_encoding.json",
      "results/metrics/${ideas.system}_vectors.json",
      "build/${ideas.system}/detectors/0.safetensors",
      "results/mergers/${ideas.system}/0.safetensors",
      "build/${ideas.system}/rankers/0/0.safetensors",
      # Generated:
      notebooks/lcr/try_kinship.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/clustering/bags.py, lcr/clustering/chain_pairs.py, lcr/clustering/clues.py,
      lcr/clustering/columns.py, lcr/clustering/constraints.py, lcr/clustering/evidence.py,
      lcr/clustering/greedy.py, lcr/clustering/merger.py, lcr/clustering/merging.py, lcr/corpus/store.py,
      lcr/document.py, lcr/elephant/detector.py, lcr/encoding/cache.py, lcr/encoding/devices.py,
      lcr/encoding/encoder.py, lcr/encoding/pretrained.py, lcr/encoding/subwords.py, lcr/encoding/windows.py,
      lcr/errors.py, lcr/evaluation/matching.py, lcr/evaluation/metrics.py, lcr/experiment/head_scores.py,
      lcr/experiment/ideas.py, lcr/experiment/mergers.py, lcr/experiment/splits.py, lcr/experiment/systems.py,
      lcr/experiment/vectors.py, lcr/experiment/weights.py, lcr/experiment/workspace.py,
      lcr/language/lexicon.py, lcr/language/speech.py, lcr/language/spelling.py, lcr/language/tokens.py,
      lcr/linking/features.py, lcr/linking/learning.py, lcr/linking/ranker.py, lcr/linking/scores.py,
      lcr/mentions/batches.py, lcr/mentions/designs.py, lcr/mentions/names.py, lcr/mentions/spans.py,
      lcr/mentions/tags.py, lcr/nn/fitting.py, lcr/nn/layers.py]
    params: [threads, detectors, "systems.${ideas.system}", merger.settings, ideas.system, ranker.sizes]
    outs:
      - results/ideas/kinship.csv: {cache: false}

  train_speakers:
    matrix:
      held_out: ${held_out.mergers}
    cmd: >-
      papermill notebooks/lcr/train_speakers.ipynb runs/train_speakers-${item.held_out}.ipynb
      -r output . -r held_out ${item.held_out}
    deps: [
      build/corpus.jsonl,
      build/speech/quotations.jsonl,
      results/speech/tagger.safetensors,
      results/scores,
      results/mergers,
      build/unlabelled,
      # Generated:
      notebooks/lcr/train_speakers.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/clustering/bags.py, lcr/clustering/chain_pairs.py, lcr/clustering/clues.py,
      lcr/clustering/columns.py, lcr/clustering/constraints.py, lcr/clustering/evidence.py,
      lcr/clustering/greedy.py, lcr/clustering/majority.py, lcr/clustering/merger.py,
      lcr/clustering/merging.py, lcr/corpus/store.py, lcr/document.py, lcr/encoding/devices.py, lcr/errors.py,
      lcr/experiment/detected.py, lcr/experiment/mergers.py, lcr/experiment/novels.py,
      lcr/experiment/out_of_fold.py, lcr/experiment/speech.py, lcr/experiment/splits.py,
      lcr/experiment/tagger.py, lcr/experiment/weights.py, lcr/experiment/workspace.py,
      lcr/language/inserts.py, lcr/language/lexicon.py, lcr/language/speech.py, lcr/language/spelling.py,
      lcr/language/tokens.py, lcr/linking/scores.py, lcr/models/speech.py, lcr/nn/fitting.py,
      lcr/nn/layers.py, lcr/quotes/clauses.py, lcr/quotes/cues.py, lcr/quotes/dialogue.py,
      lcr/quotes/features.py, lcr/quotes/marks.py, lcr/quotes/tagger.py, lcr/quotes/turns.py,
      lcr/speakers/network.py, lcr/speakers/scene.py]
    params: [seed, threads, trained_systems, merger.settings, speech.tagger.sizes, speech.speakers]
    outs:
      - results/speech/speakers/${item.held_out}.safetensors: {cache: false}

  read_casts:
    cmd: papermill notebooks/data/casts.ipynb runs/read_casts.ipynb -r output .
    deps: [
      "${casts.folder}",
      "${casts.errata}",
      # Generated:
      notebooks/data/casts.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/corpus/store.py, lcr/document.py, lcr/errors.py, lcr/experiment/novels.py,
      lcr/experiment/workspace.py, lcr/language/lexicon.py, lcr/language/speech.py, lcr/language/spelling.py,
      lcr/language/tokens.py, lcr/linking/scores.py]
    params: [casts.folder, casts.errata]
    outs:
      - build/casts/novels.jsonl

  link_casts:
    matrix:
      system: ${trained_systems}
    cmd: >-
      papermill notebooks/lcr/link_novels.ipynb runs/link_casts-${key}.ipynb
      -r output . -r system ${item.system} -r shelf casts
    deps: [
      build/casts/novels.jsonl,
      "results/metrics/${item.system}_encoding.json",
      "results/metrics/${item.system}_vectors.json",
      "build/${item.system}/detectors/none.safetensors",
      "build/${item.system}/rankers/0/none.safetensors",
      "results/mergers/${item.system}/none.safetensors",
      results/speech/tagger.safetensors,
      # Generated:
      notebooks/lcr/link_novels.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/clustering/bags.py, lcr/clustering/chain_pairs.py, lcr/clustering/clues.py,
      lcr/clustering/columns.py, lcr/clustering/constraints.py, lcr/clustering/evidence.py,
      lcr/clustering/greedy.py, lcr/clustering/merger.py, lcr/clustering/merging.py, lcr/corpus/store.py,
      lcr/document.py, lcr/elephant/detector.py, lcr/encoding/cache.py, lcr/encoding/devices.py,
      lcr/encoding/encoder.py, lcr/encoding/pretrained.py, lcr/encoding/subwords.py, lcr/encoding/windows.py,
      lcr/errors.py, lcr/experiment/hidden_tags.py, lcr/experiment/mergers.py, lcr/experiment/novels.py,
      lcr/experiment/splits.py, lcr/experiment/systems.py, lcr/experiment/tagger.py,
      lcr/experiment/vectors.py, lcr/experiment/weights.py, lcr/experiment/workspace.py, lcr/fast_cpu/bert.py,
      lcr/fast_cpu/encoder.py, lcr/fast_cpu/kernels.py, lcr/fast_cpu/workers.py, lcr/language/inserts.py,
      lcr/language/lexicon.py, lcr/language/naming.py, lcr/language/parties.py, lcr/language/speech.py,
      lcr/language/spelling.py, lcr/language/tokens.py, lcr/linking/features.py, lcr/linking/ranker.py,
      lcr/linking/scores.py, lcr/mentions/batches.py, lcr/mentions/designs.py, lcr/mentions/finding.py,
      lcr/mentions/missed.py, lcr/mentions/names.py, lcr/mentions/spans.py, lcr/mentions/tags.py,
      lcr/nn/layers.py, lcr/quotes/clauses.py, lcr/quotes/cues.py, lcr/quotes/dialogue.py,
      lcr/quotes/features.py, lcr/quotes/marks.py, lcr/quotes/tagger.py, lcr/quotes/turns.py]
    params: [threads, detectors, "systems.${item.system}", ranker.sizes, merger.settings, speech.tagger.sizes]
    outs:
      - build/linked/${item.system}

  train_judge:
    cmd: papermill notebooks/lcr/train_judge.ipynb runs/train_judge.ipynb -r output .
    deps: [
      build/corpus.jsonl,
      build/linked,
      results/scores,
      results/speech/tagger.safetensors,
      "${gender.first_names}",
      # Generated:
      notebooks/lcr/train_judge.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/clustering/bags.py, lcr/clustering/chain_pairs.py, lcr/clustering/clues.py,
      lcr/clustering/columns.py, lcr/clustering/constraints.py, lcr/clustering/evidence.py,
      lcr/clustering/greedy.py, lcr/clustering/majority.py, lcr/clustering/merger.py,
      lcr/clustering/merging.py, lcr/corpus/store.py, lcr/document.py, lcr/errors.py, lcr/evaluation/casts.py,
      lcr/evaluation/matching.py, lcr/evaluation/metrics.py, lcr/experiment/detected.py,
      lcr/experiment/mergers.py, lcr/experiment/names.py, lcr/experiment/novels.py,
      lcr/experiment/out_of_fold.py, lcr/experiment/splits.py, lcr/experiment/tagger.py,
      lcr/experiment/weights.py, lcr/experiment/workspace.py, lcr/language/inserts.py,
      lcr/language/lexicon.py, lcr/language/naming.py, lcr/language/parties.py, lcr/language/speech.py,
      lcr/language/spelling.py, lcr/language/tokens.py, lcr/linking/scores.py, lcr/names/identities.py,
      lcr/names/judge.py, lcr/names/pairs.py, lcr/names/parts.py, lcr/names/reading.py, lcr/names/spelling.py,
      lcr/names/ties.py, lcr/nn/layers.py, lcr/quotes/clauses.py, lcr/quotes/cues.py, lcr/quotes/dialogue.py,
      lcr/quotes/features.py, lcr/quotes/marks.py, lcr/quotes/tagger.py, lcr/quotes/turns.py]
    params: [seed, threads, trained_systems, names, speech.tagger.sizes]
    outs:
      - results/names: {cache: false}
      - build/identities

  resolve:
    matrix:
      system: ${trained_systems}
      fold: ${held_out.folds}
    cmd: >-
      papermill notebooks/lcr/resolve.ipynb runs/resolve-${key}.ipynb
      -r output . -r system ${item.system} -r fold ${item.fold}
    deps: [
      build/corpus.jsonl,
      build/speech/quotations.jsonl,
      "results/metrics/${item.system}_encoding.json",
      "results/metrics/${item.system}_vectors.json",
      "build/${item.system}/detectors/${item.fold}.safetensors",
      "build/${item.system}/rankers/0/${item.fold}.safetensors",
      build/taught,
      "results/mergers/${item.system}/${item.fold}.safetensors",
      results/speech/tagger.safetensors,
      "results/speech/speakers/${item.fold}.safetensors",
      results/names,
      # Generated:
      notebooks/lcr/resolve.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/characters/dependence.py, lcr/characters/profiles.py,
      lcr/characters/questions.py, lcr/characters/resolved.py, lcr/characters/standing.py,
      lcr/clustering/bags.py, lcr/clustering/chain_pairs.py, lcr/clustering/clues.py,
      lcr/clustering/columns.py, lcr/clustering/confidence.py, lcr/clustering/constraints.py,
      lcr/clustering/evidence.py, lcr/clustering/greedy.py, lcr/clustering/majority.py,
      lcr/clustering/merger.py, lcr/clustering/merging.py, lcr/corpus/store.py, lcr/document.py,
      lcr/elephant/detector.py, lcr/encoding/cache.py, lcr/encoding/devices.py, lcr/encoding/encoder.py,
      lcr/encoding/pretrained.py, lcr/encoding/subwords.py, lcr/encoding/windows.py, lcr/errors.py,
      lcr/evaluation/matching.py, lcr/evaluation/metrics.py, lcr/evaluation/speakers.py,
      lcr/experiment/assembly.py, lcr/experiment/mergers.py, lcr/experiment/names.py,
      lcr/experiment/resolving.py, lcr/experiment/speech.py, lcr/experiment/splits.py,
      lcr/experiment/systems.py, lcr/experiment/tagger.py, lcr/experiment/teaching.py,
      lcr/experiment/vectors.py, lcr/experiment/weights.py, lcr/experiment/workspace.py, lcr/fast_cpu/bert.py,
      lcr/fast_cpu/encoder.py, lcr/fast_cpu/kernels.py, lcr/fast_cpu/workers.py, lcr/formats/files.py,
      lcr/language/identify.py, lcr/language/inserts.py, lcr/language/lexicon.py, lcr/language/naming.py,
      lcr/language/parties.py, lcr/language/speech.py, lcr/language/spelling.py, lcr/language/tokens.py,
      lcr/linking/features.py, lcr/linking/ranker.py, lcr/linking/scores.py, lcr/mentions/batches.py,
      lcr/mentions/designs.py, lcr/mentions/finding.py, lcr/mentions/missed.py, lcr/mentions/names.py,
      lcr/mentions/spans.py, lcr/mentions/tags.py, lcr/models/catalogue.py, lcr/models/model.py,
      lcr/models/names.py, lcr/models/speech.py, lcr/names/bearers.py, lcr/names/cast.py,
      lcr/names/identities.py, lcr/names/judge.py, lcr/names/pairs.py, lcr/names/parts.py,
      lcr/names/reading.py, lcr/names/spelling.py, lcr/names/strays.py, lcr/names/ties.py, lcr/nn/layers.py,
      lcr/quotes/clauses.py, lcr/quotes/cues.py, lcr/quotes/dialogue.py, lcr/quotes/features.py,
      lcr/quotes/marks.py, lcr/quotes/quote.py, lcr/quotes/tagger.py, lcr/quotes/turns.py,
      lcr/quotes/voices.py, lcr/resolvers/interface.py, lcr/resolvers/ours.py, lcr/resolvers/trained.py,
      lcr/speakers/attribution.py, lcr/speakers/network.py, lcr/speakers/quotes.py, lcr/speakers/scene.py]
    params: [threads, students, detectors, "systems.${item.system}", ranker.sizes, merger.settings, speech.tagger.sizes, speech.speakers.sizes, targets]
    outs:
      - results/resolved/${item.system}/${item.fold}.csv: {cache: false}
      - build/${item.system}/resolved/${item.fold}.jsonl

  resolve_in_int8:
    matrix:
      system: ${trained_systems}
    cmd: >-
      papermill notebooks/lcr/resolve.ipynb runs/resolve_in_int8-${key}.ipynb
      -r output . -r system ${item.system} -r fold 0 -r arithmetic int8
    deps: [
      build/corpus.jsonl,
      build/speech/quotations.jsonl,
      "results/metrics/${item.system}_encoding.json",
      "results/metrics/${item.system}_vectors.json",
      "build/${item.system}/detectors/0.safetensors",
      "build/${item.system}/rankers/0/0.safetensors",
      build/taught,
      "results/mergers/${item.system}/0.safetensors",
      results/speech/tagger.safetensors,
      results/speech/speakers/0.safetensors,
      results/names,
      # Generated:
      notebooks/lcr/resolve.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/characters/dependence.py, lcr/characters/profiles.py,
      lcr/characters/questions.py, lcr/characters/resolved.py, lcr/characters/standing.py,
      lcr/clustering/bags.py, lcr/clustering/chain_pairs.py, lcr/clustering/clues.py,
      lcr/clustering/columns.py, lcr/clustering/confidence.py, lcr/clustering/constraints.py,
      lcr/clustering/evidence.py, lcr/clustering/greedy.py, lcr/clustering/majority.py,
      lcr/clustering/merger.py, lcr/clustering/merging.py, lcr/corpus/store.py, lcr/document.py,
      lcr/elephant/detector.py, lcr/encoding/cache.py, lcr/encoding/devices.py, lcr/encoding/encoder.py,
      lcr/encoding/pretrained.py, lcr/encoding/subwords.py, lcr/encoding/windows.py, lcr/errors.py,
      lcr/evaluation/matching.py, lcr/evaluation/metrics.py, lcr/evaluation/speakers.py,
      lcr/experiment/assembly.py, lcr/experiment/mergers.py, lcr/experiment/names.py,
      lcr/experiment/resolving.py, lcr/experiment/speech.py, lcr/experiment/splits.py,
      lcr/experiment/systems.py, lcr/experiment/tagger.py, lcr/experiment/teaching.py,
      lcr/experiment/vectors.py, lcr/experiment/weights.py, lcr/experiment/workspace.py, lcr/fast_cpu/bert.py,
      lcr/fast_cpu/encoder.py, lcr/fast_cpu/kernels.py, lcr/fast_cpu/workers.py, lcr/formats/files.py,
      lcr/language/identify.py, lcr/language/inserts.py, lcr/language/lexicon.py, lcr/language/naming.py,
      lcr/language/parties.py, lcr/language/speech.py, lcr/language/spelling.py, lcr/language/tokens.py,
      lcr/linking/features.py, lcr/linking/ranker.py, lcr/linking/scores.py, lcr/mentions/batches.py,
      lcr/mentions/designs.py, lcr/mentions/finding.py, lcr/mentions/missed.py, lcr/mentions/names.py,
      lcr/mentions/spans.py, lcr/mentions/tags.py, lcr/models/catalogue.py, lcr/models/model.py,
      lcr/models/names.py, lcr/models/speech.py, lcr/names/bearers.py, lcr/names/cast.py,
      lcr/names/identities.py, lcr/names/judge.py, lcr/names/pairs.py, lcr/names/parts.py,
      lcr/names/reading.py, lcr/names/spelling.py, lcr/names/strays.py, lcr/names/ties.py, lcr/nn/layers.py,
      lcr/quotes/clauses.py, lcr/quotes/cues.py, lcr/quotes/dialogue.py, lcr/quotes/features.py,
      lcr/quotes/marks.py, lcr/quotes/quote.py, lcr/quotes/tagger.py, lcr/quotes/turns.py,
      lcr/quotes/voices.py, lcr/resolvers/interface.py, lcr/resolvers/ours.py, lcr/resolvers/trained.py,
      lcr/speakers/attribution.py, lcr/speakers/network.py, lcr/speakers/quotes.py, lcr/speakers/scene.py]
    params: [threads, students, detectors, "systems.${item.system}", ranker.sizes, merger.settings, speech.tagger.sizes, speech.speakers.sizes, targets]
    outs:
      - results/resolved/${item.system}/int8.csv: {cache: false}
      - build/${item.system}/resolved/int8.jsonl

  resolve_unseen:
    matrix:
      system: ${trained_systems}
    cmd: >-
      papermill notebooks/lcr/resolve_unseen.ipynb runs/resolve_unseen-${key}.ipynb
      -r output . -r system ${item.system}
    deps: [
      build/speech/texts.jsonl,
      "results/metrics/${item.system}_encoding.json",
      "results/metrics/${item.system}_vectors.json",
      "build/${item.system}/detectors/none.safetensors",
      "build/${item.system}/rankers/0/none.safetensors",
      build/taught,
      "results/mergers/${item.system}/none.safetensors",
      results/speech/tagger.safetensors,
      results/speech/speakers/none.safetensors,
      results/names,
      # Generated:
      notebooks/lcr/resolve_unseen.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/characters/dependence.py, lcr/characters/profiles.py,
      lcr/characters/questions.py, lcr/characters/resolved.py, lcr/characters/standing.py,
      lcr/clustering/bags.py, lcr/clustering/chain_pairs.py, lcr/clustering/clues.py,
      lcr/clustering/columns.py, lcr/clustering/confidence.py, lcr/clustering/constraints.py,
      lcr/clustering/evidence.py, lcr/clustering/greedy.py, lcr/clustering/majority.py,
      lcr/clustering/merger.py, lcr/clustering/merging.py, lcr/corpus/store.py, lcr/document.py,
      lcr/elephant/detector.py, lcr/encoding/cache.py, lcr/encoding/devices.py, lcr/encoding/encoder.py,
      lcr/encoding/pretrained.py, lcr/encoding/subwords.py, lcr/encoding/windows.py, lcr/errors.py,
      lcr/evaluation/speakers.py, lcr/experiment/assembly.py, lcr/experiment/books.py,
      lcr/experiment/hidden_tags.py, lcr/experiment/mergers.py, lcr/experiment/names.py,
      lcr/experiment/resolving.py, lcr/experiment/speech.py, lcr/experiment/splits.py,
      lcr/experiment/systems.py, lcr/experiment/tagger.py, lcr/experiment/teaching.py,
      lcr/experiment/vectors.py, lcr/experiment/weights.py, lcr/experiment/workspace.py, lcr/fast_cpu/bert.py,
      lcr/fast_cpu/encoder.py, lcr/fast_cpu/kernels.py, lcr/fast_cpu/workers.py, lcr/formats/files.py,
      lcr/formats/prose/chapters.py, lcr/formats/prose/letters.py, lcr/formats/prose/lines.py,
      lcr/formats/prose/plays.py, lcr/language/headings.py, lcr/language/identify.py, lcr/language/inserts.py,
      lcr/language/lexicon.py, lcr/language/naming.py, lcr/language/parties.py, lcr/language/speech.py,
      lcr/language/spelling.py, lcr/language/tokens.py, lcr/linking/features.py, lcr/linking/ranker.py,
      lcr/linking/scores.py, lcr/mentions/batches.py, lcr/mentions/designs.py, lcr/mentions/finding.py,
      lcr/mentions/missed.py, lcr/mentions/names.py, lcr/mentions/spans.py, lcr/mentions/tags.py,
      lcr/models/catalogue.py, lcr/models/model.py, lcr/models/names.py, lcr/models/speech.py,
      lcr/names/bearers.py, lcr/names/cast.py, lcr/names/identities.py, lcr/names/judge.py,
      lcr/names/pairs.py, lcr/names/parts.py, lcr/names/reading.py, lcr/names/spelling.py,
      lcr/names/strays.py, lcr/names/ties.py, lcr/nn/layers.py, lcr/quotes/clauses.py, lcr/quotes/cues.py,
      lcr/quotes/dialogue.py, lcr/quotes/features.py, lcr/quotes/marks.py, lcr/quotes/quote.py,
      lcr/quotes/tagger.py, lcr/quotes/turns.py, lcr/quotes/voices.py, lcr/resolvers/interface.py,
      lcr/resolvers/ours.py, lcr/resolvers/trained.py, lcr/speakers/attribution.py, lcr/speakers/network.py,
      lcr/speakers/quotes.py, lcr/speakers/scene.py]
    params: [threads, students, detectors, "systems.${item.system}", ranker.sizes, merger.settings, speech.tagger.sizes, speech.speakers.sizes, speech.voiced]
    outs:
      - results/speech/unseen/${item.system}.csv: {cache: false}

  resolve_casts:
    matrix:
      system: ${trained_systems}
    cmd: >-
      papermill notebooks/lcr/resolve_casts.ipynb runs/resolve_casts-${key}.ipynb
      -r output . -r system ${item.system}
    deps: [
      build/casts/novels.jsonl,
      "build/linked/${item.system}",
      "results/metrics/${item.system}_encoding.json",
      "results/metrics/${item.system}_vectors.json",
      "build/${item.system}/detectors/none.safetensors",
      "build/${item.system}/rankers/0/none.safetensors",
      build/taught,
      "results/mergers/${item.system}/none.safetensors",
      results/speech/tagger.safetensors,
      results/speech/speakers/none.safetensors,
      results/names,
      # Generated:
      notebooks/lcr/resolve_casts.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/characters/dependence.py, lcr/characters/profiles.py,
      lcr/characters/questions.py, lcr/characters/resolved.py, lcr/characters/standing.py,
      lcr/clustering/bags.py, lcr/clustering/chain_pairs.py, lcr/clustering/clues.py,
      lcr/clustering/columns.py, lcr/clustering/confidence.py, lcr/clustering/constraints.py,
      lcr/clustering/evidence.py, lcr/clustering/greedy.py, lcr/clustering/majority.py,
      lcr/clustering/merger.py, lcr/clustering/merging.py, lcr/corpus/store.py, lcr/corrections/edits.py,
      lcr/corrections/file.py, lcr/corrections/places.py, lcr/corrections/revision.py, lcr/document.py,
      lcr/elephant/detector.py, lcr/encoding/cache.py, lcr/encoding/devices.py, lcr/encoding/encoder.py,
      lcr/encoding/pretrained.py, lcr/encoding/subwords.py, lcr/encoding/windows.py, lcr/errors.py,
      lcr/evaluation/casts.py, lcr/evaluation/matching.py, lcr/evaluation/metrics.py,
      lcr/experiment/assembly.py, lcr/experiment/mergers.py, lcr/experiment/names.py,
      lcr/experiment/novels.py, lcr/experiment/resolving.py, lcr/experiment/speech.py,
      lcr/experiment/splits.py, lcr/experiment/systems.py, lcr/experiment/tagger.py,
      lcr/experiment/teaching.py, lcr/experiment/vectors.py, lcr/experiment/weights.py,
      lcr/experiment/workspace.py, lcr/fast_cpu/bert.py, lcr/fast_cpu/encoder.py, lcr/fast_cpu/kernels.py,
      lcr/fast_cpu/workers.py, lcr/formats/files.py, lcr/language/identify.py, lcr/language/inserts.py,
      lcr/language/lexicon.py, lcr/language/naming.py, lcr/language/parties.py, lcr/language/speech.py,
      lcr/language/spelling.py, lcr/language/tokens.py, lcr/linking/features.py, lcr/linking/ranker.py,
      lcr/linking/scores.py, lcr/mentions/batches.py, lcr/mentions/designs.py, lcr/mentions/finding.py,
      lcr/mentions/missed.py, lcr/mentions/names.py, lcr/mentions/spans.py, lcr/mentions/tags.py,
      lcr/models/catalogue.py, lcr/models/model.py, lcr/models/names.py, lcr/models/speech.py,
      lcr/names/bearers.py, lcr/names/cast.py, lcr/names/identities.py, lcr/names/judge.py,
      lcr/names/pairs.py, lcr/names/parts.py, lcr/names/reading.py, lcr/names/spelling.py,
      lcr/names/strays.py, lcr/names/ties.py, lcr/nn/layers.py, lcr/quotes/clauses.py, lcr/quotes/cues.py,
      lcr/quotes/dialogue.py, lcr/quotes/features.py, lcr/quotes/marks.py, lcr/quotes/quote.py,
      lcr/quotes/tagger.py, lcr/quotes/turns.py, lcr/quotes/voices.py, lcr/resolvers/interface.py,
      lcr/resolvers/ours.py, lcr/resolvers/trained.py, lcr/speakers/attribution.py, lcr/speakers/network.py,
      lcr/speakers/quotes.py, lcr/speakers/scene.py]
    params: [threads, students, detectors, "systems.${item.system}", ranker.sizes, merger.settings, speech.tagger.sizes, speech.speakers.sizes]
    outs:
      - results/casts/${item.system}.csv: {cache: false}

  compare_arithmetics:
    cmd: papermill notebooks/lcr/compare_arithmetics.ipynb runs/compare_arithmetics.ipynb -r output .
    deps: [
      results/metrics/lcr_encoding.json,
      results/metrics/lcr_vectors.json,
      build/lcr/detectors/none.safetensors,
      build/lcr/rankers/0/none.safetensors,
      build/taught,
      results/mergers/lcr/none.safetensors,
      results/speech/tagger.safetensors,
      results/speech/speakers/none.safetensors,
      results/names,
      # Generated:
      notebooks/lcr/compare_arithmetics.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/characters/dependence.py, lcr/characters/profiles.py,
      lcr/characters/questions.py, lcr/characters/resolved.py, lcr/characters/standing.py,
      lcr/clustering/bags.py, lcr/clustering/chain_pairs.py, lcr/clustering/clues.py,
      lcr/clustering/columns.py, lcr/clustering/confidence.py, lcr/clustering/constraints.py,
      lcr/clustering/evidence.py, lcr/clustering/greedy.py, lcr/clustering/majority.py,
      lcr/clustering/merger.py, lcr/clustering/merging.py, lcr/corpus/store.py, lcr/document.py,
      lcr/elephant/detector.py, lcr/encoding/cache.py, lcr/encoding/devices.py, lcr/encoding/encoder.py,
      lcr/encoding/pretrained.py, lcr/encoding/subwords.py, lcr/encoding/windows.py, lcr/errors.py,
      lcr/experiment/assembly.py, lcr/experiment/books.py, lcr/experiment/mergers.py, lcr/experiment/names.py,
      lcr/experiment/resolving.py, lcr/experiment/speech.py, lcr/experiment/splits.py,
      lcr/experiment/systems.py, lcr/experiment/tagger.py, lcr/experiment/teaching.py,
      lcr/experiment/vectors.py, lcr/experiment/weights.py, lcr/experiment/workspace.py, lcr/fast_cpu/bert.py,
      lcr/fast_cpu/encoder.py, lcr/fast_cpu/kernels.py, lcr/fast_cpu/workers.py, lcr/formats/files.py,
      lcr/language/identify.py, lcr/language/inserts.py, lcr/language/lexicon.py, lcr/language/naming.py,
      lcr/language/parties.py, lcr/language/speech.py, lcr/language/spelling.py, lcr/language/tokens.py,
      lcr/linking/features.py, lcr/linking/ranker.py, lcr/linking/scores.py, lcr/mentions/batches.py,
      lcr/mentions/designs.py, lcr/mentions/finding.py, lcr/mentions/missed.py, lcr/mentions/names.py,
      lcr/mentions/spans.py, lcr/mentions/tags.py, lcr/models/catalogue.py, lcr/models/model.py,
      lcr/models/names.py, lcr/models/speech.py, lcr/names/bearers.py, lcr/names/cast.py,
      lcr/names/identities.py, lcr/names/judge.py, lcr/names/pairs.py, lcr/names/parts.py,
      lcr/names/reading.py, lcr/names/spelling.py, lcr/names/strays.py, lcr/names/ties.py, lcr/nn/layers.py,
      lcr/quotes/clauses.py, lcr/quotes/cues.py, lcr/quotes/dialogue.py, lcr/quotes/features.py,
      lcr/quotes/marks.py, lcr/quotes/quote.py, lcr/quotes/tagger.py, lcr/quotes/turns.py,
      lcr/quotes/voices.py, lcr/resolvers/interface.py, lcr/resolvers/ours.py, lcr/resolvers/trained.py,
      lcr/speakers/attribution.py, lcr/speakers/network.py, lcr/speakers/quotes.py, lcr/speakers/scene.py]
    params: [threads, students, detectors, "systems.lcr", ranker.sizes, merger.settings, speech.tagger.sizes, speech.speakers.sizes, casts.in_two_arithmetics]
    outs:
      - results/tables/cast_arithmetics.csv: {cache: false}

  score_attributes:
    cmd: papermill notebooks/lcr/score_attributes.ipynb runs/score_attributes.ipynb -r output .
    deps: [
      build/corpus.jsonl,
      results/predictions/lcr.predicted.jsonl,
      "${attributes.model_labels}",
      # Generated:
      notebooks/lcr/score_attributes.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/characters/resolved.py, lcr/corpus/store.py, lcr/document.py,
      lcr/errors.py, lcr/experiment/splits.py, lcr/experiment/workspace.py, lcr/language/lexicon.py,
      lcr/language/speech.py, lcr/language/spelling.py, lcr/language/tokens.py, lcr/language/verbs.py,
      lcr/portraits/parsing.py, lcr/portraits/roles.py, lcr/quotes/quote.py]
    params: [novels, attributes, paper.parser]
    outs:
      - results/tables/attributes_precision.csv: {cache: false}

  export_speech:
    cmd: papermill notebooks/lcr/export_speech.ipynb runs/export_speech.ipynb -r output .
    deps: [
      results/speech/tagger.safetensors,
      results/speech/speakers/none.safetensors,
      # Generated:
      notebooks/lcr/export_speech.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/clustering/bags.py, lcr/clustering/majority.py, lcr/corpus/store.py,
      lcr/document.py, lcr/errors.py, lcr/experiment/speech.py, lcr/experiment/splits.py,
      lcr/experiment/tagger.py, lcr/experiment/weights.py, lcr/experiment/workspace.py,
      lcr/language/inserts.py, lcr/language/lexicon.py, lcr/language/speech.py, lcr/language/spelling.py,
      lcr/language/tokens.py, lcr/linking/scores.py, lcr/models/speech.py, lcr/nn/layers.py,
      lcr/quotes/clauses.py, lcr/quotes/cues.py, lcr/quotes/dialogue.py, lcr/quotes/features.py,
      lcr/quotes/marks.py, lcr/quotes/tagger.py, lcr/quotes/turns.py, lcr/speakers/network.py,
      lcr/speakers/scene.py]
    params: [speech.tagger.sizes, speech.speakers.sizes]
    outs:
      - build/dialogue

  describe_corpus:
    cmd: papermill notebooks/data/corpus.ipynb runs/describe_corpus.ipynb -r output .
    deps: [
      build/corpus.jsonl,
      annotations/cited/elephant_table1.csv,
      annotations/cited/elephant_table3.csv,
      annotations/cited/elephant_table8.csv,
      annotations/cited/elephant_distances.csv,
      # Generated:
      notebooks/data/corpus.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/corpus/store.py, lcr/document.py, lcr/errors.py, lcr/experiment/cited.py,
      lcr/experiment/splits.py, lcr/experiment/workspace.py, lcr/language/lexicon.py, lcr/language/speech.py,
      lcr/language/spelling.py, lcr/language/tokens.py, lcr/report/plots.py]
    params: [novels]
    outs:
      - results/tables/elephant_table1.csv: {cache: false}
      - results/tables/elephant_table3.csv: {cache: false}
      - results/tables/elephant_table8.csv: {cache: false}
      - results/tables/elephant_distances.csv: {cache: false}
      - results/figures/elephant_figure2.svg: {cache: false}

  measure_mentions:
    cmd: papermill notebooks/elephant/mentions.ipynb runs/measure_mentions.ipynb -r output .
    deps: [
      build/corpus.jsonl,
      results/scores/paper_mentions,
      results/tables/lcr_detector.csv,
      annotations/cited/elephant_table2.csv,
      # Generated:
      notebooks/elephant/mentions.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/corpus/store.py, lcr/document.py,
      lcr/errors.py, lcr/evaluation/matching.py, lcr/evaluation/metrics.py, lcr/experiment/cited.py,
      lcr/experiment/splits.py, lcr/experiment/workspace.py, lcr/language/tokens.py]
    outs:
      - results/tables/elephant_table2.csv: {cache: false}

  measure_pairs:
    cmd: papermill notebooks/elephant/pairs.ipynb runs/measure_pairs.ipynb -r output .
    deps: [
      build/corpus.jsonl,
      results/scores/pairs,
      results/scores/paper_mentions,
      annotations/cited/elephant_table4.csv,
      annotations/cited/elephant_antecedents.csv,
      # Generated:
      notebooks/elephant/pairs.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/corpus/store.py, lcr/document.py, lcr/elephant/pairs.py, lcr/errors.py,
      lcr/evaluation/matching.py, lcr/evaluation/metrics.py, lcr/evaluation/samples.py,
      lcr/experiment/cited.py, lcr/experiment/leave_one_out.py, lcr/experiment/splits.py,
      lcr/experiment/workspace.py, lcr/language/lexicon.py, lcr/language/speech.py, lcr/language/spelling.py,
      lcr/language/tokens.py, lcr/report/plots.py]
    params: [clustering.threshold]
    outs:
      - results/tables/elephant_table4.csv: {cache: false}
      - results/tables/elephant_figure3.csv: {cache: false}
      - results/tables/elephant_antecedents.csv: {cache: false}
      - results/figures/elephant_figure3.svg: {cache: false}

  compare_strategies:
    cmd: papermill notebooks/elephant/clustering.ipynb runs/compare_strategies.ipynb -r output .
    deps: [
      build/corpus.jsonl,
      results/scores/pairs,
      results/scores/paper_mentions,
      annotations/cited/elephant_table5.csv,
      # Generated:
      notebooks/elephant/clustering.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/clustering/pairwise.py, lcr/corpus/store.py, lcr/document.py,
      lcr/elephant/names.py, lcr/elephant/pairs.py, lcr/errors.py, lcr/evaluation/matching.py,
      lcr/evaluation/metrics.py, lcr/evaluation/samples.py, lcr/experiment/cited.py,
      lcr/experiment/leave_one_out.py, lcr/experiment/splits.py, lcr/experiment/workspace.py,
      lcr/language/lexicon.py, lcr/language/speech.py, lcr/language/spelling.py, lcr/language/tokens.py]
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
    cmd: papermill notebooks/elephant/length.ipynb runs/measure_length.ipynb -r output .
    deps: [
      build/corpus.jsonl,
      results/scores/pairs,
      results/scores/paper_mentions,
      results/tables/elephant_edges.csv,
      annotations/cited/elephant_table6.csv,
      # Generated:
      notebooks/elephant/length.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/clustering/pairwise.py, lcr/corpus/store.py, lcr/document.py,
      lcr/elephant/names.py, lcr/elephant/pairs.py, lcr/errors.py, lcr/evaluation/matching.py,
      lcr/evaluation/metrics.py, lcr/evaluation/samples.py, lcr/experiment/cited.py,
      lcr/experiment/leave_one_out.py, lcr/experiment/splits.py, lcr/experiment/workspace.py,
      lcr/language/lexicon.py, lcr/language/speech.py, lcr/language/spelling.py, lcr/language/tokens.py,
      lcr/report/plots.py]
    params:
      - novels
      - paper_test_set
      - length
      - clustering.threshold
      - clustering.strategies.left_to_right
      - clustering.strategies.easy_first
    outs:
      - results/tables/elephant_figure1.csv: {cache: false}
      - results/tables/elephant_table6.csv: {cache: false}
      - results/figures/elephant_figure1.svg: {cache: false}

  measure_gender:
    cmd: papermill notebooks/elephant/gender.ipynb runs/measure_gender.ipynb -r output .
    deps: [
      build/corpus.jsonl,
      results/predictions/easy_first.gold.jsonl,
      "${gender.model_labels}",
      "${gender.first_names}",
      annotations/cited/elephant_table7.csv,
      # Generated:
      notebooks/elephant/gender.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/corpus/store.py, lcr/document.py, lcr/errors.py, lcr/experiment/cited.py,
      lcr/experiment/splits.py, lcr/experiment/workspace.py, lcr/language/lexicon.py, lcr/language/speech.py,
      lcr/language/spelling.py, lcr/language/tokens.py]
    params: [gender]
    outs:
      - results/tables/elephant_table7.csv: {cache: false}
      - results/tables/gender_model_labels.csv: {cache: false}

  check_claims:
    cmd: papermill notebooks/elephant/claims.ipynb runs/check_claims.ipynb -r output .
    deps: [
      results/tables/elephant_table1.csv,
      results/tables/elephant_table2.csv,
      results/tables/elephant_table3.csv,
      results/tables/elephant_table4.csv,
      results/tables/elephant_table5.csv,
      results/tables/elephant_table6.csv,
      results/tables/elephant_table7.csv,
      results/tables/elephant_distances.csv,
      results/tables/elephant_antecedents.csv,
      results/tables/elephant_figure1.csv,
      results/tables/elephant_figure3.csv,
      # Generated:
      notebooks/elephant/claims.ipynb, lcr/__init__.py, lcr/document.py, lcr/errors.py,
      lcr/experiment/cited.py, lcr/experiment/workspace.py]
    outs:
      - results/tables/elephant_claims.csv: {cache: false}

  measure_accuracy:
    cmd: papermill notebooks/lcr/accuracy.ipynb runs/measure_accuracy.ipynb -r output .
    deps: [
      build/corpus.jsonl,
      results/scores/lcr/mentions.jsonl,
      results/scores/lcr/ranker.gold.npz,
      results/scores/lcr/ranker.predicted.npz,
      results/predictions/lcr.gold.jsonl,
      results/predictions/lcr.predicted.jsonl,
      results/tables/lcr_calibration.csv,
      annotations/cited/accuracy.csv,
      # Generated:
      notebooks/lcr/accuracy.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/clustering/bags.py, lcr/clustering/columns.py,
      lcr/clustering/constraints.py, lcr/clustering/evidence.py, lcr/clustering/greedy.py,
      lcr/corpus/store.py, lcr/document.py, lcr/errors.py, lcr/evaluation/matching.py,
      lcr/evaluation/metrics.py, lcr/experiment/cited.py, lcr/experiment/detected.py,
      lcr/experiment/out_of_fold.py, lcr/experiment/splits.py, lcr/experiment/workspace.py,
      lcr/language/lexicon.py, lcr/language/speech.py, lcr/language/spelling.py, lcr/language/tokens.py,
      lcr/linking/scores.py]
    params: [novels]
    outs:
      - results/tables/accuracy.csv: {cache: false}
      - results/tables/accuracy_by_document.csv: {cache: false}

  compare_systems:
    cmd: papermill notebooks/lcr/systems.ipynb runs/compare_systems.ipynb -r output .
    deps: [
      build/corpus.jsonl,
      results/scores,
      results/resolved,
      results/tables/elephant_figure1.csv,
      # Generated:
      notebooks/lcr/systems.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/clustering/pairwise.py, lcr/corpus/store.py, lcr/document.py,
      lcr/elephant/names.py, lcr/elephant/pairs.py, lcr/errors.py, lcr/evaluation/matching.py,
      lcr/evaluation/metrics.py, lcr/evaluation/samples.py, lcr/experiment/cited.py,
      lcr/experiment/leave_one_out.py, lcr/experiment/splits.py, lcr/experiment/workspace.py,
      lcr/language/lexicon.py, lcr/language/speech.py, lcr/language/spelling.py, lcr/language/tokens.py,
      lcr/report/plots.py]
    params:
      - seed
      - novels
      - trained_systems
      - targets
      - clustering.threshold
      - clustering.resamples
      - clustering.strategies.easy_first
    outs:
      - results/tables/targets.csv: {cache: false}
      - results/tables/int8.csv: {cache: false}
      - results/tables/lcr_ablation.csv: {cache: false}
      - results/tables/lcr_figure1.csv: {cache: false}
      - results/figures/lcr_figure1.svg: {cache: false}

  measure_teaching:
    cmd: papermill notebooks/lcr/teaching.ipynb runs/measure_teaching.ipynb -r output .
    deps: [
      results/taught,
      results/ideas,
      # Generated:
      notebooks/lcr/teaching.ipynb, lcr/__init__.py, lcr/document.py, lcr/errors.py, lcr/experiment/cited.py,
      lcr/experiment/workspace.py]
    params: [seed, novels, students, ideas.system, clustering.resamples]
    outs:
      - results/tables/ideas.csv: {cache: false}
      - results/tables/teaching.csv: {cache: false}

  measure_errors:
    cmd: papermill notebooks/lcr/errors.ipynb runs/measure_errors.ipynb -r output .
    deps: [
      build/corpus.jsonl,
      results/scores/lcr/mentions.jsonl,
      results/scores/lcr/ranker.gold.npz,
      results/scores/lcr/ranker.predicted.npz,
      results/predictions/lcr.gold.jsonl,
      results/predictions/lcr.predicted.jsonl,
      results/tables/elephant_table7.csv,
      "${gender.model_labels}",
      # Generated:
      notebooks/lcr/errors.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/characters/profiles.py, lcr/clustering/bags.py, lcr/clustering/columns.py,
      lcr/clustering/evidence.py, lcr/clustering/majority.py, lcr/corpus/store.py, lcr/document.py,
      lcr/errors.py, lcr/experiment/cited.py, lcr/experiment/detected.py, lcr/experiment/out_of_fold.py,
      lcr/experiment/splits.py, lcr/experiment/workspace.py, lcr/language/lexicon.py, lcr/language/naming.py,
      lcr/language/parties.py, lcr/language/speech.py, lcr/language/spelling.py, lcr/language/tokens.py,
      lcr/linking/scores.py, lcr/names/reading.py, lcr/names/spelling.py]
    params: [novels]
    outs:
      - results/tables/lcr_errors.csv: {cache: false}
      - results/tables/lcr_table7.csv: {cache: false}
      - results/tables/lcr_female_share.csv: {cache: false}

  measure_tools:
    cmd: papermill notebooks/lcr/scholars.ipynb runs/measure_tools.ipynb -r output .
    deps: [
      build/corpus.jsonl,
      results/scores/lcr/mentions.jsonl,
      results/scores/lcr/ranker.gold.npz,
      results/scores/lcr/ranker.predicted.npz,
      results/mergers/lcr,
      results/names,
      results/speech/tagger.safetensors,
      results/speech/speakers,
      results/tables/attributes_precision.csv,
      # Generated:
      notebooks/lcr/scholars.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/characters/dependence.py, lcr/characters/network.py,
      lcr/characters/profiles.py, lcr/characters/questions.py, lcr/characters/resolved.py,
      lcr/characters/standing.py, lcr/clustering/bags.py, lcr/clustering/chain_pairs.py,
      lcr/clustering/clues.py, lcr/clustering/columns.py, lcr/clustering/confidence.py,
      lcr/clustering/constraints.py, lcr/clustering/evidence.py, lcr/clustering/greedy.py,
      lcr/clustering/majority.py, lcr/clustering/merger.py, lcr/clustering/merging.py, lcr/corpus/store.py,
      lcr/corrections/cast.py, lcr/corrections/claims.py, lcr/corrections/revision.py, lcr/document.py,
      lcr/elephant/detector.py, lcr/encoding/cache.py, lcr/encoding/devices.py, lcr/encoding/encoder.py,
      lcr/encoding/pretrained.py, lcr/encoding/subwords.py, lcr/encoding/windows.py, lcr/errors.py,
      lcr/evaluation/matching.py, lcr/evaluation/metrics.py, lcr/experiment/cited.py,
      lcr/experiment/detected.py, lcr/experiment/mergers.py, lcr/experiment/names.py,
      lcr/experiment/out_of_fold.py, lcr/experiment/speech.py, lcr/experiment/splits.py,
      lcr/experiment/tagger.py, lcr/experiment/weights.py, lcr/experiment/workspace.py,
      lcr/formats/cast_list.py, lcr/formats/files.py, lcr/formats/labels.py, lcr/formats/tables.py,
      lcr/language/identify.py, lcr/language/inserts.py, lcr/language/lexicon.py, lcr/language/naming.py,
      lcr/language/parties.py, lcr/language/speech.py, lcr/language/spelling.py, lcr/language/tokens.py,
      lcr/linking/features.py, lcr/linking/ranker.py, lcr/linking/scores.py, lcr/mentions/batches.py,
      lcr/mentions/designs.py, lcr/mentions/finding.py, lcr/mentions/missed.py, lcr/mentions/names.py,
      lcr/mentions/spans.py, lcr/mentions/tags.py, lcr/models/catalogue.py, lcr/models/model.py,
      lcr/models/names.py, lcr/models/speech.py, lcr/names/bearers.py, lcr/names/cast.py,
      lcr/names/identities.py, lcr/names/judge.py, lcr/names/pairs.py, lcr/names/parts.py,
      lcr/names/reading.py, lcr/names/spelling.py, lcr/names/strays.py, lcr/names/ties.py, lcr/nn/layers.py,
      lcr/quotes/clauses.py, lcr/quotes/cues.py, lcr/quotes/dialogue.py, lcr/quotes/features.py,
      lcr/quotes/marks.py, lcr/quotes/quote.py, lcr/quotes/tagger.py, lcr/quotes/turns.py,
      lcr/quotes/voices.py, lcr/resolvers/annotated.py, lcr/resolvers/interface.py, lcr/resolvers/ours.py,
      lcr/resolvers/trained.py, lcr/speakers/attribution.py, lcr/speakers/network.py, lcr/speakers/quotes.py,
      lcr/speakers/scene.py]
    params: [threads, novels, merger.settings, speech.tagger.sizes, speech.speakers.sizes]
    outs:
      - results/tables/network_agreement.csv: {cache: false}
      - results/tables/cast_gain.csv: {cache: false}

  measure_speakers:
    cmd: papermill notebooks/lcr/speakers.ipynb runs/measure_speakers.ipynb -r output .
    deps: [
      results/resolved,
      results/speech/aads.csv,
      results/speech/unseen,
      # Generated:
      notebooks/lcr/speakers.ipynb, lcr/__init__.py, lcr/document.py, lcr/errors.py, lcr/experiment/cited.py,
      lcr/experiment/workspace.py]
    params: [novels, trained_systems]
    outs:
      - results/tables/speech_spans.csv: {cache: false}
      - results/tables/speakers.csv: {cache: false}
      - results/tables/speakers_unseen.csv: {cache: false}
      - results/tables/speakers_conll.csv: {cache: false}

  measure_casts:
    cmd: papermill notebooks/lcr/casts.ipynb runs/measure_casts.ipynb -r output .
    deps: [
      results/casts,
      results/tables/cast_arithmetics.csv,
      # Generated:
      notebooks/lcr/casts.ipynb, lcr/__init__.py, lcr/document.py, lcr/errors.py, lcr/experiment/cited.py,
      lcr/experiment/workspace.py, lcr/report/plots.py]
    params: [trained_systems]
    outs:
      - results/tables/cast_score.csv: {cache: false}
      - results/tables/cast_answers.csv: {cache: false}
      - results/figures/cast_answers.svg: {cache: false}

  export:
    matrix:
      system: ${trained_systems}
    cmd: >-
      papermill notebooks/lcr/export.ipynb runs/export-${key}.ipynb
      -r output . -r system ${item.system}
    deps: [
      "results/metrics/${item.system}_encoding.json",
      results/metrics/corpus.json,
      "build/${item.system}/detectors/none.safetensors",
      "build/${item.system}/rankers/0/none.safetensors",
      build/taught,
      "results/mergers/${item.system}/none.safetensors",
      "build/${item.system}/calibrator.safetensors",
      "results/tables/${item.system}_detector.csv",
      results/tables/targets.csv,
      "${model_card}",
      # Generated:
      notebooks/lcr/export.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/clustering/bags.py, lcr/clustering/chain_pairs.py, lcr/clustering/clues.py,
      lcr/clustering/columns.py, lcr/clustering/confidence.py, lcr/clustering/constraints.py,
      lcr/clustering/evidence.py, lcr/clustering/greedy.py, lcr/clustering/merger.py,
      lcr/clustering/merging.py, lcr/corpus/store.py, lcr/document.py, lcr/elephant/detector.py,
      lcr/encoding/cache.py, lcr/encoding/devices.py, lcr/encoding/encoder.py, lcr/encoding/pretrained.py,
      lcr/encoding/subwords.py, lcr/encoding/windows.py, lcr/errors.py, lcr/experiment/assembly.py,
      lcr/experiment/mergers.py, lcr/experiment/splits.py, lcr/experiment/systems.py,
      lcr/experiment/teaching.py, lcr/experiment/vectors.py, lcr/experiment/weights.py,
      lcr/experiment/workspace.py, lcr/formats/files.py, lcr/formats/writing.py, lcr/language/lexicon.py,
      lcr/language/speech.py, lcr/language/spelling.py, lcr/language/tokens.py, lcr/linking/features.py,
      lcr/linking/ranker.py, lcr/linking/scores.py, lcr/mentions/batches.py, lcr/mentions/designs.py,
      lcr/mentions/spans.py, lcr/mentions/tags.py, lcr/models/catalogue.py, lcr/models/model.py,
      lcr/nn/layers.py]
    params:
      - systems.${item.system}
      - students
      - detectors
      - ranker.sizes
      - merger.settings
    outs:
      - build/${item.system}/model

  prepare_treebanks:
    cmd: papermill notebooks/mscaw/prepare_treebanks.ipynb runs/prepare_treebanks.ipynb -r output .
    deps: [
      "${mscaw.data.folder}",
      # Generated:
      notebooks/mscaw/prepare_treebanks.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/corpus/download.py, lcr/corpus/store.py, lcr/document.py, lcr/encoding/cache.py,
      lcr/encoding/devices.py, lcr/encoding/encoder.py, lcr/encoding/pretrained.py, lcr/encoding/subwords.py,
      lcr/encoding/windows.py, lcr/errors.py, lcr/experiment/weights.py, lcr/experiment/word_level.py,
      lcr/experiment/workspace.py, lcr/formats/files.py, lcr/language/lexicon.py, lcr/language/spelling.py,
      lcr/language/tokens.py, lcr/models/catalogue.py, lcr/mscaw/arithmetic.py, lcr/mscaw/corefud.py,
      lcr/mscaw/datasets.py, lcr/mscaw/encoder.py, lcr/mscaw/heads.py, lcr/mscaw/learning.py,
      lcr/mscaw/model.py, lcr/mscaw/scorer.py, lcr/mscaw/spans.py, lcr/mscaw/texts.py, lcr/mscaw/words.py,
      lcr/nn/fitting.py, lcr/nn/layers.py]
    params: [mscaw.data, mscaw.main.encoder]
    outs:
      - build/mscaw/treebanks.jsonl
      - results/tables/mscaw_data.csv: {cache: false}

  train_mscaw:
    cmd: >-
      papermill notebooks/mscaw/train_mscaw.ipynb runs/train_mscaw-main-full-0.ipynb
      -r output . -r recipe main -r trial full-0
    deps: [
      build/mscaw/treebanks.jsonl,
      # Generated:
      notebooks/mscaw/train_mscaw.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/corpus/store.py, lcr/document.py, lcr/encoding/cache.py, lcr/encoding/devices.py,
      lcr/encoding/encoder.py, lcr/encoding/pretrained.py, lcr/encoding/subwords.py, lcr/encoding/windows.py,
      lcr/errors.py, lcr/evaluation/matching.py, lcr/evaluation/metrics.py, lcr/evaluation/pooled.py,
      lcr/experiment/weights.py, lcr/experiment/word_level.py, lcr/experiment/workspace.py,
      lcr/formats/files.py, lcr/formats/writing.py, lcr/language/lexicon.py, lcr/language/spelling.py,
      lcr/language/tokens.py, lcr/models/catalogue.py, lcr/mscaw/arithmetic.py, lcr/mscaw/chains.py,
      lcr/mscaw/encoder.py, lcr/mscaw/learning.py, lcr/mscaw/model.py, lcr/mscaw/scorer.py,
      lcr/mscaw/scoring.py, lcr/mscaw/spans.py, lcr/mscaw/texts.py, lcr/nn/fitting.py, lcr/nn/layers.py]
    params: [seed, threads, mscaw.main]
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
      build/mscaw/treebanks.jsonl,
      # Generated:
      notebooks/mscaw/train_mscaw.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/corpus/store.py, lcr/document.py, lcr/encoding/cache.py, lcr/encoding/devices.py,
      lcr/encoding/encoder.py, lcr/encoding/pretrained.py, lcr/encoding/subwords.py, lcr/encoding/windows.py,
      lcr/errors.py, lcr/evaluation/matching.py, lcr/evaluation/metrics.py, lcr/evaluation/pooled.py,
      lcr/experiment/weights.py, lcr/experiment/word_level.py, lcr/experiment/workspace.py,
      lcr/formats/files.py, lcr/formats/writing.py, lcr/language/lexicon.py, lcr/language/spelling.py,
      lcr/language/tokens.py, lcr/models/catalogue.py, lcr/mscaw/arithmetic.py, lcr/mscaw/chains.py,
      lcr/mscaw/encoder.py, lcr/mscaw/learning.py, lcr/mscaw/model.py, lcr/mscaw/scorer.py,
      lcr/mscaw/scoring.py, lcr/mscaw/spans.py, lcr/mscaw/texts.py, lcr/nn/fitting.py, lcr/nn/layers.py]
    params: [seed, threads, mscaw.ablation]
    outs:
      - build/mscaw/ablation/${item.trial}
      - results/mscaw/treebanks/ablation-${item.trial}.csv: {cache: false}

  train_mscaw_on_novels:
    cmd: papermill notebooks/mscaw/train_mscaw_on_novels.ipynb runs/train_mscaw_on_novels.ipynb -r output .
    deps: [
      build/corpus.jsonl,
      build/syntax.npz,
      # Generated:
      notebooks/mscaw/train_mscaw_on_novels.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/corpus/store.py, lcr/document.py, lcr/elephant/syntax.py,
      lcr/encoding/cache.py, lcr/encoding/devices.py, lcr/encoding/encoder.py, lcr/encoding/pretrained.py,
      lcr/encoding/subwords.py, lcr/encoding/windows.py, lcr/errors.py, lcr/evaluation/matching.py,
      lcr/evaluation/metrics.py, lcr/experiment/splits.py, lcr/experiment/weights.py,
      lcr/experiment/word_level.py, lcr/experiment/workspace.py, lcr/formats/files.py, lcr/formats/writing.py,
      lcr/language/lexicon.py, lcr/language/speech.py, lcr/language/spelling.py, lcr/language/tokens.py,
      lcr/models/catalogue.py, lcr/mscaw/arithmetic.py, lcr/mscaw/chains.py, lcr/mscaw/encoder.py,
      lcr/mscaw/heads.py, lcr/mscaw/learning.py, lcr/mscaw/model.py, lcr/mscaw/scorer.py, lcr/mscaw/spans.py,
      lcr/mscaw/texts.py, lcr/nn/fitting.py, lcr/nn/layers.py]
    params: [seed, threads, targets, mscaw.novels]
    outs:
      - build/mscaw/novels
      - results/mscaw/novels.csv: {cache: false}
      - results/predictions/mscaw.predicted.jsonl: {cache: false}

  measure_mscaw:
    cmd: papermill notebooks/mscaw/mscaw.ipynb runs/measure_mscaw.ipynb -r output .
    deps: [
      results/mscaw/treebanks,
      results/tables/mscaw_data.csv,
      annotations/cited/mscaw_table1.csv,
      annotations/cited/mscaw_table2.csv,
      annotations/cited/mscaw_table3.csv,
      annotations/cited/mscaw_table4.csv,
      # Generated:
      notebooks/mscaw/mscaw.ipynb, lcr/__init__.py, lcr/document.py, lcr/errors.py, lcr/experiment/cited.py,
      lcr/experiment/workspace.py]
    params: [mscaw.trials, mscaw.lea_split, mscaw.rich_in_singletons]
    outs:
      - results/tables/mscaw_table1.csv: {cache: false}
      - results/tables/mscaw_table2.csv: {cache: false}
      - results/tables/mscaw_table2_spread.csv: {cache: false}
      - results/tables/mscaw_table3.csv: {cache: false}
      - results/tables/mscaw_table4.csv: {cache: false}

  compare_papers:
    cmd: papermill notebooks/mscaw/mscaw_novels.ipynb runs/compare_papers.ipynb -r output .
    deps: [
      build/corpus.jsonl,
      results/scores,
      results/mscaw/novels.csv,
      # Generated:
      notebooks/mscaw/mscaw_novels.ipynb, lcr/__init__.py, lcr/arrays.py, lcr/attributes/phrases.py,
      lcr/attributes/table.py, lcr/clustering/pairwise.py, lcr/corpus/store.py, lcr/document.py,
      lcr/elephant/names.py, lcr/elephant/pairs.py, lcr/errors.py, lcr/evaluation/matching.py,
      lcr/evaluation/metrics.py, lcr/evaluation/samples.py, lcr/experiment/cited.py,
      lcr/experiment/leave_one_out.py, lcr/experiment/splits.py, lcr/experiment/workspace.py,
      lcr/language/lexicon.py, lcr/language/speech.py, lcr/language/spelling.py, lcr/language/tokens.py]
    params: [novels, trained_systems, mscaw.novels.held_out, clustering.threshold, clustering.strategies.easy_first]
    outs:
      - results/tables/mscaw_novels.csv: {cache: false}

  export_mscaw:
    cmd: papermill notebooks/mscaw/export_mscaw.ipynb runs/export_mscaw.ipynb -r output .
    deps: [
      build/mscaw/main/full-0,
      results/mscaw/treebanks/main-full-0.csv,
      results/tables/mscaw_data.csv,
      annotations/multilingual_card.md,
      # Generated:
      notebooks/mscaw/export_mscaw.ipynb, lcr/__init__.py, lcr/document.py, lcr/errors.py,
      lcr/experiment/workspace.py, lcr/formats/files.py, lcr/formats/writing.py, lcr/models/catalogue.py]
    params: [mscaw.main]
    outs:
      - build/mscaw/model
