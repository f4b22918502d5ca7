format: 1
kind: library
version: 2.14.3.1
install: unpack
disk: 300M
libraries: runtime-set
archs: {min: 3.5, max: 8.6}
cuda: {min: 11.2, max: 11.8}
take:
  include/nccl*: include
  lib/libnccl*: lib
licences: [info/licenses/]
solve:
  conda_alone: [nccl=2.14.3.1=h0800d71_0]
