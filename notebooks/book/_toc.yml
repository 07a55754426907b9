format: jb-book
root: claims
parts:
  - caption: The Elephant in the Coreference Room
    chapters:
      - file: corpus
      - file: mentions
      - file: pairs
      - file: clustering
      - file: length
      - file: gender
      - file: accuracy
      - file: systems
      - file: errors
      - file: scholars
  - caption: MSCAW-coref
    chapters:
      - file: mscaw
      - file: mscaw_novels
