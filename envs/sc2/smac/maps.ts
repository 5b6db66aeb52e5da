/** SMAC's and SMACv2's maps: the fights of `Micro-v1`, with what those maps' scripts do between episodes. */

import type { UnitName } from "../../../src/catalog/ids.js";
import { RULE_SETS } from "../../../src/catalog/rules.js";
import { typeNamed } from "../../../src/catalog/units.js";
import { CELL } from "../../../src/core/fixed.js";
import { RandomStream } from "../../../src/core/random.js";
import { type Game, PLAYERS, resolve, runTo, setScene, startEmptyGame } from "../../../src/game/index.js";
import { Ground } from "../../../src/maps/game-map.js";
import { ALLIES, ENEMIES, isAlive } from "../../micro/battle.js";
import { FIELD_SIDE } from "../../micro/scenarios/scenario.js";
import { createArmies, sendIdleEnemies, setupFor, stopAutocast, TRIGGER_LOOPS } from "../../micro/v1/battle.js";
import { SMAC } from "../../micro/v1/built-in.js";
import { HEIGHT_BYTES } from "../../micro/v1/observation.js";
import { fileOf } from "../../micro/v1/options.js";
import type { Body } from "../../micro/v1/placement.js";
import { ALLY_TYPES } from "../../micro/v1/roster.js";
import { type Scenario as Fight, scenarioOf } from "../../micro/v1/scenario.js";
import { BORDER } from "../../micro/v1/terrain.js";
import { FIRST_CUSTOM_TYPE } from "../raw/ids.js";
import type { ApiMap, CustomType, Scenario } from "../server/scenario.js";

/** SMACv2's one map. It starts empty, and the client creates both armies. */
const SMAC_V2_MAP = "32x32_flat";
// biome-ignore format: a list reads better on one line
const SMAC_V2_TYPES: readonly UnitName[] = [
  "Baneling", "Colossus", "Hydralisk", "Marauder", "Marine", "Medivac", "Stalker", "Zealot", "Zergling",
];

export const SMAC_MAP_NAMES = [...Object.keys(SMAC), SMAC_V2_MAP];

/** SMAC tells its agents' types apart by their ids, which must follow each other in alphabetical order. */
function customTypesOf(names: readonly UnitName[]): CustomType[] {
  return names.toSorted().map((name, i) => ({
    id: FIRST_CUSTOM_TYPE + i,
    name: `${name}_RL`,
    type: typeNamed(ALLY_TYPES[name] ?? name),
  }));
}

/** A scene command is recorded, so that `save_replay` has every episode. */
function createInScene(g: Game, player: number, { type, x, y }: Body): number {
  const unit = { player, type: type.name as UnitName, x: x / CELL, y: y / CELL };
  return resolve(g, setScene(g, { kind: "create", ...unit, overlap: true }) as number);
}

/** One game holds all of a client's episodes. Each ends when the client has killed what was left. */
class SmacScenario implements Scenario {
  readonly game: Game;
  readonly customTypes: readonly CustomType[];
  private readonly random: RandomStream;
  /** The loop at which this episode's armies were created. */
  private createdAt: number | undefined;

  constructor(
    private readonly fight: Fight,
    seed: string,
  ) {
    // A scene command puts a Spine Crawler only on buildable ground.
    const ground = fight.map.ground.map((kind) => (kind === Ground.Blocked ? kind : Ground.Buildable));
    // A client may queue orders, and grant upgrades.
    const setup = { ...setupFor(fight, RULE_SETS.ladder), map: { ...fight.map, ground }, isPlainFight: false };
    this.game = startEmptyGame(fight.isSmacV2 ? { ...setup, slots: undefined } : setup, seed);
    this.customTypes = customTypesOf(fight.isSmacV2 ? SMAC_V2_TYPES : fight.sides[ALLIES].types);
    this.random = new RandomStream(seed, "scenario");
    this.respawn();
  }

  playTo(loop: number): void {
    const { game } = this;
    while (game.loop < loop) {
      if (game.entityCount(ENEMIES) === 0) this.createdAt = undefined;
      else this.createdAt ??= this.welcomeArmies();
      const isTriggered = (game.loop - (this.createdAt ?? 0)) % TRIGGER_LOOPS === 0;
      if (isTriggered && this.fight.enemyOrder === "nearest") sendIdleEnemies(game);
      runTo(game, game.loop + 1);
      this.respawn();
    }
  }

  private welcomeArmies(): number {
    const { game } = this;
    for (let e = ALLIES; e < game.slotEnd; e += PLAYERS) if (isAlive(game, e)) stopAutocast(game, e);
    return game.loop;
  }

  private respawn(): void {
    const { game, fight } = this;
    if (fight.isSmacV2 || game.entityCount(ALLIES) + game.entityCount(ENEMIES) > 0) return;
    createArmies(game, fight, this.random, createInScene);
    this.createdAt = game.loop;
  }
}

export function smacMap(name: string): ApiMap {
  // All of SMACv2's fights have the same ground and the same script.
  const fight = scenarioOf(fileOf(name === SMAC_V2_MAP ? "10gen_terran" : name));
  return {
    name,
    playable: [BORDER, BORDER, FIELD_SIDE - BORDER, FIELD_SIDE - BORDER],
    heights: fight.map.level.map((level) => HEIGHT_BYTES[level]),
    start: ({ seed }) => new SmacScenario(fight, seed),
  };
}
