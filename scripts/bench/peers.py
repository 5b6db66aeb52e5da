"""Compares pylon-gym with SMAX and MicroRTS-Py on one core. Linux only; run `npm run build` first.

Each peer goes into a virtual environment of its own, in which this file runs again to measure it.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path
from typing import Any, NamedTuple

COMMAND_LINE = Path(__file__).resolve().parents[2] / "dist" / "cli.js"
COMPARISONS = json.loads(Path(__file__).with_suffix(".json").read_text())
"""Each has the peer's last measured rate, which stands in if the peer cannot run."""
WARM_UP_SECONDS = 3
RATE_PREFIX = "steps a second: "
"""The peers print lines of their own."""

Steps = Iterator[tuple[float, int]]
"""For each step of a batch, the seconds that count and the episodes that ended."""


def smax_steps(name: str, games: int) -> Steps:
    jax = import_module("jax")
    scenario = import_module("jaxmarl.environments.smax").map_name_to_scenario(name)
    env = import_module("jaxmarl").make("HeuristicEnemySMAX", scenario=scenario)

    @jax.jit  # type: ignore[untyped-decorator]
    def sample(key: Any, masks: Any) -> Any:
        key, step_key, *keys = jax.random.split(key, 2 + len(env.agents))
        actions = {
            agent: jax.random.categorical(own, jax.numpy.where(masks[agent], 0.0, -jax.numpy.inf))
            for agent, own in zip(env.agents, keys)  # noqa: B905 (this file also runs on Python 3.9)
        }
        return key, jax.random.split(step_key, games), actions

    def step(key: Any, state: Any, actions: Any) -> Any:
        observations, state, rewards, ended, _ = env.step(key, state, actions)
        return state, env.get_avail_actions(state), ended["__all__"], observations, rewards

    step_all = jax.jit(jax.vmap(step))
    key = jax.random.PRNGKey(0)
    _, state = jax.jit(jax.vmap(env.reset))(jax.random.split(key, games))
    masks = jax.jit(jax.vmap(env.get_avail_actions))(state)
    while True:
        key, keys, actions = jax.block_until_ready(sample(key, masks))
        start = time.perf_counter()
        state, masks, ended, *_ = jax.block_until_ready(step_all(keys, state, actions))
        yield time.perf_counter() - start, int(ended.sum())


def microrts_steps(map_path: str, games: int) -> Steps:
    np, jpype = import_module("numpy"), import_module("jpype")
    env = import_module("gym_microrts.envs.vec_env").MicroRTSGridModeVecEnv(
        num_selfplay_envs=0,
        num_bot_envs=games,
        ai2s=[import_module("gym_microrts.microrts_ai").workerRushAI] * games,
        map_path=map_path,
    )
    random = np.random.default_rng(0)
    starts = np.cumsum(env.action_space.nvec[1:-1])
    env.reset()
    masks = np.array(env.vec_client.getMasks(0))
    while True:
        # A cell's first flag says whether it has a unit that can take an order.
        cells = masks.reshape(games, env.height * env.width, -1)
        game, cell = np.nonzero(cells[:, :, 0])
        legal = cells[game, cell, 1:]
        choices = [part.argmax(axis=1) for part in np.split(legal * random.random(legal.shape), starts, axis=1)]
        orders = np.column_stack([cell, *choices])
        actions = jpype.JArray(jpype.JInt, 3)([orders[game == index].tolist() for index in range(games)])
        start = time.perf_counter()
        _, _, ended, _ = env.step(actions)
        masks = np.array(env.vec_client.getMasks(0))
        yield time.perf_counter() - start, int(ended.sum())


class Peer(NamedTuple):
    packages: list[str]
    steps: Callable[[str, int], Steps]


PEERS = {
    "smax": Peer(["jaxmarl==0.2.0"], smax_steps),
    # It uses `numpy.int`, which 1.24 removed.
    "microrts": Peer(["gym-microrts==0.4.3", "numpy==1.23.5"], microrts_steps),
}


def serve_rounds(comparison: dict[str, Any], seconds: float) -> None:
    """It compiles and warms up once. Each line of input starts a round, of `seconds` and as many episodes as games."""
    games = comparison["games"]
    batch = PEERS[comparison["peer"]].steps(comparison["scenario"], games)
    next(batch)
    warm = time.perf_counter() + WARM_UP_SECONDS
    while time.perf_counter() < warm:
        next(batch)
    for _ in sys.stdin:
        steps, episodes, elapsed = 0, 0, 0.0
        while elapsed < seconds or episodes < games:
            took, ended = next(batch)
            steps, episodes, elapsed = steps + games, episodes + ended, elapsed + took
        print(RATE_PREFIX, steps / elapsed, sep="", flush=True)


def install(peer: Peer, folder: Path, python: str) -> Path:
    stamp, interpreter = folder / "installed.txt", folder / "bin" / "python"
    if not stamp.exists() or stamp.read_text().split() != peer.packages:
        print(f"Installing {' '.join(peer.packages)} in {folder}", file=sys.stderr)
        subprocess.run([python, "-m", "venv", str(folder)], check=True)
        subprocess.run([str(interpreter), "-m", "pip", "install", "-q", *peer.packages], stdout=sys.stderr, check=True)
        stamp.write_text(" ".join(peer.packages))
    return interpreter


def ask_for_round(peer: "subprocess.Popen[str]") -> float:
    assert peer.stdin
    assert peer.stdout
    print(file=peer.stdin, flush=True)
    for line in peer.stdout:
        if line.startswith(RATE_PREFIX):
            return float(line.removeprefix(RATE_PREFIX))
    raise subprocess.CalledProcessError(peer.wait(), peer.args)


def measure_ours(work: str) -> float:
    command = ["node", str(COMMAND_LINE), "bench", "--all", work, "--json"]
    result = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if result.returncode != 0:
        sys.exit(f"pylon-gym could not be measured on {work}")
    figures = json.loads(result.stdout)["figures"]
    return float(next(figure["value"] for figure in figures if figure["name"] == work))


def with_median(rates: list[float]) -> dict[str, Any]:
    return {"stepsPerSecond": statistics.median(rates), "rounds": rates}


def compare(comparison: dict[str, Any], folder: Path, args: argparse.Namespace) -> dict[str, Any]:
    """The two take turns, so that a drift in the machine's speed favours neither."""
    name, work = comparison["peer"], f"{comparison['work']}, {comparison['games']} games, from Python"
    our_rates: list[float] = []
    their_rates: list[float] = []
    try:
        interpreter = install(PEERS[name], folder / name, vars(args)[f"{name}_python"])
        command = [str(interpreter), __file__, f"--measure={comparison['work']}", f"--seconds={args.seconds}"]
        with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as peer:
            for _ in range(args.rounds):
                their_rates.append(ask_for_round(peer))
                print(f"{name}, {comparison['scenario']}: {their_rates[-1]:,.0f} steps/s", file=sys.stderr)
                our_rates.append(measure_ours(work))
        theirs = with_median(their_rates)
    except (OSError, subprocess.CalledProcessError) as error:
        print(f"{name} could not be installed or run, so its stated figure stands in: {error}", file=sys.stderr)
        theirs = {"stepsPerSecond": comparison["stepsPerSecond"], "stated": True}
    ours = with_median(our_rates or [measure_ours(work)])
    ratio = ours["stepsPerSecond"] / theirs["stepsPerSecond"]
    return {"work": work, "ours": ours, "peer": name, "theirs": theirs, "ratio": ratio, "target": comparison["target"]}


def describe(row: dict[str, Any]) -> str:
    source = "stated, NOT measured" if "stated" in row["theirs"] else "measured"
    return (
        f"{row['work']}: {row['ours']['stepsPerSecond']:,.0f} steps/s\n"
        f"  {row['peer']} ({source}): {row['theirs']['stepsPerSecond']:,.0f} steps/s\n"
        f"  ratio {row['ratio']:.2f}, target {row['target']}: {'met' if row['ratio'] >= row['target'] else 'MISSED'}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--keep", type=Path, help="a folder that keeps the peers' environments for the next run")
    parser.add_argument("--smax-python", default=sys.executable, help="Python 3.11 or later (default: this one)")
    parser.add_argument("--microrts-python", default="python3.9", help="Python 3.9, which its old packages need")
    parser.add_argument("--seconds", type=float, default=4, help="the least time for which each peer is measured")
    parser.add_argument("--rounds", type=int, default=5, help="how often each side is measured")
    parser.add_argument("--only", default="", help="only the comparisons whose name has this text")
    parser.add_argument("--json", action="store_true", help="print the result as one JSON object")
    parser.add_argument("--measure", help=argparse.SUPPRESS)
    args = parser.parse_args()
    if args.measure:
        serve_rounds(next(each for each in COMPARISONS if each["work"] == args.measure), args.seconds)
        return
    chosen = [each for each in COMPARISONS if args.only.lower() in each["work"].lower()]
    if not chosen:
        parser.error(f"no comparison's name has {args.only!r}: {'; '.join(each['work'] for each in COMPARISONS)}")
    if args.rounds < 1:
        parser.error("--rounds is at least 1")
    if not hasattr(os, "sched_setaffinity") or not COMMAND_LINE.exists():
        parser.error("this needs Linux, to hold every process to one core, and `npm run build`")
    core = max(os.sched_getaffinity(0))
    # Every process started from here inherits it.
    os.sched_setaffinity(0, {core})
    with tempfile.TemporaryDirectory() as scratch:
        folder = args.keep or Path(scratch)
        rows = [compare(each, folder, args) for each in chosen]
    print(json.dumps({"core": core, "rows": rows}) if args.json else "\n".join(map(describe, rows)))


if __name__ == "__main__":
    main()
