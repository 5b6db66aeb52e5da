/** What each of the retail game's neutral types is here. Names are matched by pattern, which also serves later seasons' types. */
import { NEUTRAL_UNITS } from "../catalog/neutral/units.js";
import { Ground, type NeutralName, type Outline } from "./game-map.js";

export interface NeutralType {
  readonly outline: Outline;
  /** What its cells are while it stands. */
  readonly ground: Ground;
  /** Left out for scenery, which stays for good. */
  readonly unit?: NeutralName;
  /** Of the circle in which it slows all units. */
  readonly slowRadius?: number;
}

function entity(unit: NeutralName): NeutralType {
  const { footprint = 0, outline = [footprint, footprint, 0, 0], traits } = NEUTRAL_UNITS[unit];
  return { unit, outline, ground: traits?.includes("Underfoot") ? Ground.Walkable : Ground.Blocked };
}

function scenery(side: number, ground = Ground.Blocked): NeutralType {
  return { outline: [side, side, 0, 0], ground };
}

/** Its effect on the ground, if it has one, is in the file's grids. */
const NOTHING = scenery(0);

const ANIMALS =
  /Critter|^(Lyote|CarrionBird|Karak|Ursa|Ursula|Scantipede|Dog$|Sheep|Cow$|ThornLizard|Artosilope|Anteplott|Crabeetle|Moopy|ReptileCrate|Slayn)|Bot\d?$/i;

/** The first match counts. */
const TYPES: readonly (readonly [RegExp, NeutralType])[] = [
  [/XelNagaTower$/i, entity("XelNagaTower")],
  [/^Unbuildable.*SmallUnit$/i, scenery(1, Ground.Walkable)],
  [/^Unbuildable.*Unit$/i, scenery(3, Ground.Walkable)],
  [/^Unbuildable/i, entity("UnbuildableRocksDestructible")],
  [/^CreepBlocker4x4$/i, scenery(4, Ground.Walkable)],
  [/^RoughTerrain$/i, scenery(5, Ground.Walkable)],
  [/Creep(Only)?Blocker|EnemyPathingBlocker|PathingBlockerRadius|PushUnit/i, NOTHING],
  [/^PathingBlocker1x1$/i, scenery(1)],
  [/^PathingBlocker2x2$|^GlobeStatue$/i, scenery(2)],
  [/^Collapsible.*Debris|^DebrisRamp(Left|Right)/i, entity("CollapsibleRockTowerDebris")],
  [/^Collapsible|GarageLarge$/i, scenery(5)],
  [/Garage$|StatueAlone$|^WolfStatue$/i, scenery(3)],
  [/^MengskStatue$/i, scenery(6)],
  [/(Searchlight|Streetlight|Lights|TrafficSignal|CityProps|PlatformSign|PlatformBarrier)$/i, scenery(1)],
  [/^Destructible(Signs|Billboard)/i, scenery(1)],
  [/^InhibitorZoneSmall$/i, { ...scenery(1), slowRadius: 4 }],
  [/^InhibitorZoneMedium$/i, { ...scenery(1), slowRadius: 5 }],
  [/^InhibitorZoneLarge$/i, { ...scenery(1), slowRadius: 6 }],
  [/^Braxis.*1x1$/i, entity("BraxisAlphaDestructible1x1")],
  [/^Braxis.*2x2$/i, entity("BraxisAlphaDestructible2x2")],
  [/2x2NonConjoined$/i, entity("Rocks2x2NonConjoined")],
  [/4x4$/i, entity("DestructibleRock4x4")],
  [/6x6$|ZergInfestation3x3$/i, entity("DestructibleRock6x6")],
  [/6x6Weak$/i, entity("DestructibleRock6x6Weak")],
  [/2x4Vertical$/i, entity("DestructibleRock2x4Vertical")],
  [/2x4Horizontal$/i, entity("DestructibleRock2x4Horizontal")],
  [/2x6Vertical$/i, entity("DestructibleRock2x6Vertical")],
  [/2x6Horizontal$/i, entity("DestructibleRock2x6Horizontal")],
  [/(DiagonalHuge|HugeDiagonal)ULBR$/i, entity("DestructibleRampDiagonalHugeULBR")],
  [/(DiagonalHuge|HugeDiagonal)BLUR$/i, entity("DestructibleRampDiagonalHugeBLUR")],
  [/VerticalHuge$/i, entity("DestructibleRampVerticalHuge")],
  [/HorizontalHuge$/i, entity("DestructibleRampHorizontalHuge")],
  [/Blocker6[NS]$/i, entity("XelNagaDestructibleBlocker6N")],
  [/Blocker6(NE|SW)$/i, entity("XelNagaDestructibleBlocker6NE")],
  [/Blocker6(NW|SE)$/i, entity("XelNagaDestructibleBlocker6NW")],
  [/Blocker6[EW]$/i, entity("XelNagaDestructibleBlocker6W")],
  [/Blocker8[NS]$/i, entity("XelNagaDestructibleBlocker8N")],
  [/Blocker8(NE|SW)$/i, entity("XelNagaDestructibleBlocker8NE")],
  [/Blocker8(NW|SE)$/i, entity("XelNagaDestructibleBlocker8NW")],
  [/Blocker8[EW]$/i, entity("XelNagaDestructibleBlocker8W")],
  [
    /(Inhibitor|Acceleration)Zone|Bridge|_Door|Elevator|HealingShrine|DestructibleArch|^Beacon|^Pickup|Dummy$/i,
    NOTHING,
  ],
  [ANIMALS, NOTHING],
];

/** The footprints that the first release drew, which the `-v0` environments keep. */
const RELEASED_TYPES: readonly (readonly [RegExp, NeutralType])[] = [
  [/^Unbuildable/i, scenery(2, Ground.Walkable)],
  [/XelNagaTower$/i, scenery(2)],
  [/4x4$/i, { outline: [4, 4, 1, 1], ground: Ground.Blocked }],
  [/6x6$/i, { outline: [6, 6, 1, 1], ground: Ground.Blocked }],
  [/VerticalHuge$/i, { outline: [4, 12, 1, 1], ground: Ground.Blocked }],
  [/HorizontalHuge$/i, { outline: [12, 4, 1, 1], ground: Ground.Blocked }],
  [/DiagonalHugeBLUR$/i, { outline: [10, 10, 6, 2], ground: Ground.Blocked }],
  [/DiagonalHugeULBR$/i, { outline: [10, 10, 2, 6], ground: Ground.Blocked }],
];

export function neutralType(name: string): NeutralType | undefined {
  return TYPES.find(([pattern]) => pattern.test(name))?.[1];
}

export function releasedNeutralType(name: string): NeutralType | undefined {
  return RELEASED_TYPES.find(([pattern]) => pattern.test(name))?.[1];
}
