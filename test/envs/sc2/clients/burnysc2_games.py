"""Games through the `burnysc2` package. `SC2PATH` names an install, and the arguments are the `pylon-gym` command."""

import asyncio
import json
import random
import subprocess
import sys

import aiohttp
from bots import Pacifist, WallAndMarines, WorkerRush
from loguru import logger
from sc2 import maps
from sc2.client import Client
from sc2.data import Difficulty, Race, Result
from sc2.main import _play_game, run_game
from sc2.player import Bot, Computer
from sc2.portconfig import Portconfig

TIME_LIMIT = 15 * 60


def against_the_computer():
    bot = WallAndMarines()
    players = [Bot(Race.Terran, bot), Computer(Race.Zerg, Difficulty.VeryEasy)]
    result = run_game(maps.get("(2)CatalystLE"), players, realtime=False, random_seed=1, game_time_limit=TIME_LIMIT)
    assert result == Result.Victory, result
    assert bot.was_walled_in


def rivals():
    return [Bot(Race.Protoss, Pacifist()), Bot(Race.Zerg, WorkerRush())]


def two_launched_processes():
    results = run_game(maps.get("Flat48"), rivals(), realtime=False, random_seed=1, game_time_limit=TIME_LIMIT)
    assert results == [Result.Defeat, Result.Victory], results


async def join_as_on_a_ladder(player, port):
    async with aiohttp.ClientSession() as session, session.ws_connect(f"ws://127.0.0.1:{port}/sc2api") as socket:
        ports = Portconfig(server_ports=[port + 2, port + 3], player_ports=[[port + 4, port + 5]])
        return await _play_game(player, Client(socket), False, ports, TIME_LIMIT)


async def two_ladder_bots(command):
    flags = ["--port", "0", "--opponent-port", "0", "--map", "Flat48", "--json"]
    with subprocess.Popen([*command, "sc2", "host", *flags], stdout=subprocess.PIPE) as host:
        try:
            ports = json.loads(host.stdout.readline())["ports"]
            results = await asyncio.gather(*map(join_as_on_a_ladder, rivals(), ports))
            assert results == [Result.Defeat, Result.Victory], results
            assert json.loads(host.stdout.readline())["results"] == ["defeat", "victory"]
            assert host.wait(10) == 0
        finally:
            host.kill()


if __name__ == "__main__":
    # python-sc2 draws among the places for a building.
    random.seed(1)
    logger.remove()
    logger.add(sys.stderr, level="WARNING")
    against_the_computer()
    two_launched_processes()
    asyncio.run(two_ladder_bots(sys.argv[1:]))
    print("burnysc2 played its games.")
