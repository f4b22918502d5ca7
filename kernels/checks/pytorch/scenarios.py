"""What simulated.py runs beside PyTorch's operator samples, which are all small. A scenario may return a fault."""

import functools
import itertools
from typing import Any, Callable, Dict, Optional

import torch
from against_cpu import Block, Tensor, one_line
from torch import nn
from torch.nn import functional

Make = Callable[..., Tensor]


def first_launch(device: str) -> None:
    torch.ones(4, device=device).add_(1)


def first_convolution(device: str) -> None:
    functional.conv2d(torch.ones(2, 3, 8, 8, device=device), torch.ones(4, 3, 3, 3, device=device))


def out_of_memory(device: str) -> Optional[str]:
    try:
        torch.empty(2 * torch.cuda.get_device_properties(device).total_memory, dtype=torch.uint8, device=device)
    except getattr(torch.cuda, "OutOfMemoryError", RuntimeError):
        first_launch(device)
        return None
    except RuntimeError as problem:
        return (
            "where NVML lists no processes, as on a GeForce or with driver 460, running out of memory raises no "
            f"OutOfMemoryError but: {one_line(problem)}"
        )
    return "twice the card's memory could be allocated"


def sparse_product(dtype: Any, device: str) -> None:
    """Coalesced on the CPU, so that nothing is read back before the product."""
    matrix = torch.eye(64, dtype=dtype).to_sparse().to(device)
    torch.sparse.mm(matrix, matrix)


class Residual(nn.Module):  # type: ignore[misc]
    """A ResNet's block that halves the image."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        first = [nn.Conv2d(inputs, outputs, 3, 2, 1, bias=False), nn.BatchNorm2d(outputs), nn.ReLU(inplace=True)]
        self.long = nn.Sequential(*first, nn.Conv2d(outputs, outputs, 3, 1, 1, bias=False), nn.BatchNorm2d(outputs))
        self.short = nn.Sequential(nn.Conv2d(inputs, outputs, 1, 2, bias=False), nn.BatchNorm2d(outputs))

    def forward(self, x: Tensor) -> Tensor:
        return (self.long(x) + self.short(x)).relu()


class Attending(Block):
    def forward(self, x: Tensor) -> Tensor:
        """With twelve heads and dropout, in the type of its input."""
        query, key, value = (
            part.view(x.size(0), -1, 12, 64).transpose(1, 2) for part in self.attend(self.norms[0](x)).chunk(3, 2)
        )
        future = torch.ones(x.size(1), x.size(1), device=x.device).triu(1).bool()
        weights = (query @ key.transpose(2, 3) / 8).masked_fill(future, -1e4).softmax(3)
        x = x + (functional.dropout(weights, 0.1) @ value).transpose(1, 2).flatten(2)
        return x + self.narrow(functional.gelu(self.widen(self.norms[1](x))))


def gpt2(device: str) -> Any:
    """GPT-2's width and vocabulary, with two blocks."""
    words, head = nn.Embedding(50257, 768, device=device), nn.Linear(768, 50257, bias=False, device=device)
    head.weight = words.weight
    model = nn.Sequential(words, Attending(768), Attending(768), nn.LayerNorm(768), head, nn.Flatten(0, 1))
    return model.to(device), torch.zeros(2, 256, dtype=torch.long, device=device)


def resnet(device: str) -> Any:
    stem = [nn.Conv2d(3, 64, 7, 2, 3, bias=False), nn.BatchNorm2d(64), nn.ReLU(), nn.MaxPool2d(3, 2, 1)]
    blocks = [Residual(width, 2 * width) for width in (64, 128, 256)]
    model = nn.Sequential(*stem, *blocks, nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(512, 1000))
    return model.to(device), torch.zeros(16, 3, 224, 224, device=device)


def train(network: Callable[[str], Any], way: str, device: str) -> None:
    model, batch = network(device)
    if way == "bfloat16":
        model, batch = model.bfloat16(), batch.bfloat16() if batch.is_floating_point() else batch
    if way == "torchscript":
        model = torch.jit.trace(model, batch, check_trace=False)
    # TorchScript watches the first runs, and only then compiles.
    for _ in range(4 if way == "torchscript" else 1):
        with torch.cuda.amp.autocast(enabled=way == "autocast"):
            scores = model(batch)
            functional.cross_entropy(scores, torch.zeros(len(scores), dtype=torch.long, device=device)).backward()
    # AdamW's kernels, by hand: from 2.0 on, torch.optim imports packages that the checking Python may lack.
    weights, slopes = zip(*((weight.data, weight.grad) for weight in model.parameters()))
    nn.utils.clip_grad_norm_(model.parameters(), 1.0)
    torch._foreach_addcmul_(slopes, slopes, slopes)
    torch._foreach_addcdiv_(weights, slopes, torch._foreach_sqrt(slopes))


def attention(make: Make) -> None:
    """Only evaluation takes the fused path, whose block grows with the width."""
    x = make(2, 16, 4096).detach()
    with torch.no_grad():
        nn.MultiheadAttention(4096, 32, batch_first=True, device=x.device, dtype=x.dtype).eval()(x, x, x)


def recurrent(make: Make) -> Any:
    x = make(12, 64, 1024)
    layers = (kind(1024, 1024, 2, bidirectional=True, device=x.device, dtype=x.dtype) for kind in (nn.LSTM, nn.GRU))
    return [layer(x)[0] for layer in layers]


def whole(make: Make, *shape: int) -> Tensor:
    return torch.zeros(shape, dtype=torch.long, device=make().device)


def deterministic(make: Make) -> None:
    """These operators have other kernels when a program asks for repeatable results."""
    x, places = make(300000), whole(make, 300000)
    torch.use_deterministic_algorithms(True, warn_only=True)
    try:
        (x.cumsum(0) + x.gather(0, places) + x.index_add(0, places, x) + x.scatter_add(0, places, x)).sum().backward()
    finally:
        torch.use_deterministic_algorithms(False)


# Sizes on both sides of those at which PyTorch changes a kernel, or gives a block its most threads or shared memory.
WIDTHS = (1000, 1025, 2049, 4096, 6000, 12000, 12289, 24000, 50257, 300000)
IMAGES = ((2, 2048, 7, 7), (1, 3, 1024, 1024), (1024, 32, 8, 8))
LARGE: Dict[str, Callable[[Make], Any]] = {
    "attention": attention,
    "recurrent": recurrent,
    "deterministic": deterministic,
    "softmax": lambda make: [
        f(make(4, n), d) for n in WIDTHS for d in (0, 1) for f in (torch.softmax, torch.log_softmax)
    ],
    "layer_norm": lambda make: [
        functional.layer_norm(make(*s), s[1:], make(s[1]), make(s[1]))
        for s in [(70000, 64), *((600, n) for n in WIDTHS[:6])]
    ],
    "batch_norm": lambda make: [
        functional.batch_norm(x, None, None, training=True)
        for s in IMAGES
        for x in (make(*s), make(*s).contiguous(memory_format=torch.channels_last))
    ],
    "group_norm": lambda make: [functional.group_norm(make(*s), 1, make(s[1]), make(s[1])) for s in IMAGES],
    "weight_norm": lambda make: [
        torch._weight_norm(make(2048, 2048), make(*s), d) for d, s in enumerate([(2048, 1), (1, 2048)])
    ],
    "reductions": lambda make: [
        f(make(*s), d)
        for s in ((4, 300000), (2048, 2048))
        for d in (0, 1)
        for f in (torch.sum, torch.std, torch.amax, torch.logsumexp, torch.cumsum)
    ],
    "sorting": lambda make: [
        f(make(4, n)).values
        for n in WIDTHS
        for f in (torch.sort, lambda x: x.topk(500), lambda x: x.kthvalue(500), lambda x: x.median(1))
    ],
    "embedding": lambda make: [functional.embedding(whole(make, n), make(5000, 1024)) for n in (1000, 20000)],
    "pooling": lambda make: [
        f(x, 3)
        for s in IMAGES
        for x in (make(*s), make(*s).contiguous(memory_format=torch.channels_last))
        for f in (
            functional.max_pool2d,
            functional.avg_pool2d,
            functional.adaptive_avg_pool2d,
            functional.adaptive_max_pool2d,
        )
    ],
    "volumes": lambda make: [
        f(make(2, 8, 48, 48, 48), 3)
        for f in (
            functional.max_pool3d,
            functional.avg_pool3d,
            functional.adaptive_avg_pool3d,
            functional.adaptive_max_pool3d,
        )
    ],
    "convolution": lambda make: [
        f(make(*s), make(s[1], 1, 3, 3), groups=g)
        for s in IMAGES
        for f, g in ((functional.conv2d, s[1]), (functional.conv_transpose2d, 1))
    ],
    "resampling": lambda make: [
        *(
            functional.interpolate(make(*s), scale_factor=2, mode=m)
            for s in IMAGES
            for m in ("nearest", "bilinear", "bicubic")
        ),
        functional.grid_sample(make(2, 3, 512, 512), make(2, 512, 512, 2), "bicubic", align_corners=False),
    ],
    "losses": lambda make: [
        functional.cross_entropy(make(4, 21, 512, 512), whole(make, 4, 512, 512)),
        functional.multi_margin_loss(make(512, 50257), whole(make, 512)),
    ],
    "ctc_loss": lambda make: [functional.ctc_loss(make(2000, 8, 64), whole(make, 8, 900), [2000] * 8, [900] * 8)],
    "distances": lambda make: [torch.cdist(make(512, 256), make(512, 256), p=1.5), functional.pdist(make(256, 256))],
}


def large(operation: Callable[[Make], Any], dtype: Any, device: str) -> None:
    for output in operation(lambda *shape: torch.zeros(shape, dtype=dtype, device=device, requires_grad=True)) or []:
        output.sum().backward()


ALL: Dict[str, Callable[[str], Optional[str]]] = {"memory/exhausted": out_of_memory}
for network, way in itertools.product((gpt2, resnet), ("float32", "autocast", "torchscript", "bfloat16")):
    ALL[f"training/{network.__name__}.{way}"] = functools.partial(train, network, way)
for type_name in ("float32", "float64"):
    ALL[f"sparse/product.{type_name}"] = functools.partial(sparse_product, getattr(torch, type_name))
for name, type_name in itertools.product(LARGE, ("float32", "float64", "float16")):
    ALL[f"large/{name}.{type_name}"] = functools.partial(large, LARGE[name], getattr(torch, type_name))
