"""Raw-interface games through the `pysc2` package. `SC2PATH` names an install."""

import random
import unittest

from absl import app

# PySC2 4.0.0 passes `shuffle` a second argument as it is imported, which Python 3.11 has removed.
shuffle = random.shuffle
random.shuffle = lambda items, *_: shuffle(items)

from pysc2.env import sc2_env  # noqa: E402
from pysc2.lib import actions, features, units  # noqa: E402

RAW = actions.RAW_FUNCTIONS
SIDE = 64


def environment(*players):
    interface = features.AgentInterfaceFormat(
        action_space=actions.ActionSpace.RAW, use_raw_units=True, raw_resolution=SIDE
    )
    return sc2_env.SC2Env(
        map_name="Flat48",
        players=players,
        agent_interface_format=interface,
        step_mul=32,
        game_steps_per_episode=20_000,
        random_seed=1,
    )


def own(step, *types):
    mine = features.PlayerRelative.SELF
    return [unit for unit in step.observation.raw_units if unit.alliance == mine and unit.unit_type in types]


def rush(step):
    """Sends the Probes to the corner opposite their Nexus."""
    probes = [probe.tag for probe in own(step, units.Protoss.Probe) if step.first() or probe.order_length == 0]
    if not probes:
        return RAW.no_op()
    [nexus] = own(step, units.Protoss.Nexus)
    return RAW.Attack_pt("now", probes, (SIDE - nexus.x, SIDE - nexus.y))


def stand_aside(step):
    if not step.first():
        return RAW.no_op()
    return RAW.Move_pt("now", [scv.tag for scv in own(step, units.Terran.SCV)], (8, SIDE - 8))


def against_the_computer():
    computer = sc2_env.Bot(sc2_env.Race.zerg, sc2_env.Difficulty.very_easy)
    with environment(sc2_env.Agent(sc2_env.Race.terran), computer) as env:
        for _ in range(2):
            [step] = env.reset()
            assert (step.observation.game_loop, step.observation.player.minerals) == (0, 50)
            [centre] = own(step, units.Terran.CommandCenter)
            env.step([RAW.Train_SCV_quick("now", centre.tag)])
            [step] = env.step([RAW.no_op()], step_mul=300)
            assert step.observation.game_loop == 332
            assert len(own(step, units.Terran.SCV)) == 13


def two_agents():
    with environment(sc2_env.Agent(sc2_env.Race.protoss), sc2_env.Agent(sc2_env.Race.terran)) as env:
        for _ in range(2):
            first, second = env.reset()
            while not first.last():
                first, second = env.step([rush(first), stand_aside(second)])
            assert (first.reward, second.reward) == (1, -1)


def its_own_tests():
    names = [f"pysc2.tests.{name}_test" for name in ("ping", "general_actions", "debug")]
    result = unittest.TextTestRunner().run(unittest.defaultTestLoader.loadTestsFromNames(names))
    assert result.wasSuccessful()
    assert result.testsRun == len(names)


def main(_):
    its_own_tests()
    against_the_computer()
    two_agents()
    print("pysc2 played its games.")


if __name__ == "__main__":
    app.run(main)
