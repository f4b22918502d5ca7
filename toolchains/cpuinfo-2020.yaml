# Later Debian releases build it against a glibc newer than 2.17.
format: 1
kind: library
version: 2020.06.12
install: unpack
disk: 1M
libraries: bundled
take:
  usr/include/cpuinfo.h: include
  usr/lib/x86_64-linux-gnu/libcpuinfo.so*: lib
licences: [usr/share/doc/libcpuinfo0/copyright]
solve:
  suite: bullseye
  debian: [libcpuinfo0, libcpuinfo-dev]
