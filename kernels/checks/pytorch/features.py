"""The features that the manifest lists as on are on, and those listed as off say so."""

import json
import sys
from pathlib import Path

import torch
import torch.distributed.rpc

features = json.loads(Path(sys.argv[1]).read_text())["features"]

found = {
    "cudnn": torch.backends.cudnn.is_available(),
    "lapack": torch._C.has_lapack,
    "openmp": torch.backends.openmp.is_available(),
    "mkldnn": torch.backends.mkldnn.is_available(),
    "distributed": torch.distributed.is_available(),
    "nccl": torch.distributed.is_available() and torch.distributed.is_nccl_available(),
    "gloo": torch.distributed.is_available() and torch.distributed.is_gloo_available(),
    "rpc": torch.distributed.rpc.is_available(),
}
for name, available in found.items():
    assert available == features.get(name, available), f"{name} is {'on' if available else 'off'}"

if found["cudnn"]:
    # It asks the loaded library, and raises if that is not the one that torch was compiled against.
    print(f"cuDNN {torch.backends.cudnn.version()}")
