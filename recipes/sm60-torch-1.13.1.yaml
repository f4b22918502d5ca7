format: 1
extends: releases/torch-1.13.1
description: Pascal GP100 (Tesla P100)
arch: 6.0
