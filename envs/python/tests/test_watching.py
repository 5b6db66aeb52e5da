import contextlib
import gzip
import http.client
import json
import subprocess
from urllib.parse import urlsplit

import gymnasium as gym
import numpy as np
import pytest
from moviepy.video.io.ffmpeg_reader import ffmpeg_parse_infos

from pylon_gym._node import node_command
from pylon_gym.micro import MicroParallelEnv
from pylon_gym.self_play import SelfPlayEnv


def summaries(folder):
    for path in sorted(folder.iterdir()):
        header, *_, last = map(json.loads, gzip.decompress(path.read_bytes()).splitlines())
        yield header["seed"], last["loop"], last["end"]["reason"]


def test_it_records_the_file_that_eval_does(make, tmp_path):
    env = make(max_minutes=0.5, level=2, record=tmp_path / "python")
    env.reset(seed=4)
    while not env.step(env.unwrapped.expert_actions())[3]:
        pass
    flags = ["--max-minutes", "0.5", "--level", "2", "--seed", "4", "--games", "1", "--record", tmp_path / "eval"]
    subprocess.run([*node_command("cli.js"), "eval", *flags], check=True, capture_output=True)
    [ours], [theirs] = (list((tmp_path / name).iterdir()) for name in ["python", "eval"])
    assert (ours.name, ours.read_bytes()) == (theirs.name, theirs.read_bytes())


@pytest.mark.parametrize("settings", [{"address": None}, {"workers": 2}])
def test_a_batch_records_some_episodes_and_closing_saves_the_rest(make_vec, tmp_path, settings):
    envs = make_vec(3, max_minutes=0.05, autoreset_mode="SameStep", record=tmp_path, record_every=2, **settings)
    envs.reset(seed=1)
    infos = [envs.step(envs.expert_actions())[4] for _ in range(6)]
    assert infos[4]["final_info"]["loop"].tolist() == [67] * 3
    envs.close()
    assert list(summaries(tmp_path)) == [("1", 67, "truncated"), ("3", 67, "truncated"), ("2/1", 16, "unfinished")]


def test_record_video_writes_a_video(make, tmp_path):
    env = gym.wrappers.RecordVideo(make(render_mode="rgb_array", max_minutes=0.1), str(tmp_path / "videos"))
    env.reset(seed=1)
    height, width, _ = env.render().shape
    while not env.step(env.unwrapped.expert_actions())[3]:
        pass
    env.close()
    [video] = (tmp_path / "videos").glob("*.mp4")
    facts = ffmpeg_parse_infos(str(video))
    assert facts["video_size"] == [width, height]
    assert facts["video_n_frames"] >= 9


def test_a_batch_renders_each_game_as_a_single_environment_does(make, make_vec):
    for mode in ["rgb_array", "ansi"]:
        envs, env = make_vec(2, render_mode=mode, workers=2), make(render_mode=mode)
        envs.reset(seed=1)
        env.reset(seed=2)
        first, second = envs.render()
        assert np.array_equal(second, env.render())
        assert not np.array_equal(first, second)


@pytest.mark.parametrize("form", [MicroParallelEnv, SelfPlayEnv])
def test_the_pettingzoo_forms_render(address, closing, form):
    env = closing(form(address=address, render_mode="rgb_array"))
    env.reset(seed=1)
    picture = env.render()
    assert (picture.dtype, picture.shape[2]) == (np.uint8, 3)
    assert len(np.unique(picture.reshape(-1, 3), axis=0)) > 20


def test_wrong_settings_are_refused(make, tmp_path):
    (tmp_path / "file").touch()
    for settings, message in [
        ({"record": tmp_path / "file"}, "Cannot record to"),
        ({"record": True}, "path of a folder"),
        ({"record": tmp_path, "record_every": 0}, "record_every"),
    ]:
        with pytest.raises(ValueError, match=message):
            make(**settings)
    with pytest.raises(ValueError, match="rgb_array, ansi"):
        MicroParallelEnv(render_mode="human")


def test_a_live_server_streams_one_episode_of_a_client(make_vec):
    flags = ["--address", "tcp://127.0.0.1:*", "--live", "--json", "--exit-with-stdin"]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*node_command("cli.js"), "serve", *flags], **pipes) as server:
        told = json.loads(server.stdout.readline())
        envs = make_vec(2, address=told["address"], max_minutes=0.05)
        envs.reset(seed=1)
        with contextlib.closing(http.client.HTTPConnection(urlsplit(told["live"]).netloc, timeout=30)) as browser:
            browser.request("GET", "/stream")
            stream = browser.getresponse()
            for _ in range(12):
                envs.step(envs.expert_actions())
            header, *_, last = map(json.loads, stream.read().splitlines())
        envs.close()
    assert (header["env"], last["loop"], last["end"]["reason"]) == ("Melee-v0", 67, "truncated")
