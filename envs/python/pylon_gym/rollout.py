"""`pylon-gym rollout` on Ray actors, each with a server of its own. It takes that command's flags, and those below."""

import argparse
import contextlib
import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tqdm import tqdm

from pylon_gym._errors import ServerError
from pylon_gym._node import node_command
from pylon_gym._ray import connect_to_ray
from pylon_gym._shards import AGENTS, Manifest, make_env, shard_path, write_shard
from pylon_gym._vector import VectorEnv

__all__: list[str] = []

_RETRIES = 3


class ShardWriter:
    def __init__(self, manifest: Manifest, folder: Path, modules: list[str]) -> None:
        self._manifest, self._folder, self._modules = manifest, folder, modules
        self._env: VectorEnv | None = None

    def write(self, shard: int) -> None:
        """Ray repeats it if the actor dies. No game is doubled, since it writes the same games to the same name."""
        self._env = self._env or make_env(self._manifest, self._modules)
        try:
            write_shard(self._env, self._manifest, self._folder, shard)
        except ServerError:
            self._env.close()
            self._env = None
            raise


def _write_shards(ray: Any, manifest: Manifest, folder: Path, modules: list[str], actors: int) -> Iterator[None]:
    """Writes the missing shards, and yields after each."""
    remote: Any = ray.remote(num_cpus=1, max_restarts=-1, max_task_retries=_RETRIES)(ShardWriter)
    missing = (shard for shard in range(manifest["shards"]) if not shard_path(folder, shard).exists())
    running = {}

    def assign(writer: Any, shard: int) -> None:
        running[writer.write.options(retry_exceptions=[ServerError]).remote(shard)] = writer

    for _, shard in zip(range(actors), missing, strict=False):
        assign(remote.remote(manifest, folder, modules), shard)
    while running:
        [done], _ = ray.wait(list(running))
        ray.get(done)
        writer = running.pop(done)
        if (following := next(missing, None)) is None:
            # Its core may be what another actor is waiting for.
            ray.kill(writer)
        else:
            assign(writer, following)
        yield


@contextlib.contextmanager
def _locked_folder(flags: list[str]) -> Iterator[dict[str, Any]]:
    """Yields the command's summary. The command checks the flags and the manifest, and holds the folder's lock."""
    command = [*node_command("cli.js"), "rollout", *flags, "--prepare", "--hold-lock", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None
        summary = process.stdout.readline()
        if not summary:
            sys.exit(process.wait())
        yield json.loads(summary)


def _main() -> None:
    parser = argparse.ArgumentParser(prog="python -m pylon_gym.rollout", description=__doc__, allow_abbrev=False)
    parser.add_argument("--out", type=Path, required=True, help="a folder that has this path on every node")
    parser.add_argument("--agent", default="expert", help=f"one of {', '.join(AGENTS)}")
    parser.add_argument("--module", action="append", default=[], type=os.path.abspath, help="as for the command")
    parser.add_argument("--workers", type=int, help="how many actors play (default: one for each core of the cluster)")
    parser.add_argument("--address", help="the Ray cluster (default: Ray's own choice)")
    parser.add_argument("--json", action="store_true", help="print the result as one JSON object")
    args, flags = parser.parse_known_args()
    if args.workers is not None and args.workers < 1:
        parser.error("--workers is a whole number from 1")
    if args.agent not in AGENTS:
        parser.error(
            f'Ray actors play {", ".join(AGENTS)}, not "{args.agent}". '
            "For a checkpoint or another agent, use `pylon-gym rollout`."
        )
    folder = args.out.resolve()
    flags += [f"--out={folder}", f"--agent={args.agent}", *(f"--module={path}" for path in args.module)]
    with _locked_folder(flags) as summary:
        del summary["played"]
        shards, kept = summary["shards"], summary["keptShards"]
        if kept < shards:
            manifest = json.loads((folder / "manifest.json").read_bytes())
            # Ray prints its warnings, such as that an actor died, on standard output.
            with contextlib.redirect_stdout(sys.stderr), connect_to_ray(args.address) as ray:
                actors = args.workers or max(1, int(ray.cluster_resources().get("CPU", 0)))
                written = _write_shards(ray, manifest, folder, args.module, actors)
                for _ in tqdm(written, total=shards, initial=kept, unit="shard"):
                    pass
    # Preparing again also removes the partial files of actors that died.
    with _locked_folder(flags) as final:
        if final["keptShards"] < shards:
            sys.exit(f"error: shards are missing from {folder}. Every node must share that folder.")
    print(json.dumps(summary) if args.json else f"Wrote {shards - kept} of the {shards} shards in {folder}.")


if __name__ == "__main__":
    try:
        _main()
    except OSError as error:
        # Ray wraps an actor's error in a subclass whose text is the whole traceback.
        sys.exit(f"error: {getattr(error, 'cause', error)}. The finished shards are kept.")
    except KeyboardInterrupt:
        print("Interrupted. The finished shards are kept, and the same command resumes.", file=sys.stderr)
        sys.exit(130)
