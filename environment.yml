name: ml-report
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python>=3.11
  - ipykernel
  - ipywidgets
  - jupyterlab
  - matplotlib-base
  - nbconvert-core
  - nbval
  - numpy
  - pandas
  - pooch
  - pytest
  - scipy
  - sympy
  - tqdm
  - pip
  - pip:
      - -e .
