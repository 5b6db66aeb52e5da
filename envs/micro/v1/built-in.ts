/** The maps of SMAC and SMACv2, with their armies, places, orders, step limits and order of type fields. */
import type { z } from "zod";
import type { scenarioFileSchema, typeSchema } from "./scenario-file.js";

type File = z.input<typeof scenarioFileSchema>;
type Army = File["allies"];
type Type = z.output<typeof typeSchema>;
type Point = [number, number];

/** The types are placed in the order given. */
function army(counts: Partial<Record<Type, number>>, at?: Point, typeFields: Type[] = []): Army {
  return { groups: Object.entries(counts).map(([type, count]) => ({ type: type as Type, count, at })), typeFields };
}

/** One unit at each place. */
function apart(type: Type, ...places: Point[]): Army {
  return { groups: places.map((at) => ({ type, at })), typeFields: [] };
}

function fight(
  stepLimit: number,
  allies: Army,
  enemies = allies,
  terrain = "lane",
  enemyOrder: File["enemyOrder"] = [9, 16],
): File {
  return { allies, enemies, terrain, enemyOrder, stepLimit };
}

const marines = (Marine: number) => army({ Marine });
const mmm = (Marine: number, Marauder: number) =>
  army({ Marine, Marauder, Medivac: 1 }, undefined, ["Marauder", "Marine", "Medivac"]);
const kiting = (stepLimit: number, Zealot: number) => fight(stepLimit, army({ Stalker: 3 }), army({ Zealot }), "open");

/** SMAC gives the two sides' type fields opposite orders here. */
function gateway(stepLimit: number, Stalker: number, Zealot: number, enemyZealots = Zealot): File {
  const allies = army({ Stalker, Zealot }, undefined, ["Stalker", "Zealot"]);
  return fight(stepLimit, allies, army({ Stalker, Zealot: enemyZealots }, undefined, ["Zealot", "Stalker"]));
}

function swarm(zerglingsY: number, banelingsY: number): Army {
  const groups: Army["groups"] = [
    { type: "Zergling", count: 20, at: [16, zerglingsY] },
    { type: "Baneling", count: 4, at: [16, banelingsY] },
  ];
  return { groups, typeFields: ["Baneling", "Zergling"] };
}

const NORTH_EAST: Point = [27.91, 28.24];
const SOUTH_WEST: Point = [4.47, 4.3298];

// biome-ignore format: a table reads better with a line or two to a map
export const SMAC: Record<string, File> = {
  "3m": fight(60, marines(3)),
  "8m": fight(120, marines(8)),
  "25m": fight(150, marines(25)),
  "5m_vs_6m": fight(70, marines(5), marines(6)),
  "8m_vs_9m": fight(120, marines(8), marines(9)),
  "10m_vs_11m": fight(150, marines(10), marines(11)),
  "27m_vs_30m": fight(180, marines(27), marines(30)),
  MMM: fight(150, mmm(7, 2)),
  MMM2: fight(180, mmm(7, 2), mmm(8, 3)),
  "2s3z": gateway(120, 2, 3),
  "3s5z": gateway(150, 3, 5),
  "3s5z_vs_3s6z": gateway(170, 3, 5, 6),
  "3s_vs_3z": kiting(150, 3),
  "3s_vs_4z": kiting(200, 4),
  "3s_vs_5z": kiting(250, 5),
  "1c3s5z": fight(180, army({ Colossus: 1, Stalker: 3, Zealot: 5 }, undefined, ["Colossus", "Stalker", "Zealot"])),
  "2m_vs_1z": fight(150, apart("Marine", [13, 12], [19, 12]), apart("Zealot", [16, 19]), "octagon",
    { between: [[13, 12], [19, 12]] }),
  corridor: fight(400, army({ Zealot: 6 }, [19.0397, 19.1198]), army({ Zergling: 24 }, NORTH_EAST), "corridor",
    SOUTH_WEST),
  "6h_vs_8z": fight(150, army({ Hydralisk: 6 }, [14.5998, 9.49]), army({ Zealot: 8 }, [14.41, 16.7597]), "pit",
    [14.5998, 9.49]),
  "2s_vs_1sc": fight(300, apart("Stalker", [11.1208, 10.338], [16.976, 10.3662]),
    apart("SpineCrawler", [13.92, 20.0397]), "spire", "none"),
  so_many_baneling: fight(100, army({ Zealot: 7 }, [11.469, 12.0234]), army({ Baneling: 32 }, NORTH_EAST), "diagonal",
    SOUTH_WEST),
  bane_vs_bane: fight(200, swarm(11, 8), swarm(21, 24), "octagon", [16, 8]),
  "2c_vs_64zg": fight(400, army({ Colossus: 2 }, [16, 16]), army({ Zergling: 64 }, [16, 9]), "plateau", "nearest"),
};

/** Each race's types in the order of their fields, and the one that may not be a whole team. */
const TEAMS: Record<string, [[Type, Type, Type], Type[]]> = {
  protoss: [["Stalker", "Zealot", "Colossus"], []],
  terran: [["Marine", "Marauder", "Medivac"], ["Medivac"]],
  zerg: [["Zergling", "Hydralisk", "Baneling"], ["Baneling"]],
};
// biome-ignore format: a list of pairs reads better on one line
const SIZES = [[5, 5], [10, 10], [10, 11], [20, 20], [20, 23]];

function smacV2(race: string, allies: number, enemies: number): File {
  const [typeFields, notOnly] = TEAMS[race];
  const weights = { [typeFields[0]]: 0.45, [typeFields[1]]: 0.45, [typeFields[2]]: 0.1 };
  return {
    allies: { size: allies, weights, notOnly, typeFields },
    enemies: { size: enemies, typeFields },
    ...{ positions: "mixed", terrain: "open", smacVersion: 2 },
  };
}

export const BUILT_IN_SCENARIOS: Readonly<Record<string, File>> = {
  ...SMAC,
  ...Object.fromEntries(
    Object.keys(TEAMS).flatMap((race) => [
      [`10gen_${race}`, smacV2(race, 10, 10)],
      ...SIZES.map(([allies, enemies]) => [`${race}_${allies}_vs_${enemies}`, smacV2(race, allies, enemies)]),
    ]),
  ),
};
