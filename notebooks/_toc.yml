format: jb-book
root: elephant/chapters/claims
parts:
  - caption: The Elephant in the Coreference Room
    chapters:
      - file: data/chapters/corpus
      - file: elephant/chapters/mentions
      - file: elephant/chapters/pairs
      - file: elephant/chapters/clustering
      - file: elephant/chapters/length
      - file: elephant/chapters/gender
  - caption: Our system
    chapters:
      - file: french/chapters/accuracy
      - file: french/chapters/systems
      - file: french/chapters/speakers
      - file: french/chapters/casts
      - file: french/chapters/errors
      - file: french/chapters/scholars
  - caption: MSCAW-coref
    chapters:
      - file: mscaw/chapters/mscaw
      - file: french/chapters/two_papers
  - caption: The record
    chapters:
      - file: data/chapters/provenance
