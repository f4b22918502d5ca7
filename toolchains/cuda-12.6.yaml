format: 1
extends: layouts/conda-cuda
kind: cuda
version: 12.6.3
install: unpack
disk: 2500M
libraries: runtime-set
licences: [info/licenses/]
solve:
  conda_alone: [cuda-nvcc-tools=12.6, cuda-nvcc-dev_linux-64=12.6, cuda-crt-tools=12.6, cuda-crt-dev_linux-64=12.6,
                cuda-nvvm-tools=12.6, cuda-cuobjdump=12.6, cuda-nvdisasm=12.6, cuda-cccl_linux-64=12.6,
                cuda-cudart_linux-64=12.6, cuda-cudart-dev_linux-64=12.6, cuda-cudart-static_linux-64=12.6,
                cuda-driver-dev_linux-64=12.6, cuda-nvml-dev=12.6, cuda-profiler-api=12.6, cuda-nvrtc=12.6,
                cuda-nvrtc-dev=12.6, cuda-nvtx=12.4, cuda-nvtx-dev=12.4, libnvjitlink=12.6, libcublas=12.6.4.1,
                libcublas-dev=12.6.4.1, libcufft=11.3.0.4, libcufft-dev=11.3.0.4, libcurand=10.3.7.77,
                libcurand-dev=10.3.7.77, libcusolver=11.7.1.2, libcusolver-dev=11.7.1.2, libcusparse=12.5.4.2,
                libcusparse-dev=12.5.4.2]
