format: 1
extends: layouts/debian-cuda
kind: cuda
version: 11.2.2
install: unpack
disk: 1500M
libraries: runtime-set
licences: [usr/share/doc/nvidia-cuda-toolkit/copyright]
solve:
  suite: bullseye
  debian: [nvidia-cuda-toolkit, nvidia-cuda-dev, libcudart11.0, libnvrtc11.2, libnvtoolsext1, libnvvm4, libcublas11,
           libcublaslt11, libcufft10, libcurand10, libcusolver11, libcusparse11, libnvidia-ml-dev, libthrust-dev,
           libcub-dev]
