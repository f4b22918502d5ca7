format: 1
kind: library
version: 3.5.1
install: unpack
disk: 5M
libraries: bundled
take:
  include/sleef.h: include
  lib/libsleef.so*: lib
licences: [info/licenses/]
solve:
  conda_alone: [sleef=3.5.1=h9b69904_2]
