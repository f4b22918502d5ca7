# The last CUDA for Maxwell, Pascal and Volta. Its libraries need glibc 2.28.
format: 1
extends: layouts/conda-cuda
kind: cuda
version: 12.9.1
install: unpack
disk: 2500M
libraries: runtime-set
licences: [info/licenses/]
solve:
  glibc: 2.28
  conda_alone: [cuda-nvcc-tools=12.9, cuda-nvcc-dev_linux-64=12.9, cuda-crt-tools=12.9, cuda-crt-dev_linux-64=12.9,
                cuda-nvvm-tools=12.9, cuda-cuobjdump=12.9, cuda-nvdisasm=12.9, cuda-cccl_linux-64=12.9,
                cuda-cudart_linux-64=12.9, cuda-cudart-dev_linux-64=12.9, cuda-cudart-static_linux-64=12.9,
                cuda-driver-dev_linux-64=12.9, cuda-nvml-dev=12.9, cuda-profiler-api=12.9, cuda-nvrtc=12.9,
                cuda-nvrtc-dev=12.9, cuda-nvtx=12.9, cuda-nvtx-dev=12.9, libnvjitlink=12.9, libcublas=12.9.2.10,
                libcublas-dev=12.9.2.10, libcufft=11.4.1.4, libcufft-dev=11.4.1.4, libcurand=10.3.10.19,
                libcurand-dev=10.3.10.19, libcusolver=11.7.5.82, libcusolver-dev=11.7.5.82, libcusparse=12.5.10.65,
                libcusparse-dev=12.5.10.65]
