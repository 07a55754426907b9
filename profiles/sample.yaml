# For `make restamp`, which cuts the corpus to the shortest story of each fold. The encoders, the parser, the
# networks' sizes and the ablations are the real ones. Its scores mean nothing.
paper_test_set: [1882-1883_Maupassant-Guy-de_Mademoiselle-Fifi-Nouveaux-contes-Fou]
ranker:
  schedule: {epochs: 4}
speech:
  data: {folder: profiles/smoke/speech, test_novels: [gare], unused_novels: []}
  tagger: {stretch: 8}
  voiced:
    - {file: profiles/smoke/speech/bac.xml, characters: 1000, sha256: b69a802fe96d07fd9fe0f4c851d90f51df3598b0b465f40778608895a4ca8fbd}
casts:
  folder: profiles/smoke/casts
  in_two_arithmetics: {file: profiles/smoke/speech/novels/gare.xml, sha256: 980f4a0d7386258c4d536a424de3d467da21f91cebf96c0d2665e885c6416655}
paper:
  pair_scorer:
    schedule: {epochs: 4}
edges:
  documents: [1882-1883_Maupassant-Guy-de_Mademoiselle-Fifi-Nouveaux-contes-Le-lit]
  lengths: [500]
mscaw:
  data: {folder: profiles/smoke/treebanks}
  main:
    schedule: &short {steps: 20}
  ablation:
    schedule: *short
  trials: [full-1, naive-0, scores_only-0, apart-0, plain_heads-0, without_es-0]
  novels:
    schedule: *short
