"""Holds project 19 against the transformers library. The other scripts here build on this."""

import re
import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import tokenizers
import torch
import transformers

SPECIAL_TOKENS = ["<|endoftext|>", "<|im_start|>", "<|im_end|>"]


@dataclass
class Run:
    tokens: list[int]
    logits: Any
    new_count: int
    tokens_per_second: float


def run_project(program: str, folder: Path, *arguments: str) -> Run:
    with tempfile.TemporaryDirectory() as saved:
        command = [program, "--model", str(folder), "--save", saved, *arguments]
        output = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout
        speed = re.findall(r"^tokens per second = ([\d.]+)", output, re.MULTILINE) or ["nan"]
        return Run(
            np.load(f"{saved}/tokens.npy").tolist(),
            np.load(f"{saved}/logits.npy"),
            int(re.findall(r"^new tokens = (\d+)", output, re.MULTILINE)[-1]),
            float(speed[-1]),
        )


def compare(model: Any, run: Run) -> tuple[float, int]:
    """The largest error of a logit, and how many new tokens are not the model's likeliest.

    A token whose logit is within 0.001 of the largest counts as a tie.
    """
    prompt_count = len(run.tokens) - run.new_count
    with torch.no_grad():
        tokens = torch.tensor([run.tokens], device=model.device)
        logits = model(tokens).logits[0, prompt_count - 1 : -1].cpu().numpy()
    chosen = logits[range(run.new_count), run.tokens[prompt_count:]]
    error = float(np.abs(logits[0] - run.logits).max())
    return error, int((chosen < logits.max(axis=1) - 1e-3).sum())


def random_model(dtype: Any, **settings: Any) -> Any:
    """A Llama on the default device, whose attention and RMSNorms matter as a trained one's do."""
    torch.manual_seed(0)
    spread = 1.2 / settings["hidden_size"] ** 0.5
    config = transformers.LlamaConfig(eos_token_id=None, initializer_range=spread, **settings)
    model = transformers.AutoModelForCausalLM.from_config(config, dtype=dtype)
    for weights in model.parameters():
        if weights.dim() == 1:
            weights.data.uniform_(0.5, 1.5)
    return model.eval()


def train_tokenizer(texts: list[str], size: int, first_step: Any, use_regex: bool) -> Any:
    steps = tokenizers.pre_tokenizers
    tokenizer = tokenizers.Tokenizer(tokenizers.models.BPE(ignore_merges=not use_regex))
    last_step = steps.ByteLevel(add_prefix_space=False, use_regex=use_regex)
    tokenizer.pre_tokenizer = steps.Sequence([first_step, last_step])
    tokenizer.decoder = tokenizers.decoders.ByteLevel()
    trainer = tokenizers.trainers.BpeTrainer(
        vocab_size=size,
        special_tokens=SPECIAL_TOKENS,
        initial_alphabet=steps.ByteLevel.alphabet(),
        show_progress=False,
    )
    tokenizer.train_from_iterator(texts, trainer)
    return tokenizer
