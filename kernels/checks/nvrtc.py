"""NVRTC, as the package loads it, compiles a kernel for each architecture. That needs no GPU.

It opens libnvrtc-builtins by name only when it first compiles, so an import can pass where this would fail.
"""

import ctypes
import importlib
import json
import sys
from pathlib import Path

manifest = json.loads(Path(sys.argv[1]).read_text())
importlib.import_module(manifest["package"])

name = next(entry["name"] for entry in manifest["runtime_set"] if entry["name"].startswith("libnvrtc.so"))
nvrtc = ctypes.CDLL(name)
SOURCE = b'extern "C" __global__ void twice(float* values) { values[threadIdx.x] = 2 * sinf(values[threadIdx.x]); }'

for target in manifest["archs"].split(","):
    number = target.replace(".", "").partition("+")[0]
    program = ctypes.c_void_p()
    assert nvrtc.nvrtcCreateProgram(ctypes.byref(program), SOURCE, b"twice.cu", 0, None, None) == 0
    options = (ctypes.c_char_p * 1)(f"--gpu-architecture=compute_{number}".encode())
    status = nvrtc.nvrtcCompileProgram(program, 1, options)
    assert status == 0, f"nvrtcCompileProgram returned {status}"

    size = ctypes.c_size_t()
    nvrtc.nvrtcGetPTXSize(program, ctypes.byref(size))
    ptx = ctypes.create_string_buffer(size.value)
    nvrtc.nvrtcGetPTX(program, ptx)
    assert f".target sm_{number}".encode() in ptx.value
