"""Measures Cascade4j and MLlib on a standalone Spark master with two workers, which it starts on loopback and stops.

Each worker has one core, and the driver has 1 GB. docs/spark.md says how to run it. It needs Linux.

Usage: spark.py FOLDER [CASE...]    FOLDER holds flights-train.parquet and flights-test.parquet
"""

import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[1]
JAR = ROOT / "modules/spark/target/cascade4j-spark-all.jar"
HOST = "127.0.0.1"
LOG = ROOT / "target/spark-benchmark.log"


class Run(NamedTuple):
    loss: float
    seconds: float
    training_seconds: float
    network: object


class Cluster:
    def __init__(self, data: Path, scratch: Path, stack: contextlib.ExitStack) -> None:
        self.train, self.test = data / "flights-train.parquet", data / "flights-test.parquet"
        self.scratch, self.stack = scratch, stack
        self.model = scratch / "model.c4j"
        self.checkpoint = scratch / "model.c4j.checkpoint"
        self.log = stack.enter_context(LOG.open("w"))
        self.home = Path(os.environ.get("SPARK_HOME") or Path(find_spec("pyspark").origin).parent)
        os.environ.update(SPARK_HOME=str(self.home), SPARK_LOCAL_IP=HOST, PYSPARK_PYTHON=sys.executable)
        with socket.create_server((HOST, 0)) as unused:
            port = unused.getsockname()[1]
        self.url = f"spark://{HOST}:{port}"
        self.daemon("master.Master", "--port", port)
        self.workers = [
            self.daemon("worker.Worker", "--cores", 1, "--memory", "4g", "--work-dir", scratch / name, self.url)
            for name in ("first", "second")
        ]

    def start(self, *command: object) -> subprocess.Popen[str]:
        process = subprocess.Popen(
            list(map(str, command)), stdout=subprocess.PIPE, stderr=self.log, text=True, start_new_session=True
        )
        self.stack.callback(stop, process)
        return process

    def daemon(self, name: str, *arguments: object) -> subprocess.Popen[str]:
        launcher = self.home / "bin/spark-class"
        return self.start(launcher, f"org.apache.spark.deploy.{name}", "--host", HOST, "--webui-port", 0, *arguments)

    def submit(self, *arguments: object) -> list[object]:
        return [
            *(self.home / "bin/spark-submit", "--master", self.url, "--driver-memory", "1g", "--executor-memory", "3g"),
            *("--conf", "spark.ui.enabled=false", "--conf", f"spark.driver.host={HOST}"),
            *("--conf", "spark.cores.max=2", "--conf", "spark.scheduler.minRegisteredResourcesRatio=1"),
            *arguments,
        ]

    def training(self, *flags: object) -> list[object]:
        return ["train", self.train, "--test", self.test, "--json", "-o", self.model, *flags]

    def run(self, command: list[object], meanwhile: Callable[[subprocess.Popen[str]], None] = lambda _: None) -> Run:
        start = time.perf_counter()
        process = self.start(*command)
        meanwhile(process)
        printed = json.loads(output(process))
        network = json.loads(self.model.read_text())["model"]["network"]
        return Run(printed["metrics"]["test"]["log_loss"], time.perf_counter() - start, printed["seconds"], network)

    def wait_until_growing(self, driver: subprocess.Popen[str]) -> None:
        """Returns during the first stage that has hidden units."""
        while not self.checkpoint.exists():
            if driver.poll() is not None:
                sys.exit(f"the driver ended early; see {LOG}")
            time.sleep(0.1)
        time.sleep(2)

    def kill_executor(self, driver: subprocess.Popen[str]) -> None:
        self.wait_until_growing(driver)
        subprocess.run(["pkill", "-KILL", "-P", str(self.workers[0].pid)], check=True)


def stop(process: subprocess.Popen[str]) -> None:
    with contextlib.suppress(ProcessLookupError):
        os.killpg(process.pid, signal.SIGKILL)
    process.wait()


def output(process: subprocess.Popen[str]) -> str:
    printed = process.communicate()[0]
    if process.returncode != 0:
        sys.exit(f"a run failed; see {LOG}")
    return printed


def line(name: str, run: Run) -> str:
    return f"{name}: log loss {run.loss:.4f}, {run.training_seconds:.0f} s of training, {run.seconds:.0f} s in all"


def one_machine(cluster: Cluster) -> Iterator[str]:
    subprocess.run([ROOT / "cascade4j", "--version"], check=True, stdout=subprocess.DEVNULL)
    yield line("one machine, two threads", cluster.run([ROOT / "cascade4j", *cluster.training("--threads", 2)]))


def local_steps(cluster: Cluster) -> Iterator[str]:
    yield line("local steps", cluster.run(cluster.submit(JAR, *cluster.training())))


def large_steps(cluster: Cluster) -> Iterator[str]:
    flags = ("--set", "batch_size=16384", "--set", "stage_steps=175")
    yield line("large exact steps, on as many rows", cluster.run(cluster.submit(JAR, *cluster.training(*flags))))


def failures(cluster: Cluster) -> Iterator[str]:
    command = cluster.submit(JAR, *cluster.training("--max-units", 32))
    steady = cluster.run(command)
    yield line("32 units", steady)
    lost_executor = cluster.run(command, cluster.kill_executor)
    driver = cluster.start(*command)
    cluster.wait_until_growing(driver)
    stop(driver)
    resumed = cluster.run([*command, "--resume"])
    for name, run in (("an executor killed", lost_executor), ("resumed after the driver was killed", resumed)):
        if run.network != steady.network:
            sys.exit(f"{name}: the weights differ")
        yield line(f"32 units, {name}", run) + "; the same weights"


def step_cost(cluster: Cluster) -> Iterator[str]:
    """Exact steps of a network with no hidden unit, on so few rows that the job is nearly all of their time."""
    table = cluster.scratch / "few.csv"
    table.write_text("x,target\n" + "".join(f"{i % 97},{i % 97 > 40}\n" for i in range(2000)))
    seconds = []
    for steps in (300, 1300):
        flags = ("--max-units", 0, "--set", "batch_size=0", "--set", f"stage_steps={steps}")
        flags += ("--set", "members=1", "--set", "max_epochs=9999", "--validation", table)
        command = ["train", table, "--test", table, "--json", "-o", cluster.model, *flags]
        seconds.append(cluster.run(cluster.submit("--conf", "spark.cascade4j.sampleRows=500", JAR, *command)))
    yield f"a step's job: {seconds[1].training_seconds - seconds[0].training_seconds:.0f} ms"


def mllib(learner: str) -> Callable[[Cluster], Iterator[str]]:
    def case(cluster: Cluster) -> Iterator[str]:
        start = time.perf_counter()
        command = cluster.submit(ROOT / "benchmarks/peers/mllib.py", learner, cluster.train, cluster.test)
        loss, seconds = map(float, output(cluster.start(*command)).split()[-2:])
        yield line(f"MLlib's {learner}", Run(loss, time.perf_counter() - start, seconds, None))

    return case


CASES = {
    "one-machine": one_machine,
    "local-steps": local_steps,
    "large-steps": large_steps,
    "failures": failures,
    "step-cost": step_cost,
    "trees": mllib("trees"),
    "perceptron": mllib("perceptron"),
}


def main(arguments: list[str]) -> None:
    if not arguments or not set(arguments[1:]) <= set(CASES):
        sys.exit(f"{__doc__}\nThe cases are {', '.join(CASES)}.")
    if not JAR.exists():
        sys.exit(f"{JAR} is not built; see docs/spark.md")
    LOG.parent.mkdir(exist_ok=True)
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))
    with tempfile.TemporaryDirectory() as scratch, contextlib.ExitStack() as stack:
        cluster = Cluster(Path(arguments[0]).resolve(), Path(scratch), stack)
        for name in arguments[1:] or CASES:
            for result in CASES[name](cluster):
                print(result, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
