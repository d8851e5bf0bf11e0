name: ml-report
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - beautifulsoup4
  - ipykernel
  - ipywidgets
  - jupyterlab
  - lark
  - matplotlib-base
  - nbconvert-core
  - nbval
  - numpy
  - pandas
  - pooch
  - pytest
  - regex
  - scipy
  - sympy
  - tqdm
  - pip
  - pip:
      - -e .
