format: 1
extends: releases/torch-1.13.1
description: Kepler GK110 and GK208 (Tesla K20 and K40, GTX 780, GTX TITAN)
arch: 3.5
default: true
evidence:
  packaged: built
  packaged+torchvision: built
  packaged+torch-cluster: built
  packaged+torch-scatter: built
  packaged+torch-sparse: built
