"""Prints, as JSON, the CPU seconds that this torch takes to be imported, to dispatch, and for a training step."""

import importlib
import json
import time
import timeit
from typing import Callable


def fastest(action: Callable[[], object], number: int) -> float:
    return min(timeit.repeat(action, timer=time.process_time, number=number, repeat=5)) / number


start = time.process_time()
torch = importlib.import_module("torch")
seconds = {"import": time.process_time() - start}

torch.set_num_threads(1)
one = torch.ones(1)
seconds["dispatch"] = fastest(lambda: one + one, 20000)

model = torch.nn.TransformerEncoderLayer(128, 4, 512)
optimizer = torch.optim.AdamW(model.parameters())
batch = torch.randn(64, 8, 128)


def step() -> None:
    optimizer.zero_grad()
    model(batch).pow(2).mean().backward()
    optimizer.step()


seconds["training step"] = fastest(step, 3)
print(json.dumps(seconds))
