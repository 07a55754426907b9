# Every stage in minutes, on six short stories. Its scores mean nothing.
corpus: {long_litbank_fr: false, own_texts: annotations/stories, folds: 3}
paper_test_set: [bal]
novels: [moulin, heritage]
held_out:
  detectors: ["0", "1", "2", test, none]
  rankers: ["0", "1", "2", "0-1", "0-2", "1-2", none]
  mergers: ["0", "1", "2", none]
encoder: {name: sentence-transformers/all-MiniLM-L6-v2, layer: 2, window: 126, stride: 100}
also_keep_layers: [6]
detector:
  sizes: {projection: 16, hidden: 12}
  schedule: {epochs: 10, learning_rate: 0.02}
  validation_share: 0.1
ranker:
  sizes: {mention: 16, pair: 12, product: 8, candidates: 8}
  schedule: {epochs: 30, learning_rate: 0.01}
merger:
  settings: {hidden: 8, members: 2}
  schedule: {epochs: 20, learning_rate: 0.01}
model_card: profiles/smoke_card.md
