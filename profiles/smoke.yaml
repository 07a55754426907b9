# Every stage in minutes, on six short stories. Its scores mean nothing.
corpus: {long_litbank_fr: false, own_texts: annotations/stories, folds: 3}
paper_test_set: [bal]
novels: [moulin, heritage]
held_out:
  detectors: ["0", "1", "2", none]
  folds: ["0", "1", "2"]
  rankers: ["0", "1", "2", "0-1", "0-2", "1-2", none]
  mergers: ["0", "1", "2", none]
  paper_detectors: [merge-0, merge-1, merge-2, litbank-0, litbank-1, litbank-2, litbank-test]
  pair_scorers: ["0", "1", "2"]
other_runs: [1]
trained_systems: [lcr]
systems:
  lcr:
    encoder: {name: sentence-transformers/all-MiniLM-L6-v2, layer: 2, window: 126, stride: 100}
    also_keep_layers: [6]
detectors:
  spans:
    sizes: {projection: 16, hidden: 12, span: 16}
    schedule: {epochs: 15, learning_rate: 0.02, weight_decay: 0.1}
    validation_share: 0.1
ranker:
  sizes: {mention: 16, pair: 12, product: 8, candidates: 8}
  schedule: {epochs: 30, learning_rate: 0.01}
merger:
  settings: {hidden: 8, members: 2}
  schedule: {epochs: 20, learning_rate: 0.01}
ablations:
  plain: {clues: [], rivals: false}
speech:
  data: {folder: profiles/smoke/speech, test_novels: [gare], unused_novels: []}
  unlabelled: {system: lcr}
  tagger:
    sizes: {embedding: 4, hidden: 8}
    schedule: {epochs: 15, learning_rate: 0.03}
    stretch: 8
  speakers:
    sizes: {hidden: 8, rounds: 1, members: 1}
    schedule: {epochs: 10, learning_rate: 0.02}
  voiced: {folder: profiles/smoke/speech, books: [{file: bac.xml, characters: 1000}]}
casts:
  folder: profiles/smoke/casts
  in_two_arithmetics: profiles/smoke/speech/novels/gare.xml
collection: {author: a, model: build/lcr/model}
names: {least_births: 20}
targets: [[gold, 0, merge], [predicted, 60, LitBank-fr], [predicted, 0, merge]]
paper:
  # A second architecture, with the paper's averaged windows and its schedule.
  encoder: {name: distilbert/distilbert-base-uncased, layer: 1, window: 126, stride: 63, average_overlaps: true}
  parser: "blank:fr"
  detector:
    sizes: {projection: 16, hidden: 12}
    schedule: {epochs: 4, learning_rate: 0.01, policy: plateau}
    validation_share: 0.15
    leave_one_out: true
  pair_scorer:
    sizes: {hidden: 16}
    schedule: {epochs: 10}
    batching: {pairs: 200, runs: 2, validation_share: 0.15}
clustering:
  strategies:
    left_to_right: {function: "lcr.clustering.pairwise:left_to_right"}
    easy_first: {function: "lcr.clustering.pairwise:easy_first"}
    strict: {function: "lcr.clustering.pairwise:easy_first", least_mentions: 2}
length:
  lengths: [50, 100]
  benchmarks: [[test set, 100], [LitBank-fr, 60], [merge, 120]]
edges: {documents: [bal, moulin], lengths: [60]}
gender: {model_labels: profiles/smoke/genders.tsv, first_names: profiles/smoke/first_names.tsv}
model_card: profiles/smoke/card.md
mscaw:
  data: {folder: profiles/smoke/treebanks}
  main:
    encoder: &small {name: sentence-transformers/all-MiniLM-L6-v2, layer: 2, window: 126, stride: 100}
    tuning: {layers: 1, rank: 2}
    sizes: &tiny {word: 32, product: 8, pair: 16, span: 16, candidates: 12, reach: 100, dropout: 0.1}
    schedule: &short {steps: 200, block: 100, learning_rate: 0.01}
  ablation: {encoder: *small, sizes: *tiny, schedule: *short}
  trials: [full-0, naive-0, scores_only-0, apart-0, plain_heads-0, without_es-1]
  novels: {encoder: *small, sizes: *tiny, schedule: *short}
  rich_in_singletons: [en_tales]
