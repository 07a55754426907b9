# Both papers' models at their published values. It needs a GPU: see docs/pipeline.md.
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
mscaw:
  # Liu et al. give no widths, dropout or length of training. Those are ours: about 20 passes over this data.
  main: &published
    encoder: {name: FacebookAI/xlm-roberta-large, layer: 0, window: 510, stride: 510, average_overlaps: false}
    tuning: {layers: 24, rank: 32, alpha: 16}
    sizes: {word: 0, product: 0, pair: 1024, span: 1024, candidates: 50, reach: 5000, dropout: 0.3, opening_reads_word: false}
    schedule: {steps: 6000, block: 5000, others_share: 1, learning_rate: 0.0003, lora_learning_rate: 0.000025, weight_decay: 0}
  ablation: *published
  novels: *published
  lea_split: validation
