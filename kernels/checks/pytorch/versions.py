"""torch imports, and is the release, CUDA and architectures that its manifest says."""

import json
import sys
from pathlib import Path

import torch

manifest = json.loads(Path(sys.argv[1]).read_text())

# As text: its own comparison imports setuptools, which an environment need not have.
assert str(torch.__version__) == manifest["version"], torch.__version__
assert torch.version.cuda == ".".join(manifest["cuda"].split(".")[:2]), torch.version.cuda

wanted = set()
for target in manifest["archs"].split(","):
    number, _, ptx = target.replace(".", "").partition("+")
    wanted |= {f"sm_{number}", f"compute_{number}"} if ptx else {f"sm_{number}"}
# torch.cuda.get_arch_list() is empty where there is no GPU.
flags = torch._C._cuda_getArchFlags()
assert set(flags.split()) == wanted, flags

print(f"torch {torch.__version__}, CUDA {torch.version.cuda}, {flags}")
