/** Every retail map in ../shared, as the whole roster has it. */
import { describe, expect, it } from "vitest";
import { NEUTRAL_UNITS } from "../../src/catalog/neutral/units.js";
import { WHOLE_ROSTER } from "../../src/catalog/rosters.js";
import { cells } from "../../src/core/fixed.js";
import { Cell, cellAt, neutralSlots, runTo, setScene, typeOf, UNREACHED, walkingCosts } from "../../src/game/index.js";
import { mapFor } from "../../src/maps/choice.js";
import { Ground } from "../../src/maps/game-map.js";
import { Grid } from "../../src/maps/grid.js";
import { Arena } from "../engine/arena.js";
import { isLegalHall } from "../maps/survey.js";
import { MAP_FILES, readMap } from "./map-files.js";

it("there are 22 maps", () => expect(MAP_FILES).toHaveLength(22));

describe.each(MAP_FILES)("%s", (file) => {
  const map = mapFor(readMap(file), "1", WHOLE_ROSTER);
  const grid = new Grid(map.width, map.height, map.ground);
  const newArena = () => new Arena({ roster: WHOLE_ROSTER, map, fog: true, autoAttack: [false, false] });

  it("serves every resource but a wall's from a legal hall", () => {
    const served = new Set(map.bases.flatMap((base) => base.resources));
    expect(map.resources.filter(({ amount }, index) => amount > 5 && !served.has(index))).toEqual([]);
    expect(map.bases.filter((base) => !isLegalHall(map, base))).toEqual([]);
  });

  it("has no sight blocker on buildable ground, or on a ramp", () => {
    const steps = [1, -1, map.width, -map.width];
    const isOnRamp = (cell: number) =>
      steps.some((step) => map.ground[cell + step] && map.level[cell + step] !== map.level[cell]);
    expect(map.sightBlockers?.filter((cell) => map.ground[cell] !== Ground.Walkable || isOnRamp(cell))).toEqual([]);
  });

  it("lets a worker bring a load from each patch and geyser of each base", () => {
    const a = newArena();
    for (const base of map.bases) {
      const hall = a.put(0, "Nexus", base.x, base.y);
      for (const resource of base.resources) {
        const { kind, x, y } = map.resources[resource];
        if (kind === "gas") a.put(0, "Assimilator", x, y);
        const [probe, before] = [a.put(0, "Probe", (base.x + x) / 2, (base.y + y) / 2), a.g[kind](0)];
        a.order({ kind: "gather", unit: probe, resource });
        runTo(a.g, a.g.loop + 220);
        expect([x, y, a.g[kind](0) > before]).toEqual([x, y, true]);
        setScene(a.g, { kind: "kill", unit: probe });
      }
      setScene(a.g, { kind: "kill", unit: hall });
    }
  });

  it("lets a unit from the main destroy each rock, which leaves a way across its place", () => {
    const a = newArena();
    const { g } = a;
    const main = map.bases[map.starts[0]];
    for (const e of neutralSlots(g).filter((e) => typeOf(g, e).planes !== 0)) {
      const rock = map.neutrals?.[-2 - e] ?? expect.unreachable();
      const outline = NEUTRAL_UNITS[rock.type].outline ?? expect.unreachable();
      // Some small rocks stand behind a mineral line.
      const attacker = a.put(0, rock.type === "Rocks2x2NonConjoined" ? "Stalker" : "Zealot", main.x, main.y);
      setScene(g, { kind: "set", unit: g.tag(e), health: 1 });
      const observer = a.put(0, "Observer", rock.x, rock.y);
      a.strike(attacker, g.tag(e));
      for (const unit of [attacker, observer]) setScene(g, { kind: "kill", unit });
      // Each open cell beside the rock is now a short walk from its centre.
      const costs = walkingCosts(g, cellAt(g, cells(rock.x), cells(rock.y)), Cell.Terrain);
      const near = grid.cellsInOutline(rock, [outline[0] + 2, outline[1] + 2, outline[2], outline[3]]);
      const open = near.filter((cell) => costs[cell] !== UNREACHED);
      expect([rock, open.filter((cell) => costs[cell] <= 20).length / open.length > 0.9]).toEqual([rock, true]);
    }
  });
});
