format: 1
extends: releases/torch-2.6.0-cuda11
description: Kepler GK110 and GK208 (Tesla K20 and K40, GTX 780, GTX TITAN)
arch: 3.5
evidence:
  packaged: built
  packaged+torch-cluster: built
  packaged+torch-scatter: built
  packaged+torch-sparse: built
  packaged+torchaudio: built
  packaged+torchvision: built
