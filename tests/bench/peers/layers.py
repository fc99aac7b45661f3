"""Times PyTorch's softmax and attention. Each line of input is such as `softmax 64x128`.

The reply has a line for each peer, the fastest first, and then an empty line. A peer's line has its
name, a colon, and its samples in microseconds or the reason that it cannot run here.
"""

import sys
from collections.abc import Callable
from functools import partial
from importlib import import_module
from statistics import median
from typing import Any

LAUNCHES, SAMPLES = 10, 5  # as in tests/bench/projects/ladder_race.h
Call = Callable[[], Any]


def softmax(torch: Any, shape: list[int], is_compiled: bool) -> Call:
    scores = 100 + 8 * torch.rand(shape, device="cuda")

    def run(rows: Any) -> Any:
        return torch.softmax(rows, dim=-1)

    torch.compiler.reset()  # so that it compiles for this shape
    return partial(torch.compile(run, dynamic=False) if is_compiled else run, scores)


def attention(torch: Any, shape: list[int], backend: str) -> Call:
    kernels = import_module("torch.nn.attention")
    q, k, v = ((2 * torch.rand([1, *shape], device="cuda") - 1).mul(x).half() for x in (3, 3, 1))
    q[..., 0] = k[..., 0] = 36  # these two columns are as in project 18
    rows = torch.arange(shape[0] * shape[1], device="cuda").view(shape[:2])
    q[..., 1], k[..., 1] = 4 * (rows % 64 == 63), rows % 512 / 4

    def run() -> Any:
        with kernels.sdpa_kernel(getattr(kernels.SDPBackend, backend)):
            return torch.nn.functional.scaled_dot_product_attention(q, k, v, is_causal=True)

    return run


PEERS: dict[str, dict[str, Callable[[Any, list[int]], Call]]] = {
    "softmax": {
        "PyTorch": partial(softmax, is_compiled=False),
        "torch.compile": partial(softmax, is_compiled=True),
    },
    "attention": {
        "cuDNN": partial(attention, backend="CUDNN_ATTENTION"),
        "FlashAttention-2": partial(attention, backend="FLASH_ATTENTION"),
    },
}


def sample_usec(torch: Any, call: Call) -> float:
    start, stop = (torch.cuda.Event(enable_timing=True) for _ in range(2))
    call()
    torch.cuda._sleep(4_000_000)  # keeps the device busy while the host queues the rest
    start.record()
    for _ in range(LAUNCHES):
        call()
    stop.record()
    stop.synchronize()
    return float(1e3 * start.elapsed_time(stop) / LAUNCHES)


def measure(task: str, name: str, shape: list[int]) -> tuple[float, str]:
    try:
        torch = import_module("torch")
        call = PEERS[task][name](torch, shape)
        samples = [sample_usec(torch, call) for _ in range(SAMPLES)]
    except Exception as error:  # noqa: BLE001  (not installed, no CUDA, out of memory...)
        return float("inf"), f"{name}: cannot run: {' '.join(str(error).split())[:100]}"
    return median(samples), f"{name}: {' '.join(f'{usec:.2f}' for usec in samples)}"


if __name__ == "__main__":
    for task, size in map(str.split, sys.stdin):
        results = [measure(task, name, list(map(int, size.split("x")))) for name in PEERS[task]]
        print(*(line for _, line in sorted(results)), "", sep="\n", flush=True)
