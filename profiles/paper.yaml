# Bourgois and Poibeau's models at their published values. It needs a GPU: see docs/pipeline.md.
threads: 8
paper:
  encoder: {name: almanach/camembert-large, layer: 24, window: 510, stride: 255, average_overlaps: true}
  detector:
    sizes: {projection: 2048, hidden: 256, levels: 2, dropout: 0.5}
    schedule: {epochs: 20, learning_rate: 0.00014, weight_decay: 0.00001, policy: plateau}
    batch: 16
    validation_share: 0.15
    leave_one_out: true
  pair_scorer:
    candidates: {pronoun: 30, other: 300}
    sizes: {hidden: 1900, layers: 3, dropout: 0.6, vector_dropout: 0, vector_scale: 1, pair_scale: 1}
    # The paper gives neither epochs nor a schedule for this model. These are its detector's.
    schedule: {epochs: 20, learning_rate: 0.0004, weight_decay: 0.00001, policy: plateau}
    batching: {pairs: 16000, runs: 16, near: 300, far_share: 1, validation_share: 0.15}
