format: jb-book
root: elephant/claims
parts:
  - caption: The Elephant in the Coreference Room
    chapters:
      - file: data/corpus
      - file: elephant/mentions
      - file: elephant/pairs
      - file: elephant/clustering
      - file: elephant/length
      - file: elephant/gender
  - caption: Our system
    chapters:
      - file: lcr/accuracy
      - file: lcr/systems
      - file: lcr/teaching
      - file: lcr/speakers
      - file: lcr/casts
      - file: lcr/errors
      - file: lcr/scholars
  - caption: MSCAW-coref
    chapters:
      - file: mscaw/mscaw
      - file: mscaw/mscaw_novels
