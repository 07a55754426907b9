# The `cpu` profile. A file in profiles/ overrides some of these values.
seed: 0
# A folder of lcr/language.
language: fr
# The folders of lcr/models that an exported model names beside its own weights.
parts: {dialogue: dialogue, judge: identities}
# Each is added to `seed` for another run.
other_runs: [1, 2]
# For everything but the encoder. These networks are too small to gain much from a second.
threads: 1

corpus:
  long_litbank_fr: true
  # A folder of more annotated texts, in any format that lcr reads.
  own_texts: annotations/own_texts
  folds: 4

paper_test_set:
  - 1926_Audoux-Marguerite_De-la-ville-au-moulin
  - 1904-1912_Rolland-Romain_Jean-Christophe(1)
  - 1882-1883_Maupassant-Guy-de_Mademoiselle-Fifi-Nouveaux-contes-Mademoiselle-Fifi
  - 1882-1883_Maupassant-Guy-de_Mademoiselle-Fifi-Madame-Baptiste
  - 1882-1883_Maupassant-Guy-de_Mademoiselle-Fifi-La-rouille
novels:
  - 1731_Prévost-Antoine-François_Manon-Lescaut_PER-ONLY
  - 1832_Sand-George_Indiana_PER-ONLY
  - 1923_Delly_Dans-les-ruines

# One model is trained for each entry, without the folds that it names. `none` is the one that ships.
held_out:
  detectors: ["0", "1", "2", "3", none]
  rankers: ["0", "1", "2", "3", "0-1", "0-2", "0-3", "1-2", "1-3", "2-3", none]
  # The rankers of these are trained again for each of `other_runs`.
  folds: ["0", "1", "2", "3"]
  mergers: ["0", "1", "2", "3", none]
  paper_detectors: [merge-0, merge-1, merge-2, merge-3, litbank-0, litbank-1, litbank-2, litbank-3, litbank-test]
  pair_scorers: ["0", "1", "2", "3"]

# Our systems share every setting but the encoder. `model` is the name that each ships under.
trained_systems: [lcr, lcr_fast]
systems:
  lcr:
    model: accurate
    detector: spans
    encoder: {name: FacebookAI/xlm-roberta-large, layer: 18, window: 510, stride: 448, average_overlaps: false}
    also_keep_layers: [24]
  lcr_fast:
    model: fast
    detector: spans
    encoder: {name: FacebookAI/xlm-roberta-base, layer: 9, window: 510, stride: 448, average_overlaps: false}
    also_keep_layers: []

detectors:
  spans:
    sizes: {projection: 256, hidden: 128, span: 64, longest: 16, dropout: 0.2}
    schedule: {epochs: 7, learning_rate: 0.002, weight_decay: 0.4}
    batch: 32
    validation_share: 0.05

ranker:
  sizes: {mention: 384, pair: 192, product: 96, candidates: 24, pronoun_reach: 60, reach: 300, dropout: 0.35}
  schedule: {epochs: 12, learning_rate: 0.001, weight_decay: 0.05}
  batch: 384

merger:
  settings:
    hidden: 64
    members: 5
    sure: 0.97
    floor: 0.3
    clues: [names, speech, relations, presence, peaks]
    rivals: true
  schedule: {epochs: 3, learning_rate: 0.003, weight_decay: 0.05}

# Each is a merger of `lcr` with these settings changed.
ablations:
  without_names: {clues: [speech, relations, presence, peaks]}
  without_speech: {clues: [names, relations, presence, peaks]}
  without_relations: {clues: [names, speech, presence, peaks]}
  without_presence: {clues: [names, speech, relations, peaks]}
  without_peaks: {clues: [names, speech, relations, presence]}
  without_rivals: {rivals: false}
  without_all_six: {clues: [], rivals: false}
  larger_fragments: {sure: 0.9}

# Turns and their speakers. They need no encoder, so one of each serves every model.
speech:
  data:
    folder: data
    # Nothing learns from these novels. Their tags are hidden, to test on.
    test_novels: [FRA01203_Feval, FRA01401_Fleuriot, FRA02301_Greville]
    # By the author of one of them.
    unused_novels: [FRA02302_Greville]
  # The openings of the novels whose hidden tags the network of speakers learns from, and who links them.
  unlabelled: {system: lcr_fast, novels: 10, characters: 300000}
  tagger:
    sizes: {embedding: 24, hidden: 64, dropout: 0.3}
    schedule: {epochs: 5, learning_rate: 0.005, weight_decay: 0.1}
    stretch: 64
    batch: 16
    characters_of_a_novel: 240000
  speakers:
    sizes: {hidden: 48, rounds: 3, members: 2, dropout: 0.15}
    schedule: {epochs: 8, learning_rate: 0.005, weight_decay: 0.1}
    stretch: 64
    # The mean share of turns whose tag, `je` or `vous` a step hides.
    hidden_share: 0.45
  # A play and a novel in letters, in TEI, and how many of their characters are read.
  voiced:
    folder: data/books
    books: [{file: moliere-avare.xml, characters: 130000}, {file: Laclos_Liaisons.xml, characters: 200000}]

# Whole novels whose names have gold owners.
casts:
  folder: data/casts
  errata: annotations/cast_errata.tsv
  in_two_arithmetics: data/books/FRA04002_Verne.xml

# The corpus's stories that are put in one file, and the model that reads them.
collection: {author: Maupassant, model: lcr/models/accurate}

# The judge of names reads no vectors, so one serves every model.
names:
  # How often each text is read again with made-up names, and what all those readings weigh beside the real one.
  readings: 2
  made_up_weight: 0.5
  # How often all the examples are drawn.
  draws: 4
  penalty: 2.0
  least_aliased: 3.0
  least_outbid: 2.0
  # Of a first name, in France since 1900.
  least_births: 1000

# Where our systems meet the paper's: mentions, tokens in a sample (0 for whole documents), corpus.
targets: [[gold, 0, merge], [predicted, 2105, LitBank-fr], [predicted, 37000, merge], [predicted, 0, merge]]

# The models of Bourgois and Poibeau. They have their own encoder, so tuning ours retrains none of them.
paper:
  encoder: {name: FacebookAI/xlm-roberta-large, layer: 24, window: 510, stride: 448, average_overlaps: false}
  parser: fr_core_news_md
  detector:
    sizes: {projection: 128, hidden: 64, levels: 2, dropout: 0.2}
    schedule: {epochs: 2, learning_rate: 0.004, weight_decay: 0.01, policy: one_cycle}
    batch: 32
    validation_share: 0.05
    leave_one_out: false
  pair_scorer:
    candidates: {pronoun: 30, other: 300}
    sizes: {hidden: 128, layers: 3, dropout: 0, vector_dropout: 0.3, vector_scale: 0.1, pair_scale: 4}
    schedule: {epochs: 16, learning_rate: 0.004, weight_decay: 0.3, policy: one_cycle}
    batching: {pairs: 24000, runs: 1, near: 12, far_share: 0.1, validation_share: 0}

# The word-level model of Liu et al.
mscaw:
  # `folder` may be a full CorefUD release. `test_share` is for a dataset that comes as one file.
  data: {folder: data/multilingual, test_share: 0.33, validation_share: 0.1}
  # `encoder.layer` is cached, and `tuning.layers` more are tuned above it.
  main:
    encoder: &cached {name: FacebookAI/xlm-roberta-large, layer: 18, window: 510, stride: 448, average_overlaps: false}
    tuning: {layers: 2, rank: 32, alpha: 16}
    sizes: &narrow {word: 256, product: 96, pair: 96, span: 128, candidates: 50, reach: 2000, dropout: 0.3, opening_reads_word: true}
    schedule: {steps: 1200, block: 1200, others_share: 0.35, learning_rate: 0.0015, lora_learning_rate: 0.0005, weight_decay: 0.05}
  ablation:
    encoder: *cached
    tuning: &frozen {layers: 0, rank: 32, alpha: 16}
    sizes: *narrow
    schedule: {steps: 800, block: 1200, others_share: 0.35, learning_rate: 0.0015, lora_learning_rate: 0, weight_decay: 0.05}
  # An arm of the ablations, and a number to add to `seed`.
  trials:
    [full-0, full-1, naive-0, scores_only-0, apart-0, apart-1, plain_heads-0, plain_heads-1,
     without_en-0, without_es-0, without_fr-0, without_no-0, without_ru-0,
     without_en-1, without_es-1, without_fr-1, without_no-1, without_ru-1]
  novels:
    held_out: "0"
    encoder: {name: FacebookAI/xlm-roberta-base, layer: 9, window: 510, stride: 448, average_overlaps: false}
    tuning: *frozen
    sizes: *narrow
    schedule: {steps: 1500, block: 1200, others_share: 0.2, learning_rate: 0.0015, lora_learning_rate: 0, weight_decay: 0.05}
  # The split of Tables 2 and 4, and datasets whose mean gets its own rows in Tables 1 and 3.
  lea_split: test
  rich_in_singletons: [en_gum, no_narc]

# From here on, a change retrains nothing.
clustering:
  threshold: 0.5
  # Each gets a row in Table 5. Other keys beside `function` are its arguments.
  strategies:
    left_to_right: {function: "lcr.clustering.pairwise:left_to_right"}
    easy_first: {function: "lcr.clustering.pairwise:easy_first"}
  # Candidates for a pronoun, and for any other mention.
  windows: [[5, 30], [10, 100], [30, 100], [30, 300]]
  resamples: 10000

length:
  lengths: [500, 1000, 2000, 5000, 10000, 20000, 50000]
  benchmarks: [[test set, 2000], [LitBank-fr, 2105], [merge, 3578], [merge, 37000]]
edges:
  documents: [1881_Flaubert-Gustave_Bouvard-et-Pécuchet, 1926_Audoux-Marguerite_De-la-ville-au-moulin]
  lengths: [500, 2000]

gender:
  model_labels: annotations/chain_genders.tsv
  first_names: data/french/insee-first-names.tsv
  least_births: 20
  least_share: 0.98

# The rows of attributes.tsv that are judged, from this many characters of each novel.
attributes: {model_labels: annotations/attribute_labels.tsv, characters: 120000, sample: 200}

model_card: annotations/model_card.md
