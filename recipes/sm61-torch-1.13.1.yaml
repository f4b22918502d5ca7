format: 1
extends: releases/torch-1.13.1
description: Pascal GP10x (GTX 1080, TITAN Xp, Tesla P40)
arch: 6.1
