/** The scenarios that go by name. Armies, step limits and weights are those of SMAC and SMACv2. */
import type { z } from "zod";
import type { scenarioFileSchema } from "./scenario-file.js";

type File = z.input<typeof scenarioFileSchema>;
type Amounts = File["allies"]["units"];

function smac(stepLimit: number, allies: Amounts, enemies = allies): File {
  return { allies: { units: allies }, enemies: { units: enemies }, stepLimit };
}

function smacV2(weights: Amounts, allies: number, enemies: number): File {
  return { allies: { size: allies, weights }, enemies: { size: enemies }, positions: "mixed", terrain: "open" };
}

const PROTOSS = { Stalker: 0.45, Zealot: 0.45, Colossus: 0.1 };
const TERRAN = { Marine: 0.45, Marauder: 0.45, Medivac: 0.1 };
const RANDOM_SIZES = [
  [5, 5],
  [10, 10],
  [10, 11],
  [20, 20],
  [20, 23],
];

export const BUILT_IN_SCENARIOS: Readonly<Record<string, File>> = {
  "3m": smac(60, { Marine: 3 }),
  "8m": smac(120, { Marine: 8 }),
  "2s3z": smac(120, { Stalker: 2, Zealot: 3 }),
  "3s5z": smac(150, { Stalker: 3, Zealot: 5 }),
  "1c3s5z": smac(180, { Colossus: 1, Stalker: 3, Zealot: 5 }),
  "3s_vs_3z": smac(150, { Stalker: 3 }, { Zealot: 3 }),
  "3s_vs_5z": smac(250, { Stalker: 3 }, { Zealot: 5 }),
  "5m_vs_6m": smac(70, { Marine: 5 }, { Marine: 6 }),
  "10m_vs_11m": smac(150, { Marine: 10 }, { Marine: 11 }),
  ...Object.fromEntries(
    RANDOM_SIZES.flatMap(([allies, enemies]) => [
      [`protoss_${allies}_vs_${enemies}`, smacV2(PROTOSS, allies, enemies)],
      [`terran_${allies}_vs_${enemies}`, smacV2(TERRAN, allies, enemies)],
    ]),
  ),
};
