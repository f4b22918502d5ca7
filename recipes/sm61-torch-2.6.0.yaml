format: 1
extends: releases/torch-2.6.0-cuda12
description: Pascal GP10x (GTX 1080, TITAN Xp, Tesla P40)
arch: 6.1
default: true
evidence: {packaged: built}
