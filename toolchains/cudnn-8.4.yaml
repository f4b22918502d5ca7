format: 1
kind: library
version: 8.4.1.50
install: unpack
disk: 1300M
libraries: runtime-set
# cuDNN 8.9 has no Kepler code.
archs: {min: 3.5, max: 8.6}
cuda: {min: 11.0, max: 11.8}
take:
  include/cudnn*: include
  lib/libcudnn*: lib
licences: [info/licenses/]
solve:
  conda_alone: [cudnn=8.4.1.50]
