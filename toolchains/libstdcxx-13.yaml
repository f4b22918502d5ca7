# Carried in the wheel for hosts whose own libstdc++ is older than the compiler's. The build does not link to it.
format: 1
kind: library
version: 13.2.0
install: unpack
disk: 20M
libraries: fallback
take:
  lib/libstdc++.so.6*: lib
licences: [share/licenses/]
solve:
  conda_alone: [libstdcxx-ng=13.2.0]
