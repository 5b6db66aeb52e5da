/** Each row of the commander's table that `v0` lacks: a scene in which it is cast, and one change that stops it. */

import { describe, expect, test } from "vitest";
import { SPELL_RULES } from "../../../src/bots/commander/spell-rules.js";
import { type AbilityName, Unit, type UnitName, type UpgradeName } from "../../../src/catalog/ids.js";
import { V0_ROSTER } from "../../../src/catalog/rosters.js";
import { UNITS } from "../../../src/catalog/units.js";
import { FOE, OWN, type Post, wholePost } from "./post.js";

interface Scene {
  own: UnitName;
  foes?: UnitName[];
  upgrades?: UpgradeName[];
  energy?: number;
  hp?: number;
  shields?: number;
  /** In cells, from the caster to the foes. */
  distance?: number;
  /** Own entities beside the caster. */
  friends?: UnitName[];
  /** Enemies far away. */
  known?: UnitName[];
  foesFire?: boolean;
  stance?: string;
  loops?: number;
  prepare?: (p: Post, caster: number) => void;
}

const many = (count: number, type: UnitName): UnitName[] => Array(count).fill(type);

function play({ own, foes = [], distance = 5, foesFire = false, loops = 64, ...scene }: Scene, abilities = true): Post {
  const skills = { workerDefence: false, abilities, boosts: abilities };
  const p = wholePost(UNITS[Unit[own]].race.name, { skills, autoAttack: [true, foesFire] });
  p.upgrade(OWN, ...(scene.upgrades ?? []));
  const caster = p.place(OWN, own, p.inward(-1));
  for (const figure of ["energy", "hp", "shields"]) if (figure in scene) p.set(caster, { [figure]: scene[figure] });
  for (const friend of scene.friends ?? []) p.place(OWN, friend, p.inward(-4));
  for (const foe of foes) p.place(FOE, foe, p.inward(distance - 1));
  for (const foe of scene.known ?? []) p.place(FOE, foe, p.base(FOE, 1));
  scene.prepare?.(p, caster);
  if (scene.stance) p.perform(scene.stance);
  p.play(loops);
  return p;
}

function placeAll(player: number, types: UnitName[], where: (p: Post) => { x: number; y: number }) {
  return (p: Post) => {
    for (const type of types) p.place(player, type, where(p));
  };
}

const enemyNatural = (p: Post) => p.base(FOE, 1);

function armNuke(p: Post): void {
  p.place(OWN, "Factory", p.base(OWN, 1));
  const academy = p.place(OWN, "GhostAcademy", p.base(OWN, 2));
  p.order({ kind: "train", building: academy, type: "Nuke" });
  p.runUntil(() => p.get(academy).queue?.length === 0);
}

// biome-ignore format: a table reads better with a few lines to a row
const ROWS: [AbilityName, Scene, Partial<Scene>][] = [
  ["DarkTemplarBlink", { own: "DarkTemplar", foes: ["Marauder", "Raven"], upgrades: ["DarkTemplarBlinkUpgrade"],
    shields: 0, distance: 2, foesFire: true }, { shields: 80 }],
  ["HallucinationArchon", { own: "Sentry", foes: ["Marauder"], energy: 200, friends: ["Sentry"],
    prepare: (p) => { const [other] = p.all(OWN, "Sentry").filter(({ energy }) => energy < 200);
      p.set(other.tag, { energy: 75 }); p.cast(other.tag, "GuardianShield"); } }, { foes: [] }],
  ["Feedback", { own: "HighTemplar", foes: ["Medivac"], energy: 50,
    prepare: (p) => { for (const { tag } of p.all(FOE, "Medivac")) p.set(tag, { energy: 150 }); } },
    { prepare: undefined }],
  ["PurificationNovaTargeted", { own: "Disruptor", foes: many(4, "Marine"), distance: 7 }, { foes: ["Marine"] }],
  ["PhasingMode", { own: "WarpPrism", foes: ["Marauder"], friends: ["Stalker"], stance: "attack",
    prepare: placeAll(OWN, ["WarpGate"], (p) => p.base(OWN, 2)) }, { stance: undefined }],
  ["TransportMode", { own: "WarpPrismPhasing", foes: ["Marauder"], friends: ["Stalker"], loops: 32 },
    { stance: "attack" }],
  ["GravitonBeam", { own: "Phoenix", foes: ["SiegeTank"], friends: ["Phoenix"] }, { friends: [] }],
  ["VoidRaySwarmDamageBoost", { own: "VoidRay", foes: ["Marauder"] }, { foes: ["Hellion"] }],
  ["OracleRevelation", { own: "Oracle", foes: many(6, "Marauder"), energy: 150 }, { foes: ["Marauder"] }],
  ["OracleWeapon", { own: "Oracle", foes: ["SCV"], distance: 4 }, { foes: ["Medivac"] }],
  ["OracleWeaponOff", { own: "Oracle", energy: 100, prepare: (p, e) => p.cast(e, "OracleWeapon") },
    { prepare: undefined }],
  ["OracleStasisTrapBuild", { own: "Oracle", energy: 200 }, { energy: 100 }],
  ["TemporalField", { own: "Mothership", foes: many(5, "Marauder"), energy: 100 }, { foes: many(5, "Medivac") }],
  ["KD8Charge", { own: "Reaper", foes: ["Zealot"], distance: 4 }, { foes: ["Phoenix"] }],
  ["CloakOn", { own: "Banshee", foes: ["Stalker"], upgrades: ["BansheeCloak"] }, { foes: ["Zealot"] }],
  ["CloakOff", { own: "Banshee", upgrades: ["BansheeCloak"], prepare: (p, e) => p.cast(e, "CloakOn") },
    { foes: ["Stalker"] }],
  ["EMP", { own: "Ghost", foes: many(3, "Stalker"), energy: 75 }, { foes: many(3, "Hellion") }],
  ["ChannelSnipe", { own: "Ghost", foes: ["Roach"], energy: 50 }, { foes: ["Zergling"] }],
  ["MorphToHellionTank", { own: "Hellion", friends: ["Armory"], known: ["Zergling"] }, { known: ["Roach"] }],
  ["ThorAPMode", { own: "Thor", known: ["BroodLord"] }, { known: ["Mutalisk"] }],
  ["ThorNormalMode", { own: "ThorAP", known: ["Mutalisk"] }, { known: ["BroodLord"] }],
  ["RavenScramblerMissile", { own: "Raven", foes: ["Immortal"] }, { foes: ["Stalker"] }],
  ["RavenShredderMissile", { own: "Raven", foes: many(8, "Zergling"), energy: 75 }, { foes: ["Zergling"] }],
  ["BuildAutoTurret", { own: "Raven", foes: ["Zealot"], energy: 100 }, { energy: 60 }],
  ["Yamato", { own: "Battlecruiser", foes: ["Immortal"], upgrades: ["BattlecruiserEnableSpecializations"] },
    { foes: ["Marine"] }],
  ["SupplyDrop", { own: "OrbitalCommand", energy: 50, friends: ["SupplyDepot"],
    prepare: placeAll(OWN, many(5, "Battlecruiser"), (p) => p.rally) }, { prepare: undefined }],
  ["Transfusion", { own: "Queen", foes: ["Marine"], energy: 50, friends: ["Ultralisk"],
    prepare: (p) => p.set(p.all(OWN, "Ultralisk")[0].tag, { hp: 200 }) }, { prepare: undefined }],
  ["BurrowRoachDown", { own: "Roach", foes: ["Marine"], upgrades: ["Burrow"], hp: 40, foesFire: true }, { hp: 145 }],
  ["BurrowRoachUp", { own: "RoachBurrowed" }, { hp: 40 }],
  ["RavagerCorrosiveBile", { own: "Ravager", foes: ["SiegeTankSieged"] }, { foes: [] }],
  ["NeuralParasite", { own: "Infestor", foes: ["Thor"], upgrades: ["NeuralParasite"], energy: 100 },
    { foes: ["Marauder"] }],
  ["FungalGrowth", { own: "Infestor", foes: many(5, "Marine"), energy: 75 }, { foes: ["Marine"] }],
  ["InfestedTerrans", { own: "Infestor", foes: ["Marine"], energy: 200 }, { energy: 100 }],
  ["BurrowInfestorDown", { own: "Infestor", foes: ["Marine"], upgrades: ["Burrow"], foesFire: true }, { energy: 100 }],
  ["BurrowInfestorUp", { own: "InfestorBurrowed" }, { foes: ["Marine"] }],
  ["SpawnLocustsTargeted", { own: "SwarmHostMP", foes: ["Marauder"], distance: 14 }, { foes: ["Medivac"] }],
  ["CausticSpray", { own: "Corruptor", foes: ["SupplyDepot"], stance: "attack" },
    { foes: ["SupplyDepot", "Marauder"] }],
  ["ParasiticBomb", { own: "Viper", foes: many(5, "Medivac"), energy: 125 }, { foes: ["Medivac"] }],
  ["Yoink", { own: "Viper", foes: ["SiegeTankSieged"], energy: 75 }, { foes: ["Marauder"] }],
  ["BlindingCloud", { own: "Viper", foes: many(4, "Marauder"), energy: 100 }, { foes: many(4, "Zealot") }],
  ["ViperConsumeStructure", { own: "Viper" }, { energy: 200 }],
  ["Contaminate", { own: "Overseer", foes: ["Barracks"], energy: 125 }, { foes: ["SupplyDepot"] }],
  ["SpawnChangeling", { own: "Overseer", energy: 200 }, { energy: 150 }],
  ["GenerateCreep", { own: "Overlord", loops: 1200, prepare: placeAll(OWN, ["Lair"], (p) => p.base(OWN, 1)) },
    { prepare: undefined }],
];

describe.each(ROWS)("%s", (ability, scene, change) => {
  test("is cast", () => expect(play(scene).casts(ability).length).toBeGreaterThan(0));
  test("is not cast where it would be wasted", () => expect(play({ ...scene, ...change }).casts(ability)).toEqual([]));
  test("needs the skill", () => expect(play(scene, false).casts(ability)).toEqual([]));
});

test("every row is tested", () => {
  const below = ["MassRecall", "NexusMassRecall", "TacNukeStrike", "Hyperjump", "MedivacSpeedBoost"];
  const added = SPELL_RULES.map(({ ability }) => ability).filter((name) => !V0_ROSTER.abilityByName.has(name));
  expect([...ROWS.map(([ability]) => ability), ...below].sort()).toEqual(added.sort());
});

test("two Infestors do not spend their Fungal Growth on the same crowd", () => {
  const prepare = (p: Post) => p.set(p.place(OWN, "Infestor", p.inward(-2)), { energy: 75 });
  expect(play({ own: "Infestor", foes: many(5, "Marine"), energy: 75, prepare }).casts("FungalGrowth")).toHaveLength(1);
});

test("a Mothership in an attack recalls the units that wait at home", () => {
  const p = wholePost("protoss");
  p.set(p.place(OWN, "Mothership", enemyNatural(p)), { energy: 100 });
  placeAll(OWN, many(6, "Stalker"), () => p.rally)(p);
  p.perform("attack");
  p.play(128);
  expect(p.all(OWN, "Stalker").filter(({ tag }) => p.distance(tag, enemyNatural(p)) < 15)).toHaveLength(6);
});

test("a Nexus recalls an army that retreats from a stronger one, which a Medivac boosts away from", () => {
  const retreat = (race: "protoss" | "terran", army: UnitName[]) => {
    const p = wholePost(race, { autoAttack: [false, false], skills: { focusFire: false, kite: false } });
    placeAll(OWN, army, enemyNatural)(p);
    placeAll(FOE, many(4, "Battlecruiser"), enemyNatural)(p);
    p.perform("attack");
    p.play(32);
    p.perform("retreat");
    p.play(16);
    return p;
  };
  expect(retreat("protoss", many(6, "Stalker")).casts("NexusMassRecall")).toHaveLength(1);
  expect(retreat("terran", ["Marine", "Medivac"]).casts("MedivacSpeedBoost")).toHaveLength(1);
});

test("a Battlecruiser that is nearly dead jumps home", () => {
  const p = wholePost("terran");
  const ship = p.place(OWN, "Battlecruiser", enemyNatural(p));
  p.set(ship, { hp: 150 });
  p.place(FOE, "Stalker", enemyNatural(p));
  p.play(96);
  expect(p.distance(ship, p.base(OWN))).toBeLessThan(10);
});

test("a Ghost that harasses nukes a base", () => {
  const p = wholePost("terran", { autoAttack: [true, false] });
  armNuke(p);
  placeAll(FOE, ["Gateway"], (each) => ({ x: each.base(FOE).x, y: each.base(FOE).y + 5 }))(p);
  const [{ tag: nexus }] = p.all(FOE, "Nexus");
  p.place(OWN, "Ghost", enemyNatural(p));
  p.perform("harass");
  p.playUntil(() => p.casts("TacNukeStrike").length > 0);
  const before = p.life(nexus);
  p.play(400);
  expect(before - p.life(nexus)).toBeGreaterThan(200);
});
