format: jb-book
root: claims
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
