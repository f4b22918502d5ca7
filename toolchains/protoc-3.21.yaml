# Only the compiler is used; it must match the protobuf source that the recipe compiles.
format: 1
kind: tools
version: 3.21.12
install: conda
disk: 80M
solve:
  conda: [libprotobuf=3.21.12]
