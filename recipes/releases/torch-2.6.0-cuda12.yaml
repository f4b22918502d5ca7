# PyTorch 2.6.0 for Maxwell, Pascal and Volta.
format: 1
abstract: true
extends: releases/torch-2.6.0

supports:
  cuda: {min: 12.0, max: 12.6}
toolchain:
  cuda: 12.6

uses:
  cudnn: cudnn-8.9
  cupti: cupti-12.6
  magma: magma-2.8
  nccl: nccl-2.26

cost:
  # No plain build has been run, so this is the tuned build's time in the ratio of releases/torch-2.6.0.
  cpu_hours: 4.5
  # The steps of the tuned build, measured for 6.1.
  profile: releases/torch-2.6.0-cuda12.profile.tsv
tuning:
  cpu_hours: 2.8

features:
  efficient_attention:
    enabled: true
    variables: USE_MEM_EFF_ATTENTION
    confirm: 'USE_MEM_EFF_ATTENTION +: (1|ON)'

canaries:
  - aten/src/ATen/native/transformers/cuda/mem_eff_attention/kernels/cutlassB_f32_notaligned_k32.cu
  - aten/src/ATen/native/transformers/cuda/mem_eff_attention/kernels/cutlassF_f32_notaligned.cu
