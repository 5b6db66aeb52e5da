import { describe, expect, it } from "vitest";
import { checkIntent, type Intent, REFUSALS, type Refusal, stateHash, submit } from "../../src/game/index.js";
import { Arena, type ArenaOptions, flatMap, ONE_BASE, PROTOSS, TERRAN } from "./arena.js";

/** A small Protoss base in the fog, far from a Marine. */
function town(options?: ArenaOptions) {
  const a = new Arena({ map: flatMap(64, ONE_BASE), fog: true, autoAttack: [false, false], ...options });
  return {
    a,
    nexus: a.put(PROTOSS, "Nexus", 16.5, 16.5),
    pylon: a.put(PROTOSS, "Pylon", 28, 16),
    gate: a.put(PROTOSS, "Gateway", 28.5, 20.5),
    core: a.put(PROTOSS, "CyberneticsCore", 28.5, 11.5),
    probe: a.put(PROTOSS, "Probe", 22, 22),
    zealot: a.put(PROTOSS, "Zealot", 22, 26),
    marine: a.put(TERRAN, "Marine", 58, 58),
  };
}

type Town = ReturnType<typeof town>;

const train = (building: number, type: string) => ({ kind: "train", building, type });
const build = (unit: number, type: string, x: number, y: number) => ({ kind: "build", unit, type, x, y });
const move = (unit: unknown, x: unknown = 30, y: unknown = 30) => ({ kind: "move", unit, x, y });
const cast = (unit: number, ability: string, aim = {}) => ({ kind: "cast", unit, ability, ...aim });

/** Has the intent accepted `times` times, and returns it for one more try. */
function after(times: number, { a }: Town, intent: unknown) {
  for (let i = 0; i < times; i++) a.order(intent as Intent);
  return intent;
}

function risingGateway({ a, probe, gate }: Town): number {
  a.order({ kind: "build", unit: probe, type: "Gateway", x: 24.5, y: 16.5 });
  a.runUntil(() => a.all(PROTOSS, "Gateway").length === 2);
  return a.all(PROTOSS, "Gateway").filter((each) => each.tag !== gate)[0].tag;
}

const CASES: [Refusal, string, (t: Town) => unknown, ArenaOptions?][] = [
  [
    "GameOver",
    "any intent once the game is decided",
    (t) => {
      t.a.run(1);
      return move(t.probe);
    },
    { defeat: "buildings" },
  ],
  ["UnknownName", "an unknown kind", (t) => ({ kind: "dance", unit: t.probe })],
  ["UnknownName", "an unknown kind without a tag", () => ({ kind: "dance" })],
  ["UnknownName", "null", () => null],
  ["UnknownName", "a string", () => "stop"],
  ["UnknownName", "an unknown unit", (t) => train(t.gate, "Dragoon")],
  ["UnknownName", "a name that every object has", (t) => train(t.gate, "constructor")],
  ["UnknownName", "an unknown ability", (t) => cast(t.zealot, "Recall")],
  ["NoSuchUnit", "an invented tag", () => train(123_456, "Zealot")],
  ["NoSuchUnit", "the tag 0", () => move(0)],
  ["NoSuchUnit", "a fractional tag", (t) => move(t.probe + 0.5)],
  ["NoSuchUnit", "a tag past 32 bits", (t) => move(t.probe + 2 ** 32)],
  ["NoSuchUnit", "a tag that is a BigInt", (t) => move(BigInt(t.probe))],
  ["NoSuchUnit", "an enemy's tag", (t) => move(t.marine)],
  ["NoSuchUnit", "a building named as `unit`", (t) => ({ kind: "train", unit: t.gate, type: "Zealot" })],
  ["Unfinished", "training in a rising building", (t) => train(risingGateway(t), "Zealot")],
  ["NotCapable", "a Stalker from a Nexus", (t) => train(t.nexus, "Stalker")],
  ["NotCapable", "a Zealot from a Probe", (t) => train(t.probe, "Zealot")],
  ["NotCapable", "training a building", (t) => train(t.nexus, "Pylon")],
  ["NotCapable", "training an Archon", (t) => train(t.gate, "Archon")],
  ["NotCapable", "a Depot from a Probe", (t) => build(t.probe, "SupplyDepot", 40, 40)],
  ["NotCapable", "moving a building", (t) => move(t.nexus)],
  ["NotCapable", "mining with a Zealot", (t) => ({ kind: "gather", unit: t.zealot, resource: 0 })],
  ["NotCapable", "casting another type's ability", (t) => cast(t.zealot, "Stim")],
  ["NotCapable", "casting an ability that takes no order", (t) => cast(t.zealot, "Barrier")],
  [
    "Busy",
    "training in a Gateway that morphs",
    (t) => {
      t.a.upgrade(PROTOSS, "WarpGateResearch");
      t.a.order({ kind: "morph", building: t.gate, type: "WarpGate" });
      return train(t.gate, "Zealot");
    },
  ],
  ["OffMap", "a point past the edge", (t) => move(t.probe, 64, 5)],
  ["OffMap", "a negative point", (t) => move(t.probe, 5, -1)],
  ["OffMap", "NaN", (t) => move(t.probe, Number.NaN, 5)],
  ["OffMap", "Infinity", (t) => move(t.probe, Infinity, 5)],
  ["OffMap", "a point in text", (t) => move(t.probe, "5", "5")],
  ["TargetNotVisible", "a target in the fog", (t) => ({ kind: "attack", unit: t.zealot, target: t.marine })],
  ["TargetNotVisible", "an invented target", (t) => ({ kind: "attack", unit: t.zealot, target: 99_999 })],
  ["InvalidTarget", "attacking itself", (t) => ({ kind: "attack", unit: t.zealot, target: t.zealot })],
  [
    "InvalidTarget",
    "a Zealot against a flyer",
    (t) => ({ kind: "attack", unit: t.zealot, target: t.a.put(TERRAN, "Medivac", 24, 26) }),
  ],
  ["InvalidTarget", "a resource that does not exist", (t) => ({ kind: "gather", unit: t.probe, resource: 5 })],
  ["InvalidTarget", "a bare geyser", (t) => ({ kind: "gather", unit: t.probe, resource: 4 })],
  ["InvalidTarget", "an Assimilator off a geyser", (t) => build(t.probe, "Assimilator", 40.5, 40.5)],
  ["InvalidTarget", "Chrono Boost on a unit", (t) => cast(t.nexus, "ChronoBoost", { target: t.probe })],
  ["NotEnoughMinerals", "a Zealot for 99", (t) => train(t.gate, "Zealot"), { bank: 99 }],
  ["NotEnoughMinerals", "a Pylon for 99", (t) => build(t.probe, "Pylon", 40, 40), { bank: 99 }],
  ["NotEnoughGas", "a Sentry for 99 gas", (t) => train(t.gate, "Sentry"), { bank: 99 }],
  [
    "NotEnoughSupply",
    "a Zealot at 23 of 23",
    (t) => {
      for (let i = 0; i < 10; i++) t.a.put(PROTOSS, "Zealot", 10, 40);
      return train(t.gate, "Zealot");
    },
    { rules: "classic" },
  ],
  ["NotEnoughEnergy", "a second Chrono Boost", (t) => after(1, t, cast(t.nexus, "ChronoBoost", { target: t.gate }))],
  ["MissingRequirement", "a Templar without Archives", (t) => train(t.gate, "HighTemplar")],
  ["MissingRequirement", "a Cannon without a Forge", (t) => build(t.probe, "PhotonCannon", 31, 16)],
  ["MissingRequirement", "an early Warp Gate", (t) => ({ kind: "morph", building: t.gate, type: "WarpGate" })],
  ["MissingRequirement", "an early Blink", (t) => cast(t.a.put(PROTOSS, "Stalker", 9, 40), "Blink", { x: 9, y: 44 })],
  [
    "AlreadyResearched",
    "research that is under way",
    (t) => after(1, t, { kind: "research", building: t.core, type: "WarpGateResearch" }),
  ],
  ["QueueFull", "a sixth order", (t) => after(5, t, train(t.gate, "Zealot"))],
  ["Unpowered", "a Gateway out of the field", (t) => build(t.probe, "Gateway", 35.5, 16.5)],
  ["Unpowered", "training without power", (t) => train(t.a.put(PROTOSS, "Gateway", 40.5, 40.5), "Zealot")],
  [
    "OnCooldown",
    "a second Shade",
    (t) => after(1, t, cast(t.a.put(PROTOSS, "Adept", 9, 40), "Shade", { x: 9, y: 50 })),
  ],
  ["SiteBlocked", "a site on a building", (t) => build(t.probe, "Pylon", 29, 17)],
  ["SiteBlocked", "a site on minerals", (t) => build(t.probe, "Pylon", 10, 16)],
  ["SiteBlocked", "a site on the map's wall", (t) => build(t.probe, "Pylon", 1, 30)],
  [
    "SiteBlocked",
    "a site that another worker is heading for",
    (t) => {
      after(1, t, build(t.probe, "Pylon", 40, 40));
      return build(t.a.put(PROTOSS, "Probe", 9, 40), "Pylon", 41, 40);
    },
  ],
  ["TooCloseToResources", "a Nexus by the minerals", (t) => build(t.probe, "Nexus", 9.5, 21.5)],
  ["NothingToCancel", "an empty queue", (t) => ({ kind: "cancel", building: t.gate })],
  [
    "NothingToCancel",
    "a place past the queue's end",
    (t) => {
      after(1, t, train(t.gate, "Zealot"));
      return { kind: "cancel", building: t.gate, position: 1 };
    },
  ],
  [
    "TooManyEntities",
    "a 201st building",
    (t) => {
      for (let i = 0; i < 196; i++) t.a.put(PROTOSS, "Pylon", 2 + 2 * (i % 20), 32 + 2 * Math.floor(i / 20));
      return build(t.probe, "Pylon", 50, 10);
    },
  ],
];

describe("a refused intent", () => {
  it.each(CASES.map(([reason, what, make, options]) => ({ reason, what, make, options })))(
    "gives $reason for $what, and changes nothing",
    ({ reason, make, options }) => {
      const t = town(options);
      const intent = make(t) as Intent;
      const before = stateHash(t.a.g);
      expect(checkIntent(t.a.g, PROTOSS, intent)).toBe(reason);
      expect(submit(t.a.g, PROTOSS, intent)).toBe(reason);
      expect(stateHash(t.a.g)).toBe(before);
    },
  );

  it("has a case above for every reason but those of macro actions", () => {
    const untested = REFUSALS.filter((reason) => !CASES.some(([tested]) => tested === reason));
    expect(untested).toEqual(["NoProducer", "NoSite", "NoUnits", "AlreadyDoing"]);
  });
});

it("checks a legal intent without carrying it out", () => {
  const { a, gate } = town();
  const before = stateHash(a.g);
  expect(checkIntent(a.g, PROTOSS, { kind: "train", building: gate, type: "Zealot" })).toBeNull();
  expect(stateHash(a.g)).toBe(before);
});

it("never lets a dead unit's tag reach the next unit in its slot", () => {
  const { a, zealot, marine } = town();
  a.set(marine, { hp: 1 });
  a.order({ kind: "attackMove", unit: zealot, x: 58, y: 58 });
  a.runUntil(() => !a.alive(marine));
  a.run(1);
  const heir = a.put(TERRAN, "Marine", 50, 5);
  expect(heir % 1024).toBe(marine % 1024);
  expect(submit(a.g, TERRAN, { kind: "stop", unit: marine })).toBe("NoSuchUnit");
  expect(submit(a.g, TERRAN, { kind: "stop", unit: heir })).toBeNull();
});

it("stops a unit where it is", () => {
  const { a, zealot } = town();
  a.order({ kind: "move", unit: zealot, x: 22, y: 60 });
  a.run(16);
  a.order({ kind: "stop", unit: zealot });
  a.run(16);
  expect(a.get(zealot)).toMatchObject({ x: 22, y: 26 + 2.25, order: "Idle" });
});
