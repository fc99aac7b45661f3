"""Times the simulator on barriers, checks and the profiler, and shows how its cost grows.

simulator.py CUSIMCC [OTHER_CUSIMCC]: the second, such as an older commit's, takes turns with it.
"""

import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

ROUNDS = 5
SECONDS_PER_RACE = 20  # short runs scatter most, so they get more rounds
PROGRAMS = "tests/bench/programs"


@dataclass
class Run:
    seconds: float
    peak_mb: float
    output: str


def build(cusimcc: str, source: str, is_fast: bool, folder: str) -> str:
    program = os.path.join(folder, str(len(os.listdir(folder))))
    mode = ["--fast", "-O3"] if is_fast else []
    flags = ["-arch=sm_80", "-Icommon"]
    subprocess.run([cusimcc, *mode, *flags, source, "-o", program], check=True)
    return program


def run(command: list[str], profile: str = "") -> Run:
    began = time.perf_counter()
    environment = {**os.environ, "CUSIM_PROFILE": profile}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as child:
        output = child.stdout.read() if child.stdout else ""
        _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        sys.exit(f"error: {' '.join(command)} failed")
    return Run(time.perf_counter() - began, usage.ru_maxrss / 1000, output)


def seconds_of(result: Run) -> float:
    """Step 04 times its own kernel."""
    found = re.search(r"= (\d+) usec +tuned kernel", result.output)
    return int(found[1]) / 1e6 if found else result.seconds


def race(name: str, runners: dict[str, tuple[list[str], str]]) -> None:
    rounds: list[dict[str, Run]] = []
    order = list(runners)
    end = time.perf_counter() + SECONDS_PER_RACE
    while len(rounds) < ROUNDS or time.perf_counter() < end:
        rounds.append({label: run(*runners[label]) for label in order})
        order.reverse()  # so that none always follows the same one
    for label in runners:
        seconds = sorted(seconds_of(each[label]) for each in rounds)
        print(
            f"{name:34} {label:9} {statistics.median(seconds):8.4f} s "
            f"({seconds[0]:.4f} to {seconds[-1]:.4f} in {len(seconds)} runs) "
            f"{rounds[0][label].peak_mb:6.0f} MB",
            flush=True,
        )


def show_speed(compilers: dict[str, str], folder: str, table: str) -> None:
    for name, source, size, is_fast in [
        ("checked tiled matmul, 512", f"{PROGRAMS}/matmul.cu", "512", False),
        ("checked tree reduction, 200K", f"{PROGRAMS}/tree.cu", "200000", False),
        ("checked tree reduction, 2M", f"{PROGRAMS}/tree.cu", "2000000", False),
        ("fast tree reduction, 10M", f"{PROGRAMS}/tree.cu", "10000000", True),
        ("fast, step 04's tuned kernel, 64M", "step04-giga-scale/main.cu", "64M", True),
    ]:
        runners = {
            label: ([build(cusimcc, source, is_fast, folder), size], "")
            for label, cusimcc in compilers.items()
        }
        if not is_fast:
            runners["profiled"] = (runners["this"][0], table)
        race(name, runners)


def show_tensor_cores(cusimcc: str, folder: str) -> None:
    for mode in ("checked", "fast"):
        runners = {
            label: ([build(cusimcc, f"{PROGRAMS}/{name}.cu", mode == "fast", folder), "512"], "")
            for label, name in (("float", "matmul"), ("mma.sync", "tensor_matmul"))
        }
        race(f"{mode} matmul, 512", runners)


def show_many_kernels(cusimcc: str, folder: str, table: str) -> None:
    runners = {}
    for count in (100, 1000):
        source = Path(folder) / f"kernels{count}.cu"
        source.write_text(
            "".join(
                f"__global__ void k{i}(int *v) {{ v[threadIdx.x] = {i}; }}\n" for i in range(count)
            )
            + "int main() {\nint *v;\ncudaMalloc(&v, 1024);\n"
            + "".join(f"k{i}<<<1, 256>>>(v);\n" for i in range(count))
            + "return cudaFree(v);\n}\n"
        )
        runners[str(count)] = ([build(cusimcc, str(source), False, folder)], table)
    race("profiled, different kernels", runners)


def cost_of(program: str, name: str, count: int) -> list[float]:
    """CPU seconds and peak bytes."""
    return [float(field) for field in run([program, name, str(count)]).output.split(",")[2:]]


def mean_costs(program: str, name: str, count: int) -> tuple[list[float], list[float]]:
    """Ten small runs take turns with each large one, so that both meet the same noise."""
    few, many = [], []
    for _ in range(ROUNDS):
        few += [cost_of(program, name, count) for _ in range(10)]
        many.append(cost_of(program, name, 10 * count))
    return list(map(statistics.mean, zip(*few))), list(map(statistics.mean, zip(*many)))


def show_growth(cusimcc: str, folder: str) -> None:
    print("\nCPU time and peak memory for ten times as many, as multiples:")
    for is_fast in (False, True):
        program = build(cusimcc, f"{PROGRAMS}/scaling.cu", is_fast, folder)
        for name in run([program]).output.split():
            count = 300 if "thread" in name else 10000
            few, many = mean_costs(program, name, count)
            print(
                f"{'fast' if is_fast else 'checked':8} {name:20} {count:6} to {10 * count:6}: "
                f"time {many[0] / few[0]:4.1f} ({many[0]:.2f} s), "
                f"memory {many[1] / few[1]:4.1f} ({many[1] / 1e6:.0f} MB)",
                flush=True,
            )


def main() -> None:
    compilers = dict(zip(("this", "other"), sys.argv[1:]))
    with tempfile.TemporaryDirectory() as folder:
        table = str(Path(folder) / "profile.csv")
        show_speed(compilers, folder, table)
        show_tensor_cores(compilers["this"], folder)
        show_many_kernels(compilers["this"], folder, table)
        show_growth(compilers["this"], folder)


if __name__ == "__main__":
    main()
