import type { Outcome } from "../engine/state/enums.js";
import { SUPPLY_PARTS } from "./catalog-image.js";
import { AreaI32, GameI32, MemoryI32, PlayerI32, ResourceI32, ResourceU8 } from "./compiled/layouts.js";
import { EntityView } from "./entity-view.js";
import type { Intent, SceneCommand } from "./intent.js";

/** Hears of all that is done to a game from outside, and of each update of sight. */
export interface GameListener {
  noteIntent(player: number, intent: Intent): void;
  noteScene(command: SceneCommand): void;
  noteUpdate(): void;
}

/** One game, to be read. It changes only through intents, scene commands and `runTo`. */
export class Game extends EntityView {
  listener: GameListener | undefined = undefined;

  get width(): number {
    return this.setup.map.width;
  }

  get height(): number {
    return this.setup.map.height;
  }

  get slots(): number {
    return this.setup.slots ?? this.setup.roster.slots;
  }

  get loop(): number {
    return this.i32[this.gameAt + GameI32.loop];
  }

  get outcome(): Outcome {
    return this.i32[this.gameAt + GameI32.outcome];
  }

  /** One past the highest slot that was ever used. */
  get slotEnd(): number {
    return this.i32[this.gameAt + GameI32.slotEnd];
  }

  get neutralCount(): number {
    return this.i32[this.gameAt + GameI32.neutralCount];
  }

  /** How many spells are on the map. */
  get areaCount(): number {
    return this.i32[this.gameAt + GameI32.areaCount];
  }

  minerals(player: number): number {
    return this.i32[this.playersAt + player * PlayerI32.SIZE + PlayerI32.minerals];
  }

  gas(player: number): number {
    return this.i32[this.playersAt + player * PlayerI32.SIZE + PlayerI32.gas];
  }

  entityCount(player: number): number {
    return this.i32[this.playersAt + player * PlayerI32.SIZE + PlayerI32.entityCount];
  }

  /** How many of the enemy's entities it sees. */
  visibleEnemies(player: number): number {
    return this.i32[this.playersAt + player * PlayerI32.SIZE + PlayerI32.visibleEnemies];
  }

  /** How many enemy buildings it remembers, from `firstMemory` on. */
  memoryCount(player: number): number {
    return this.i32[this.playersAt + player * PlayerI32.SIZE + PlayerI32.memoryCount];
  }

  /** `Cheat` bits. */
  cheats(player: number): number {
    return this.i32[this.playersAt + player * PlayerI32.SIZE + PlayerI32.cheats];
  }

  supplyUsed(player: number): number {
    return this.i32[this.playersAt + player * PlayerI32.SIZE + PlayerI32.supplyUsed] / SUPPLY_PARTS;
  }

  supplyProvided(player: number): number {
    return this.i32[this.playersAt + player * PlayerI32.SIZE + PlayerI32.supplyProvided] / SUPPLY_PARTS;
  }

  /** It grows whenever the places where the player may build could have changed. */
  siteVersion(player: number): number {
    return this.i32[this.siteVersionsAt + player];
  }

  resourceX(resource: number): number {
    return this.i32[this.resourcesAt + resource * ResourceI32.SIZE + ResourceI32.x];
  }

  resourceY(resource: number): number {
    return this.i32[this.resourcesAt + resource * ResourceI32.SIZE + ResourceI32.y];
  }

  resourceLeft(resource: number): number {
    return this.i32[this.resourcesAt + resource * ResourceI32.SIZE + ResourceI32.left];
  }

  resourceWorkers(resource: number): number {
    return this.i32[this.resourcesAt + resource * ResourceI32.SIZE + ResourceI32.workers];
  }

  /** An index into the map's bases, or `NONE`. */
  resourceBase(resource: number): number {
    return this.i32[this.resourcesAt + resource * ResourceI32.SIZE + ResourceI32.base];
  }

  /** Whether the player is yet to see that it is gone. */
  believesInResource(player: number, resource: number): boolean {
    return (this.i32[this.resourcesAt + resource * ResourceI32.SIZE + ResourceI32.believedBy] & (1 << player)) !== 0;
  }

  /** The tag of the building on a geyser. It may be dead. */
  resourceMine(resource: number): number {
    return this.i32[this.resourcesAt + resource * ResourceI32.SIZE + ResourceI32.mine];
  }

  isGeyser(resource: number): boolean {
    return this.u8[4 * this.resourcesAt + resource * ResourceU8.SIZE + ResourceU8.isGas] !== 0;
  }

  memoryTag(index: number): number {
    return this.i32[this.memoriesAt + index * MemoryI32.SIZE + MemoryI32.tag];
  }

  memoryType(index: number): number {
    return this.i32[this.memoriesAt + index * MemoryI32.SIZE + MemoryI32.type];
  }

  memoryX(index: number): number {
    return this.i32[this.memoriesAt + index * MemoryI32.SIZE + MemoryI32.x];
  }

  memoryY(index: number): number {
    return this.i32[this.memoriesAt + index * MemoryI32.SIZE + MemoryI32.y];
  }

  memorySeenAt(index: number): number {
    return this.i32[this.memoriesAt + index * MemoryI32.SIZE + MemoryI32.seenAt];
  }

  areaType(index: number): number {
    return this.i32[this.areasAt + index * AreaI32.SIZE + AreaI32.type];
  }

  /** The caster's tag. */
  areaSource(index: number): number {
    return this.i32[this.areasAt + index * AreaI32.SIZE + AreaI32.source];
  }

  /** It lies ahead while its missile flies. */
  areaStartedAt(index: number): number {
    return this.i32[this.areasAt + index * AreaI32.SIZE + AreaI32.startedAt];
  }

  areaX(index: number): number {
    return this.i32[this.areasAt + index * AreaI32.SIZE + AreaI32.x];
  }

  areaY(index: number): number {
    return this.i32[this.areasAt + index * AreaI32.SIZE + AreaI32.y];
  }
}
