"""Runs torchaudio's own kernels on a device and compares results and gradients with the CPU's.

Usage: audio_kernels.py DEVICE
"""

from __future__ import annotations

import sys
from functools import partial
from typing import Callable

import torch
from torchaudio import functional
from torchaudio.models import decoder

DEVICE = sys.argv[1]
TOKENS = 12


def judge(name: str, found: torch.Tensor, expected: torch.Tensor, allowed: float) -> None:
    found, expected = found.detach().cpu().double(), expected.detach().double()
    error = (found - expected).abs().max() / expected.abs().max() if found.shape == expected.shape else float("inf")
    print("passed" if error <= allowed else "failed", name, f"error {error:.1e} of {allowed:g} allowed", flush=True)


def compare(name: str, operator: Callable[..., torch.Tensor], allowed: float, **inputs: torch.Tensor) -> None:
    """The result, and its gradient by each input that requires one."""
    print("begin", name, flush=True)
    copies = {key: tensor.detach().to(DEVICE).requires_grad_(tensor.requires_grad) for key, tensor in inputs.items()}
    expected, found = operator(**inputs), operator(**copies)
    judge(name, found, expected, allowed)
    for key, tensor in inputs.items():
        if tensor.requires_grad:
            print("begin", f"{name}-{key}-gradient", flush=True)
            weights = torch.rand_like(expected)
            (slope,) = torch.autograd.grad(found, copies[key], weights.to(DEVICE), retain_graph=True)
            (reference,) = torch.autograd.grad(expected, tensor, weights, retain_graph=True)
            judge(f"{name}-{key}-gradient", slope, reference, allowed)


torch.manual_seed(0)
# lfilter starts with a convolution, which newer cards would otherwise compute with ten bits of precision.
torch.backends.cudnn.allow_tf32 = False

for kind, dtype, allowed in (("float", torch.float32, 1e-4), ("double", torch.float64, 1e-10)):
    compare(
        f"lfilter-{kind}",
        partial(functional.lfilter, clamp=False),
        allowed,
        waveform=torch.randn(300, 200, dtype=dtype, requires_grad=True),
        a_coeffs=torch.tensor([1, -0.6, 0.2], dtype=dtype, requires_grad=True),
        b_coeffs=torch.tensor([0.4, 0.3, 0.1], dtype=dtype, requires_grad=True),
    )

# More frames than a warp has threads, so that warps wait for one another.
compare(
    "rnnt_loss",
    partial(functional.rnnt_loss, blank=0, reduction="none"),
    1e-3,
    logits=torch.randn(3, 40, 9, TOKENS, requires_grad=True),
    targets=torch.randint(1, TOKENS, (3, 8), dtype=torch.int32),
    logit_lengths=torch.tensor([40, 33, 20], dtype=torch.int32),
    target_lengths=torch.tensor([8, 5, 7], dtype=torch.int32),
)

# More frames than the 100 that the device keeps at a time.
compare(
    "forced_align",
    lambda **inputs: functional.forced_align(**inputs)[0],
    0,
    log_probs=torch.randn(1, 150, TOKENS).log_softmax(dim=2),
    targets=torch.randint(1, TOKENS, (1, 30)),
)

# The beam search has no CPU version. Where one token is by far the likeliest in every frame, it must find those.
print("begin ctc_decoder", flush=True)
if torch.device(DEVICE).type == "cuda":
    spoken = torch.randperm(TOKENS - 1) + 1
    frames = torch.stack([spoken, spoken, torch.zeros_like(spoken)], dim=1).flatten()
    scores = (4.5 * torch.eye(TOKENS)[frames] + 0.1 * torch.rand(len(frames), TOKENS)).log_softmax(dim=1)
    with torch.cuda.device(DEVICE):
        search = decoder.cuda_ctc_decoder([str(token) for token in range(TOKENS)], beam_size=5)
        best = search(scores.unsqueeze(0).to(DEVICE), torch.tensor([len(frames)], dtype=torch.int32, device=DEVICE))
    judge("ctc_decoder", torch.as_tensor(best[0][0].tokens), spoken, 0)
else:
    print("not-run ctc_decoder it needs a GPU", flush=True)
