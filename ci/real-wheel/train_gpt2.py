"""Has Hugging Face's Trainer train a small GPT-2 from a config on the CPU, save it, and resume. It downloads nothing.

Usage: train_gpt2.py FOLDER
"""

from __future__ import annotations

import sys
from pathlib import Path

import torch
import transformers

VOCABULARY = 64
STEPS = 40


def train(folder: Path, checkpoint: Path | None) -> dict[int, float]:
    """The loss by step, on sequences that count upwards."""
    transformers.set_seed(0)
    config = transformers.GPT2Config(vocab_size=VOCABULARY, n_positions=16, n_embd=32, n_layer=2, n_head=2)
    sequences = [(torch.arange(16) + start) % VOCABULARY for start in range(4 * VOCABULARY)]
    arguments = transformers.TrainingArguments(
        output_dir=str(folder),
        max_steps=STEPS,
        save_steps=STEPS // 2,
        logging_steps=5,
        learning_rate=5e-3,
        use_cpu=True,
        report_to=[],
        disable_tqdm=True,
    )
    trainer = transformers.Trainer(
        model=transformers.GPT2LMHeadModel(config),
        args=arguments,
        train_dataset=[{"input_ids": tokens, "labels": tokens} for tokens in sequences],
    )
    trainer.train(resume_from_checkpoint=checkpoint and str(checkpoint))
    return {entry["step"]: entry["loss"] for entry in trainer.state.log_history if "loss" in entry}


def main(folder: Path) -> None:
    whole = train(folder / "whole", None)
    assert whole[STEPS] < 0.7 * whole[5], f"the loss does not fall: {whole}"
    resumed = train(folder / "resumed", folder / "whole" / f"checkpoint-{STEPS // 2}")
    assert abs(resumed[STEPS] - whole[STEPS]) < 0.01, f"resuming gave {resumed}, not {whole}"
    print(f"torch {torch.__version__}, transformers {transformers.__version__}: loss {whole[5]} to {whole[STEPS]}")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
