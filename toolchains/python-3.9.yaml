format: 1
kind: python
version: 3.9
install: conda
disk: 400M
programs:
  python: bin/python
solve:
  # A wheel works with the NumPy that it was built against and with later 1.x releases, so build against an old one.
  conda: [python=3.9, numpy=1.21, pyyaml, typing_extensions, setuptools<66, wheel<0.46]
