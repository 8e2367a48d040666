name: eventlib
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - numpy
  - scipy
  - pandas
  - matplotlib-base
  - nltk
  - scikit-learn
  - joblib
  - spacy
  - spacy-model-en_core_web_sm
  - jupyterlab
  - ipykernel
  - papermill
  - nbconvert
  - openpyxl
  - jinja2
  - tqdm
  - platformdirs
  - distributed
  - pytest
  - ruff
  - mypy
  - pip
