/** An evolutionary search for the one-base script that does best against a level. */

import { VERSIONS } from "../../src/bots/version.js";
import { RandomStream } from "../../src/core/random.js";
import { type Game, Ledger, ledgerTotal, Outcome, outcomeFor } from "../../src/game/index.js";
import { LOOPS_PER_MINUTE, type Player, type Setting, startGame } from "./game.js";
import { KNOWN_SCRIPTS } from "./known-scripts.js";
import { SCRIPT_UNITS, type Script } from "./script-plan.js";

const RANDOM_SCRIPTS = 48;
const GENERATIONS = 3;
const PARENTS = 12;
const CHILDREN = 24;
const FINALISTS = 4;
/** Games for a new script, for a parent in each generation, and for a finalist. */
const [TRIAL_GAMES, PARENT_GAMES, FINAL_GAMES] = [2, 4, 20];
/** A script starts as if it had lost this many games, so that a lucky few do not carry it. */
const PRIOR_LOSSES = 1.5;

const TRIAL_LOOPS = 15 * LOOPS_PER_MINUTE;
const LOOK_LOOPS = 224;
/** A trial ends once one side has this many times the other's supply, and more. */
const HOPELESS_SUPPLY = { times: 3, more: 15 };
/** What a script that does not win can score by trading well, and the losses that it is charged in any case. */
const [TRADE_SCORE, LEAST_LOSSES] = [0.4, 1500];

const ATTACK_SIZES = [1, 2, 3, 4, 5, 6, 8, 10, 12, 14, 18, 24, 30, 40];
const LONGEST_MIX = 5;

interface Candidate {
  readonly script: Script;
  games: number;
  score: number;
}

function randomScript(random: RandomStream, race = random.pick(VERSIONS.v1.races)): Script {
  const units = SCRIPT_UNITS[race];
  // The lower of two draws, so that early units are the likelier.
  const unit = () => units[Math.min(random.between(0, units.length - 1), random.between(0, units.length - 1))];
  return {
    race,
    mix: [
      ...Array(random.between(1, LONGEST_MIX - 2)).fill(unit()),
      ...Array.from({ length: random.between(0, 2) }, unit),
    ],
    workers: random.between(13, 24),
    producers: random.between(1, race === "zerg" ? 3 : 6),
    proxy: race !== "zerg" && random.next() < 0.25,
    attackAt: random.pick(ATTACK_SIZES),
    waves: random.next() < 0.5,
    withWorkers: random.next() < 0.25,
    upgrades: random.next() < 0.5,
  };
}

/** It takes two of its figures from a random script of its race. */
function mutate(script: Script, random: RandomStream): Script {
  const other = randomScript(random, script.race);
  const donor = { ...other, mix: [...script.mix.slice(0, random.between(1, LONGEST_MIX - 1)), other.mix[0]] };
  const keys = Object.keys(script).filter((key) => key !== "race") as (keyof Script)[];
  const [first, second] = [random.pick(keys), random.pick(keys)];
  return { ...script, [first]: donor[first], [second]: donor[second] };
}

function isHopeless(g: Game, player: number): boolean {
  return g.supplyUsed(1 - player) > HOPELESS_SUPPLY.times * g.supplyUsed(player) + HOPELESS_SUPPLY.more;
}

/** From 0 to 1. Trials only rank scripts, so they stop early; a reported figure comes from whole games. */
function playTrial(script: Script, rival: Player, setting: Setting, seed: number): number {
  const { match, seat } = startGame(script, rival, setting, seed);
  const g = match.game;
  while (g.outcome === Outcome.Playing && g.loop < TRIAL_LOOPS && !isHopeless(g, 0) && !isHopeless(g, 1)) {
    match.playTo(g.loop + LOOK_LOOPS);
  }
  if (outcomeFor(g, seat) === "win" || isHopeless(g, 1 - seat)) return 1;
  const [lost, killed] = [seat, 1 - seat].map((player) => ledgerTotal(g, player, Ledger.Lost));
  return (TRADE_SCORE * killed) / (Math.max(LEAST_LOSSES, lost) + killed);
}

/** The best first. Its games use the seeds from `firstSeed` up, each once. */
export function searchScripts(rival: Player, setting: Setting, firstSeed: number, effort = 1): Script[] {
  const random = new RandomStream(`${firstSeed}`, "scripts");
  const scaled = (count: number) => Math.ceil(count * effort);
  let seed = firstSeed;
  const play = (candidate: Candidate, games: number) => {
    for (let i = 0; i < games; i++) candidate.score += playTrial(candidate.script, rival, setting, seed++);
    candidate.games += games;
    return candidate;
  };
  const rating = ({ score, games }: Candidate) => score / (games + PRIOR_LOSSES);
  const bestOf = (candidates: Candidate[], count: number) =>
    candidates.sort((a, b) => rating(b) - rating(a)).slice(0, scaled(count));
  const trial = (script: Script) => play({ script, games: 0, score: 0 }, TRIAL_GAMES);

  const known = KNOWN_SCRIPTS.slice(0, scaled(KNOWN_SCRIPTS.length));
  const pool = [...known, ...Array.from({ length: scaled(RANDOM_SCRIPTS) }, () => randomScript(random))].map(trial);
  for (let generation = 0; generation <= GENERATIONS; generation++) {
    const parents = bestOf(
      bestOf(pool, PARENTS).map((each) => play(each, PARENT_GAMES)),
      PARENTS / 2,
    );
    if (generation === GENERATIONS) break;
    for (let i = 0; i < scaled(CHILDREN); i++) pool.push(trial(mutate(random.pick(parents).script, random)));
  }
  const finalists = bestOf(pool, FINALISTS).map((each) => play(each, scaled(FINAL_GAMES)));
  return bestOf(finalists, FINALISTS).map(({ script }) => script);
}
