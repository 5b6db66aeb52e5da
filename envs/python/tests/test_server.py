"""Starting, sharing and losing servers."""

import _thread
import contextlib
import gc
import json
import multiprocessing
import os
import select
import signal
import socket
import subprocess
import sys
import threading
import time

import numpy as np
import pytest
from lifecycle import START_METHODS, count_leftovers

import pylon_gym
from pylon_gym import ServerError
from pylon_gym._connection import Connection
from pylon_gym._server import LocalServer

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs fork or SIGSTOP")


def server_of(env):
    return env.unwrapped._batch.server


@pytest.fixture
def serve():
    servers = []
    yield lambda *flags: servers.append(LocalServer(flags)) or servers[-1]
    for server in servers:
        server.stop()


def test_closing_stops_its_own_server(make):
    env = make(address=None)
    assert server_of(env).address.startswith("tcp://127.0.0.1:")
    assert server_of(env).process.poll() is None
    env.close()
    assert server_of(env).process.poll() is not None


def test_dropping_it_stops_its_own_server():
    process = server_of(pylon_gym.VectorEnv(num_envs=2)).process
    gc.collect()
    assert process.poll() is not None


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
@pytest.mark.parametrize("start_method", START_METHODS)
def test_making_and_closing_leaves_no_server_behind(start_method):
    assert count_leftovers(2, start_method) == 0


@posix_only
def test_a_killed_trainers_forked_child_does_not_keep_its_server_alive():
    script = """
import os, pylon_gym
env = pylon_gym.Env()
if os.fork() == 0:
    os.close(2)
    print("ready", flush=True)
os.read(0, 1)
"""
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-W", "ignore", "-c", script], **pipes) as trainer:
        assert trainer.stdout.readline() == b"ready\n"
        trainer.kill()
        assert select.select([trainer.stderr], [], [], 20)[0]
        assert trainer.stderr.read() == b""


def test_a_killed_trainer_takes_its_server_along():
    script = "import pylon_gym; env = pylon_gym.Env(); print('ready', flush=True); input()"
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen([sys.executable, "-c", script], text=True, **pipes) as trainer:
        assert trainer.stdout.readline() == "ready\n"
        trainer.kill()
        # The server shares the trainer's standard error, which therefore ends only when both have.
        assert trainer.communicate(timeout=20) == ("", "")


def test_closing_frees_its_games_on_a_shared_server(make, address, closing):
    env, other = make(), make()
    other.reset()
    env.close()
    with pytest.raises(ValueError, match="no such batch"):
        closing(Connection(address, 20)).request({"op": "expert", "batch": env.unwrapped._batch._hosting.token})
    assert other.step(0)[0] in other.observation_space


def test_a_killed_server_raises_for_its_owner_and_its_guests(make):
    owner = make(address=None)
    envs = [owner, make(address=server_of(owner).address)]
    for env in envs:
        env.reset()
    server_of(owner).stop()
    for env in envs:
        with pytest.raises(ServerError, match="has stopped"):
            env.step(0)


def test_an_address_with_no_server_raises(make):
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        with pytest.raises(ServerError, match="No server answers"):
            make(address=f"tcp://127.0.0.1:{unused.getsockname()[1]}", timeout=0.3)


def test_missing_node_is_explained(make, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(ServerError, match=r"needs Node\.js 20"):
        make(address=None)


def interrupt(env, server, failure, call):
    """The server is held still, so it carries out the request only after the client has given up."""
    server.process.send_signal(signal.SIGSTOP)
    if failure is ServerError:
        env._batch._hosting.connection.timeout = 0.2
    else:
        threading.Timer(0.2, _thread.interrupt_main).start()
    try:
        with pytest.raises(failure):
            call()
    finally:
        env._batch._hosting.connection.timeout = 20
        server.process.send_signal(signal.SIGCONT)


@posix_only
@pytest.mark.parametrize("failure", [ServerError, KeyboardInterrupt])
def test_an_interrupted_step_is_played_once_and_its_reply_is_never_taken_for_another(make, serve, failure):
    server = serve("--grace-seconds=0.5")
    env = make(address=server.address).unwrapped
    first, _ = env.reset(seed=1)
    interrupt(env, server, failure, lambda: env.step(0))
    # The games outlast a pause that is longer than the grace.
    time.sleep(1)
    with pytest.raises(ValueError, match="Repeat it with the same actions"):
        env.step(1)
    assert [env.step(0)[4]["loop"] for _ in range(2)] == [16, 32]
    interrupt(env, server, failure, lambda: env.step(0))
    assert np.array_equal(env.reset(seed=1)[0], first)
    assert env.step(1)[4]["loop"] == 16


def test_a_shared_server_frees_the_games_of_a_killed_client(make_vec, serve):
    server = serve("--grace-seconds=0.05", "--max-games=2")
    script = f"import pylon_gym; env = pylon_gym.Env(address={server.address!r}); print('ready', flush=True); input()"
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as trainer:
        assert trainer.stdout.readline().strip() == b"ready"
        with pytest.raises(ValueError, match="no room for 2 more"):
            make_vec(2, address=server.address)
        trainer.kill()
    for _ in range(200):
        with contextlib.suppress(ValueError):
            make_vec(2, address=server.address)
            return
        time.sleep(0.1)
    pytest.fail("The games were not freed")


def test_keys_let_a_client_in_and_their_lack_is_explained(make, serve, address, tmp_path):
    server = serve(f"--keys={tmp_path}")
    keys = tmp_path / "client.json"
    assert np.array_equal(make(address=server.address, keys=keys).reset(seed=1)[0], make().reset(seed=1)[0])
    forged = tmp_path / "forged.json"
    forged.write_text(json.dumps(json.loads(keys.read_text()) | {"serverKey": "12" * 32}))
    for target, given in [(server.address, None), (server.address, forged), (address, keys)]:
        with pytest.raises(ServerError, match="refused the connection"):
            make(address=target, keys=given)
    with pytest.raises(ValueError, match=r"server\.json is not"):
        make(address=server.address, keys=tmp_path / "server.json")


def test_what_a_module_prints_goes_to_standard_error(make_vec, tmp_path, capfd):
    path = tmp_path / "chatty.ts"
    path.write_text("console.log('hi'); export default { rewards: { chat: () => (console.log('x'.repeat(9e4)), 0) } };")
    envs = make_vec(2, address=None, modules=path, reward="chat", timeout=20)
    envs.reset()
    envs.step([0, 0])
    assert capfd.readouterr().err.startswith("hi\nxxx")


@posix_only
@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_forked_child_reconnects_and_leaves_the_server_running(make):
    env = make(address=None)
    first, _ = env.reset(seed=1)

    def child():
        assert np.array_equal(env.reset(seed=1)[0], first)
        env.close()

    process = multiprocessing.get_context("fork").Process(target=child, daemon=True)
    process.start()
    process.join(20)
    assert process.exitcode == 0
    assert np.array_equal(env.reset(seed=1)[0], first)


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_it_runs_in_gymnasiums_subprocesses(make_vec):
    envs = make_vec(2, address=None, vectorization_mode="async")
    assert np.array_equal(envs.reset(seed=1)[0], make_vec(2).reset(seed=1)[0])
