"""A full disk, which a limit on the size of files stands for, and many open environments."""

import contextlib
import gzip
import json

import pytest

from pylon_gym import Env, ServerError, _recordings

resource = pytest.importorskip("resource", reason="Windows has no such limits")

# Each episode takes five steps.
SHORT = {"max_minutes": 0.05, "autoreset_mode": "SameStep"}


@contextlib.contextmanager
def limited(kind, value):
    before = resource.getrlimit(kind)
    resource.setrlimit(kind, (value, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(kind, before)


def full_disk():
    return limited(resource.RLIMIT_FSIZE, 1000)


def seeds_in(folder):
    return [json.loads(gzip.decompress(path.read_bytes()).splitlines()[0])["seed"] for path in sorted(folder.iterdir())]


def test_a_full_disk_loses_and_doubles_no_recording_and_no_step(make_vec, tmp_path):
    envs = make_vec(2, record=tmp_path, **SHORT)
    envs.reset(seed=1)
    snapshot = envs.snapshot(0)
    with full_disk():
        truncated = [envs.step([0, 0])[3] for _ in range(5)][-1]
        for call in [lambda: envs.step([0, 0]), envs.reset, lambda: envs.restore(snapshot)]:
            with pytest.raises(ValueError, match=r"Cannot record to .*: File too large"):
                call()
    assert truncated.all()
    assert list(tmp_path.iterdir()) == []
    assert envs.step([0, 0])[4]["loop"].tolist() == [16, 16]
    assert seeds_in(tmp_path) == ["1", "2"]

    with full_disk(), pytest.raises(OSError, match="Cannot record to"):
        envs.close()
    envs.close()
    assert seeds_in(tmp_path) == ["1", "2", "1/1", "2/1"]
    assert max(path.name for path in tmp_path.iterdir()) == "game-000004.pylon"


def test_a_step_that_is_interrupted_while_it_saves_records_each_episode_once(make_vec, tmp_path, monkeypatch):
    create = _recordings._create_atomically

    def interrupt_the_second(path, content):
        if path.name == "game-000002.pylon":
            raise KeyboardInterrupt
        return create(path, content)

    envs = make_vec(2, record=tmp_path, **SHORT)
    envs.reset(seed=1)
    for _ in range(4):
        envs.step([0, 0])
    with monkeypatch.context() as patch:
        patch.setattr(_recordings, "_create_atomically", interrupt_the_second)
        with pytest.raises(KeyboardInterrupt):
            envs.step([0, 0])
    assert envs.step([0, 0])[3].all()
    assert seeds_in(tmp_path) == ["1", "2"]


def test_a_process_holds_as_many_environments_as_its_file_limit_allows(address):
    files = min(4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1])
    if files < 4096:
        pytest.skip("The hard limit on open files is too low")
    with limited(resource.RLIMIT_NOFILE, files), contextlib.ExitStack() as stack:
        envs = [stack.enter_context(Env("Micro-v0", address=address)) for _ in range(400)]
        assert envs[-1].reset(seed=1)[1] == envs[0].reset(seed=1)[1]
        with limited(resource.RLIMIT_NOFILE, 100), pytest.raises(ServerError, match="ulimit -n"):
            Env("Micro-v0", address=address)
