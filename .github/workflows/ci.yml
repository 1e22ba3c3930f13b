name: CI
on: [push, pull_request]
permissions:
  contents: read
jobs:
  ci:
    runs-on: ubuntu-latest
    # Debian, because Ubuntu's chromium package is only a pointer to a snap.
    container: python:3.11-bookworm
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v7
      - run: bash .ci/run

  # The README's test command elsewhere. The job above has covered the browser.
  systems:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: windows-latest, python: "3.12" }
          - { os: macos-latest, python: "3.12" }
          - { os: ubuntu-latest, python: "3.x" } # The newest Python.
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: ${{ matrix.python }}
          check-latest: true
      - run: python run.py test -m "not browser"

  # The oldest Python, and the lowest version that the requirements files allow of each package.
  lowest:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: pip install uv
      - run: uv pip install --system --resolution lowest-direct -r pyproject.toml -r requirements-dev.txt
      - run: python -m pytest -n auto --dist loadfile -m "not browser"

  # The package alone allows older versions still, for the sake of hosted notebooks such as Colab.
  hosted:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
      - run: pip install uv
      - run: >
          uv pip install --system --resolution lowest-direct -r pyproject.toml .
          ipython==7.34.0 jupyter-client==7.4.9
      - run: jupyter execute notebooks/0*.ipynb
