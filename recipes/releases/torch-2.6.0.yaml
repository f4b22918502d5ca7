# PyTorch 2.6.0. The two files beside it add what differs between CUDA 11 and CUDA 12.
format: 1
abstract: true
extends: releases/torch-patched
version: 2.6.0

supports:
  gcc: {min: 9.4, max: 13}
  python: {min: 3.9, max: 3.13}
toolchain:
  gcc: 11.4
  python: 3.12

python_modules:
  numpy: {}
  pyyaml: {}
  typing_extensions: {min: 4.10}
  setuptools: {max: 79}
  wheel: {min: 0.34, max: 0.45}

cost:
  cpu_hours: 5.5
  disk: 8G
  memory_per_job: 4G

tuning:
  batches: releases/torch-2.6.0.batches.yaml
  device_batches: releases/torch-2.6.0.device.batches.yaml
  cpu_hours: 3.4
  cold_flags: [-O1]
  # What neither `import torch` nor an eager operator spends its time in.
  cold:
    - build/aten/src/ATen/RegisterFunctionalization
    - build/third_party/onnx/
    - third_party/onnx/
    - third_party/protobuf/
    - aten/src/ATen/functorch/
    - torch/csrc/autograd/generated/TraceType
    - torch/csrc/distributed/autograd/
    - torch/csrc/distributed/rpc/
    - torch/csrc/export/
    - torch/csrc/inductor/
    - torch/csrc/jit/backends/
    - torch/csrc/jit/codegen/
    - torch/csrc/jit/mobile/
    - torch/csrc/jit/passes/
    - torch/csrc/jit/python/
    - torch/csrc/jit/runtime/static/
    - torch/csrc/jit/serialization/
    - torch/csrc/jit/tensorexpr/
    - torch/csrc/lazy/
    - torch/csrc/onnx/

patches:
  - pytorch/2.6.0/no-avx512-kernels.patch
  - pytorch/2.6.0/no-builder-paths.patch
  - pytorch/2.6.0/preload-runtime-set.patch
  - pytorch/2.6.0/distributed-without-tensorpipe.patch
  - pytorch/2.6.0/shm-manager-without-torch.patch
  - pytorch/2.6.0/old-drivers.patch
  - pytorch/2.6.0/out-of-memory-raises.patch
  - pytorch/1.13.1/bfloat16-through-float.patch
  - pytorch/2.6.0/kepler.patch
  - pytorch/2.6.0/no-hopper-kernels.patch
  # Wrong numbers without an error.
  - pytorch/2.6.0/avg-pool-gradient.patch
  - pytorch/2.6.0/batch-norm-gradient.patch
  - pytorch/2.6.0/encoder-layer-masks.patch
  - pytorch/2.6.0/softmax-short-rows.patch
  - pytorch/1.13.1/gradient-barriers.patch

# These CUTLASS kernels run on 8.0 and later only. Their operators raise the error that they raise with CUDA 11.7.
replacements:
  - {file: aten/src/ATen/native/cuda/MixedDtypesLinear.cu, count: 4, with: 1,
     find: &too_old '(defined(CUDA_VERSION) && CUDA_VERSION < 11080)'}
  - {file: aten/src/ATen/native/sparse/cuda/SparseSemiStructuredApplyDense.cu, count: 3, with: 1, find: *too_old}
  - {file: aten/src/ATen/native/sparse/cuda/SparseSemiStructuredLinear.cu, count: 4, with: 1, find: *too_old}
  - {file: aten/src/ATen/native/sparse/cuda/SparseSemiStructuredOps.cu, count: 6, with: 1, find: *too_old}
  - {file: aten/src/ATen/native/sparse/cuda/SparseSemiStructuredTile.cu, count: 3, with: 1, find: *too_old}
  - {file: aten/src/ATen/native/sparse/cuda/SparseSemiSturcturedApply.cu, count: 3, with: 1, find: *too_old}
  # Kineto looks in this folder for CUPTI alone.
  - file: cmake/Dependencies.cmake
    find: set(CUDA_SOURCE_DIR "${CUDA_TOOLKIT_ROOT_DIR}" CACHE STRING "")
    with: set(CUDA_SOURCE_DIR "$ENV{CUPTI_ROOT}" CACHE STRING "")
    count: 1

environment:
  CUDNN_ROOT: ${cudnn}
  CUPTI_ROOT: ${cupti}
  NCCL_ROOT: ${nccl}
  USE_CUPTI_SO: 1
  USE_SYSTEM_NCCL: 1
  USE_XPU: 0

features:
  kineto: {enabled: true, confirm: '(?s)Found CUPTI.*Configured Kineto\n'}
  flash_attention: {note: It needs compute capability 8.0.}
  sparse_solvers: {enabled: false, variables: [USE_CUSPARSELT, USE_CUDSS]}
  cufile: {enabled: false, variables: USE_CUFILE}
  caffe2: null

canaries:
  # What we patch.
  - aten/src/ATen/cuda/CUDABlas.cpp
  - aten/src/ATen/native/cuda/Blas.cpp
  - c10/cuda/CUDACachingAllocator.cpp
  - c10/cuda/driver_api.cpp
  - torch/csrc/distributed/c10d/CudaDMAConnectivity.cpp
  - torch/csrc/distributed/c10d/TCPStore.cpp
  - torch/lib/libshm/manager.cpp
  # CUTLASS.
  - aten/src/ATen/native/cuda/MixedDtypesLinear.cu
  - aten/src/ATen/native/cuda/RowwiseScaledMM.cu
  - aten/src/ATen/native/nested/cuda/NestedTensorMatmul.cu
  - aten/src/ATen/native/sparse/cuda/SparseSemiStructuredOps.cu
  # Written for newer cards, or for a newer cuDNN or NCCL.
  - aten/src/ATen/native/cudnn/Conv_v8.cpp
  - aten/src/ATen/native/cudnn/MHA.cpp
  - torch/csrc/distributed/c10d/CUDASymmetricMemoryOps.cu
  - torch/csrc/distributed/c10d/ProcessGroupNCCL.cpp
  - torch/csrc/cuda/nccl.cpp
  - aten/src/ATen/native/mkl/SpectralOps.cpp
  - torch/csrc/utils/tensor_numpy.cpp
  # These change with Kineto, and the batches were planned without it.
  - torch/csrc/autograd/init.cpp
  - torch/csrc/autograd/profiler_kineto.cpp
  - torch/csrc/profiler/collection.cpp
  - torch/csrc/profiler/kineto_client_interface.cpp
  - torch/csrc/profiler/kineto_shim.cpp
  - torch/csrc/profiler/util.cpp
  # It reads the interpreter's private headers.
  - torch/csrc/dynamo/cpython_defs.c

install:
  # All but NumPy are setup.py's own. They stand here so that `fetch` gets them for a node that publishes offline.
  requires: [numpy, filelock, typing_extensions>=4.10, setuptools, sympy==1.13.1, networkx, jinja2, fsspec]
  # The newest that are known to train with 2.6.0. They are limits, since an older Python needs earlier releases.
  companions: [transformers<=5.27.1, accelerate<=1.16.0]

add_ons:
  torchvision: add-ons/torchvision-0.21.0
packages:
  torchaudio: packages/torchaudio-2.6.0
  torch-scatter: packages/torch-scatter-2.1.2
  torch-sparse: packages/torch-sparse-0.6.18
  torch-cluster: packages/torch-cluster-1.6.3

default_route: packaged
routes:
  # Debian's copy of the release, with the submodules' content taken from other packages.
  packaged:
    uses:
      protoc: protoc-3.21
      sleef: sleef-3.5
      cpuinfo: cpuinfo-2020
    environment:
      BUILD_CUSTOM_PROTOBUF: 0
      USE_SYSTEM_CPUINFO: 1
      USE_SYSTEM_FP16: 1
      USE_SYSTEM_SLEEF: 1
      CPATH: ${sleef}/include:${cpuinfo}/include
      CMAKE_LIBRARY_PATH: ${sleef}/lib;${cpuinfo}/lib
    features:
      gloo: {needs: third_party/gloo}
      rpc: {needs: third_party/tensorpipe}
      mkldnn: {needs: third_party/ideep}
      quantized_cpu: {needs: third_party/fbgemm}
      mobile_cpu: {needs: [third_party/NNPACK, third_party/XNNPACK]}
      kineto: {needs: third_party/kineto/libkineto}
      itt: {needs: third_party/ittapi}
    wheel_files:
      torch/include/sleef.h: ${sleef}/include/sleef.h
    patches:
      - pytorch/2.6.0/packaged-without-submodules.patch
      - pytorch/2.6.0/packaged-cpuinfo.patch
      - pytorch/2.6.0/numpy-2-headers.patch
      - pytorch/1.13.1/packaged-onnx.patch
    canaries:
      - aten/src/ATen/cpu/Utils.cpp
      - third_party/onnx/onnx/checker.cc
      - torch/csrc/distributed/c10d/control_plane/WorkerServer.cpp
      - torch/csrc/jit/serialization/export.cpp
      - torch/csrc/jit/serialization/flatbuffer_serializer.cpp
      - third_party/kineto/libkineto/src/CuptiActivityProfiler.cpp
    replacements:
      # Debian's Kineto asks for an installed fmt, and PyTorch has already defined its target.
      - file: cmake/Dependencies.cmake
        find: add_subdirectory("${KINETO_SOURCE_DIR}")
        with: |-
          set(FMT_SOURCE_DIR ${PROJECT_SOURCE_DIR}/third_party/fmt)
              set(fmt_DIR ${CMAKE_BINARY_DIR}/fmt)
              file(CONFIGURE OUTPUT ${fmt_DIR}/fmt-config.cmake CONTENT "")
              add_subdirectory("${KINETO_SOURCE_DIR}")
        count: 1
    sources:
      pytorch:
        kind: debian
        version: 2.6.0+dfsg
        suite: trixie
        path: pool/main/p/pytorch/pytorch_2.6.0+dfsg.orig.tar.xz
        size: 27212640
        sha256: 099a9601bc40d67656e75735c44abedb0fbe92d08817852ab7472eebb7e6ddff
        take: {'*/': .}
        licences: ['*/{LICENSE,NOTICE}', '*/third_party/miniz-*/LICENSE']
      # The name leaves `gloo` to a user's recipe that brings its own.
      packaged-gloo:
        kind: debian
        version: 0.0~git20231202.5354032
        suite: trixie
        path: pool/main/g/gloo/gloo_0.0~git20231202.5354032.orig.tar.xz
        size: 186492
        sha256: 66d6fadb7b07cfcff08f74ae2acfab504e780d6b7536ee74d2011718cda25030
        take: {'{CMakeLists.txt,cmake,gloo}': third_party/gloo}
        licences: [LICENSE]
      protobuf:
        kind: debian
        version: 3.21.12
        suite: bookworm
        path: pool/main/p/protobuf/protobuf_3.21.12.orig.tar.gz
        size: 5141502
        sha256: 930c2c3b5ecc6c9c12615cf5ad93f1cd6e12d0aba862b572e076259970ac3a53
        take: {'*/{CMakeLists.txt,cmake,configure.ac,src}': third_party/protobuf}
        licences: ['*/LICENSE']
      # Debian's packaging carries these two.
      pocketfft:
        kind: debian
        version: 9d3ab05a
        suite: trixie
        path: &packaging pool/main/p/pytorch/pytorch_2.6.0+dfsg-7.debian.tar.xz
        size: 216036
        sha256: &packaging_sum 3290d4e5168b6e44191882213f61ad41c134a912fe11a44364c2e74f81f68af0
        take: {debian/pocketfft-*/pocketfft_hdronly.h: third_party/pocketfft}
        licences: [debian/pocketfft-*/LICENSE.md]
      kineto:
        kind: debian
        version: 338140f5
        suite: trixie
        path: *packaging
        size: 216036
        sha256: *packaging_sum
        take:
          debian/kineto-*/libkineto/{CMakeLists.txt,libkineto_defs.bzl,include,src,third_party}: third_party/kineto/libkineto
        licences: [debian/kineto-*/LICENSE, debian/kineto-*/libkineto/third_party/dynolog/LICENSE]
      onnx:
        kind: conda
        version: 1.17.0
        channel: conda-forge
        path: linux-64/onnx-1.17.0-py310h1ef86a2_2.conda
        size: 11330273
        sha256: 7052f921012cea8b58400a6767a9e05f1140f6979c017c374aaf4d23e93bbcc8
        take:
          lib/python3.10/site-packages/onnx/{*.h,*.proto,checker.cc}: third_party/onnx/onnx
          lib/python3.10/site-packages/onnx/{common,defs,shape_inference,version_converter}: third_party/onnx/onnx
        licences: [info/licenses/]
      fmt:
        kind: conda
        version: 11.0.2
        channel: conda-forge
        path: linux-64/fmt-11.0.2-h07f6e7f_1.conda
        size: 197559
        sha256: f9eeb49752b250e035ed0ee957fd813f7d2212eccb814006bbf92b89711605b1
        take: {include/fmt: third_party/fmt/include}
        licences: [info/licenses/]
      # PyTorch's generated header insists on this release.
      flatbuffers:
        kind: conda
        version: 23.3.3
        channel: conda-forge
        path: linux-64/flatbuffers-23.3.3-hcb278e6_1.conda
        size: 1511158
        sha256: 4604e4a154ba2c8ec960d0568322578bd4aeb4e6eeb534db97885601ae355614
        take: {include/flatbuffers: third_party/flatbuffers/include}
        licences: [info/licenses/]
      pybind11:
        kind: conda
        version: 2.13.6
        channel: conda-forge
        path: linux-64/pybind11-global-2.13.6-py310h3788b33_0.conda
        size: 181238
        sha256: 5b1013b05813bba3e09b1d09a7d784dfe5806dc6a3c463bf7d1531844afd0427
        take: {include/pybind11: third_party/pybind11/include}
        licences: [info/licenses/]
      cudnn-frontend:
        kind: debian
        version: 1.8.0+ds-1
        suite: trixie
        path: pool/contrib/n/nvidia-cudnn-frontend/libcudnn-frontend-dev_1.8.0+ds-1_all.deb
        size: 194668
        sha256: 0b026ba4ae2e605c0f6926ec3fe388f4653e302e19077028cd01d603d219367d
        take: {usr/include: third_party/cudnn_frontend}
        licences: [usr/share/doc/libcudnn-frontend-dev/copyright]
      cutlass:
        kind: conda
        version: 3.8.0
        channel: conda-forge
        path: linux-64/cutlass-3.8.0-h14340ca_0.conda
        size: 1119298
        sha256: c064948f9c72b49d8771ba6d46e8252f85308cb2580cd3d75b7dee2ee48924a5
        take: {'include/{cute,cutlass}': third_party/cutlass/include}
        licences: [info/licenses/]
      httplib:
        kind: conda
        version: 0.18.7
        channel: conda-forge
        path: linux-64/cpp-httplib-0.18.7-h3b75817_0.conda
        size: 79590
        sha256: 631a239ca0fe9b4951206d5c5c010331a8430dde812bdeb1a01022df48ef1bfb
        take: {include/httplib.h: third_party/cpp-httplib}
        licences: [info/licenses/]
      json:
        kind: conda
        version: 3.11.3
        channel: conda-forge
        path: linux-64/nlohmann_json-3.11.3-h59595ed_0.conda
        size: 123069
        sha256: cb6ac3e7ea49c07348384ce55766282bb2f665be1d5cdbd8396128d6eb34ddd4
        take: {include/nlohmann: third_party/nlohmann/include}
        licences: [info/licenses/]
      numpy: &numpy_2_headers
        kind: conda
        version: 2.0.2
        channel: conda-forge
        path: linux-64/numpy-2.0.2-py310hd6e36ab_1.conda
        size: 7767225
        sha256: e62a7ea73120834e711becbd5c844ac5aba5b5a3a689a5335a1a0221214c43f2
        take: {lib/python3.10/site-packages/numpy/_core/include: third_party/numpy}
        licences: [info/licenses/]

  # The release archive, which holds every submodule.
  upstream:
    sources:
      pytorch:
        kind: archive
        version: 2.6.0
        url: https://github.com/pytorch/pytorch/releases/download/v2.6.0/pytorch-v2.6.0.tar.gz
        sha256: 3005690eb7b083c443a38c7657938af63902f524ad87a6c83f1aca38c77e3b57
        take: {'*/': .}
        licences: ['*/{LICENSE,NOTICE}', '*/third_party/*/LICENSE*']
      numpy: *numpy_2_headers
    # What numpy-2-headers.patch does, whose line numbers are those of the packaged route.
    replacements:
      - file: cmake/Dependencies.cmake
        find: list(APPEND PYTHON_COMPONENTS NumPy)
        with: |-
          list(APPEND PYTHON_COMPONENTS NumPy)
              set(Python_NumPy_INCLUDE_DIR ${PROJECT_SOURCE_DIR}/third_party/numpy/include)
        count: 1
