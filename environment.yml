# The research environment, which `make reproduce` creates in .conda. It has spaCy's French model, which PyPI lacks.
name: lcr
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.11
  - pytorch-cpu>=2.11
  - spacy>=3.8,<3.9
  - spacy-model-fr_core_news_md>=3.8,<3.9
  - pip
  - pip:
      - -e .[book]
