format: 1
extends: releases/torch-1.13.1
description: Volta (Tesla V100, TITAN V)
arch: 7.0
