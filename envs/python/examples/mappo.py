"""Trains recurrent MAPPO (Yu and others, 2022) on a fight of Micro-v1, and counts its wins on unseen seeds."""

import argparse
import contextlib
import csv
import time
from collections import deque
from pathlib import Path
from typing import Any, NamedTuple

import torch
from torch import Tensor, nn

from pylon_gym import VectorEnv

GAMES = 256
HORIZON = 16
# Gradients go back through this many steps of an agent's memory.
CHUNK = 4
EPOCHS = 2
MINIBATCHES = 4
WIDTH = 64
KEY_WIDTH = 16
LEARNING_RATE = 4e-3
ENTROPY_WEIGHT = 0.02
DISCOUNT = 0.99
LAMBDA = 0.9
CLIP = 0.2
MAX_GRADIENT_NORM = 0.5
# Game i of a batch plays seed + i, so runs are spaced apart. Evaluation has the seeds below the first run's.
SEEDS_PER_RUN = 1_000_000


class Actor(nn.Module):
    """All agents share it. It scores each enemy by that enemy's own fields, so what it learns of one holds for all."""

    def __init__(self, fields: list[str], choices: int) -> None:
        super().__init__()
        columns = [i for i, name in enumerate(fields) if name.startswith("enemy")]
        self.enemy_columns = slice(columns[0], columns[-1] + 1)
        self.enemies = len({fields[i].split(".")[0] for i in columns})
        self.encoder = nn.Sequential(nn.Linear(len(fields), WIDTH), nn.LayerNorm(WIDTH), nn.ReLU())
        self.memory = nn.GRUCell(WIDTH, WIDTH)
        self.keys = nn.Sequential(nn.Linear(len(columns) // self.enemies, KEY_WIDTH), nn.ReLU())
        self.head = nn.Linear(WIDTH, choices + KEY_WIDTH)

    def forward(self, seen: Tensor, masks: Tensor, memory: Tensor, goes_on: Tensor) -> tuple[Tensor, Tensor]:
        """The log-probabilities by step, agent and action, and the memory after the last step."""
        encoded = self.encoder(seen)
        memories = []
        for step in range(len(seen)):
            memories.append(self.memory(encoded[step], memory))
            memory = memories[-1] * goes_on[step, :, None]
        logits, query = self.head(encoded + torch.stack(memories)).tensor_split([-KEY_WIDTH], -1)
        keys = self.keys(torch.unflatten(seen[..., self.enemy_columns], -1, (self.enemies, -1)))
        scores = (keys * query.unsqueeze(-2)).sum(-1)
        # Six actions come before the targets.
        logits = logits + nn.functional.pad(scores, (6, logits.shape[-1] - 6 - self.enemies))
        return logits.masked_fill(~masks, -1e4).log_softmax(-1), memory


class Step(NamedTuple):
    """The first five have a row for each agent of each game, and the rest one for each game."""

    seen: Tensor
    masks: Tensor
    memory: Tensor
    actions: Tensor
    log_probabilities: Tensor
    state: Tensor
    rewards: Tensor
    goes_on: Tensor


class Games:
    def __init__(self, scenario: str, count: int, seed: int) -> None:
        options: dict[str, Any] = {"state": True, "state_last_action": False, "state_timestep_number": True}
        self.envs = VectorEnv(
            "Micro-v1", count, scenario=scenario, masked_action="error", autoreset_mode="SameStep", workers=2, **options
        )
        self.observation = self.envs.reset(seed=seed)[0]
        self.shape = self.observation["agents"].shape[:2]
        self.memory = torch.zeros(count * self.shape[1], WIDTH)

    @property
    def masks(self) -> Tensor:
        return torch.from_numpy(self.envs.action_masks()).view(len(self.memory), -1)

    @property
    def state(self) -> Tensor:
        return torch.from_numpy(self.observation["state"])

    @torch.no_grad()
    def step(self, actor: Actor) -> tuple[Step, dict[int, bool]]:
        """Also tells, for each game that ended, whether it was won."""
        seen, masks, memory, state = (
            torch.from_numpy(self.observation["agents"]).flatten(0, 1),
            self.masks,
            self.memory,
            self.state,
        )
        [logs], next_memory = actor(seen[None], masks[None], memory, torch.ones(1, len(memory)))
        actions = torch.multinomial(logs.exp(), 1)
        self.observation, rewards, terminated, truncated, infos = self.envs.step(actions.view(self.shape).numpy())
        # The state has the time, so the step limit is an ending like any other.
        goes_on = torch.from_numpy(~(terminated | truncated))
        self.memory = next_memory * goes_on.repeat_interleave(self.shape[1])[:, None]
        wins = {game: bool(infos["final_info"]["battle_won"][game]) for game in (~goes_on).nonzero().flatten().tolist()}
        return Step(
            seen, masks, memory, actions, logs.gather(1, actions), state, torch.from_numpy(rewards).float(), goes_on
        ), wins


@torch.no_grad()
def estimate_advantages(critic: nn.Module, played: Step, last_state: Tensor) -> tuple[Tensor, Tensor]:
    """The advantages, standardised, and the returns."""
    values = critic(torch.cat([played.state, last_state[None]])).squeeze(-1)
    advantages = torch.zeros_like(values)
    for step in reversed(range(HORIZON)):
        future = played.goes_on[step] * DISCOUNT * (values[step + 1] + LAMBDA * advantages[step + 1])
        advantages[step] = played.rewards[step] / 10 + future - values[step]
    advantages = advantages[:-1]
    return (advantages - advantages.mean()) / (advantages.std() + 1e-8), advantages + values[:-1]


def in_chunks(table: Tensor) -> Tensor:
    """From [step, rows of all games, ...] to [step of a chunk, chunk of a game, that game's rows, ...]."""
    by_game = table.view(HORIZON // CHUNK, CHUNK, GAMES, -1, *table.shape[2:])
    return by_game.transpose(0, 1).flatten(1, 2)


def learn(
    actor: Actor, critic: nn.Module, optimiser: torch.optim.Optimizer, played: Step, games: Games, left: float
) -> None:
    tables = [in_chunks(each) for each in (*played, *estimate_advantages(critic, played, games.state))]
    for group in optimiser.param_groups:
        group["lr"] = LEARNING_RATE * left
    for _ in range(EPOCHS):
        for chosen in torch.randperm(tables[0].shape[1]).chunk(MINIBATCHES):
            *parts, advantages, returns = (table[:, chosen].flatten(1, 2) for table in tables)
            batch = Step(*parts)
            goes_on, advantages = (each.repeat_interleave(games.shape[1], 1) for each in (batch.goes_on, advantages))
            logs, _ = actor(batch.seen, batch.masks, batch.memory[0], goes_on)
            ratios = (logs.gather(-1, batch.actions) - batch.log_probabilities).exp().squeeze(-1)
            gains = torch.minimum(ratios * advantages, ratios.clamp(1 - CLIP, 1 + CLIP) * advantages)
            entropy = -(logs.exp() * logs).sum(-1)
            # Only the dead may do nothing.
            is_alive = ~batch.masks[..., 0]
            value_loss = (critic(batch.state).squeeze(-1) - returns).square().mean()
            optimiser.zero_grad()
            (value_loss - (gains + ENTROPY_WEIGHT * left * entropy)[is_alive].mean()).backward()
            nn.utils.clip_grad_norm_(actor.parameters(), MAX_GRADIENT_NORM)
            optimiser.step()


def train(games: Games, actor: Actor, seconds: float, progress: Path) -> None:
    critic = nn.Sequential(
        nn.Linear(games.state.shape[1], 2 * WIDTH),
        nn.ReLU(),
        nn.Linear(2 * WIDTH, 2 * WIDTH),
        nn.ReLU(),
        nn.Linear(2 * WIDTH, 1),
    )
    optimiser = torch.optim.Adam([*actor.parameters(), *critic.parameters()], eps=1e-5)
    recent: deque[bool] = deque(maxlen=500)
    with progress.open("w", newline="", buffering=1) as file:
        rows = csv.writer(file)
        rows.writerow(["seconds", "steps", "win_rate"])
        start, elapsed, steps = time.monotonic(), 0.0, 0
        while elapsed < seconds:
            for _ in range(20):
                played, endings = zip(*(games.step(actor) for _ in range(HORIZON)), strict=True)
                recent.extend(won for ending in endings for won in ending.values())
                segment = Step(*map(torch.stack, zip(*played, strict=True)))
                learn(actor, critic, optimiser, segment, games, 1 - elapsed / seconds)
                steps += HORIZON * GAMES
            elapsed, rate = time.monotonic() - start, sum(recent) / max(1, len(recent))
            rows.writerow([f"{elapsed:.1f}", steps, f"{rate:.3f}"])
            print(f"{elapsed:4.0f} s {steps:>10,} steps, won {rate:.0%} of the last {len(recent)}", flush=True)


def count_wins(actor: Actor, scenario: str, count: int) -> int:
    """In one game on each seed from 1, with actions drawn as in training."""
    games = Games(scenario, count, 1)
    firsts: dict[int, bool] = {}
    with contextlib.closing(games.envs):
        while len(firsts) < count:
            firsts = games.step(actor)[1] | firsts
    return sum(firsts.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--scenario", default="5m_vs_6m", help="a name or a file")
    parser.add_argument("--minutes", type=float, default=20, help="how long to train")
    parser.add_argument("--seed", type=int, default=0, help="of the networks and the training games")
    parser.add_argument("--out", type=Path, default="runs/mappo", help="a new folder for the actor and the log")
    parser.add_argument("--eval-games", type=int, default=200, help="how many unseen seeds to play")
    args = parser.parse_args()
    if not (args.minutes > 0 and 1 <= args.eval_games <= 1000 and 0 <= args.seed < 2**32):
        parser.error("--minutes must be above 0, --eval-games from 1 to 1000, and --seed from 0 to 2^32 - 1")
    if args.out.is_file() or any(args.out.glob("*")):
        parser.error(f"{args.out} is in use: give --out a new or empty folder")
    try:
        games = Games(args.scenario, GAMES, (args.seed + 1) * SEEDS_PER_RUN)
    except ValueError as error:
        parser.error(str(error))
    args.out.mkdir(parents=True, exist_ok=True)

    torch.manual_seed(args.seed)
    actor = Actor(games.envs.observation_fields["agents"], games.masks.shape[1])
    with contextlib.closing(games.envs):
        try:
            train(games, actor, args.minutes * 60, args.out / "progress.csv")
        finally:
            torch.save(actor.state_dict(), args.out / "actor.pt")
    wins = count_wins(actor, args.scenario, args.eval_games)
    print(f"Won {wins} of {args.eval_games} games of {args.scenario} on unseen seeds")


if __name__ == "__main__":
    main()
