import { expect } from "vitest";
import type { Commander } from "../../src/bots/commander/commander.js";
import { analysesFor } from "../../src/bots/commander/map-analysis.js";
import { Unit, Upgrade } from "../../src/catalog/ids.js";
import { List } from "../../src/catalog/kinds.js";
import { UNITS } from "../../src/catalog/units.js";
import { CELL } from "../../src/core/fixed.js";
import {
  checkSite,
  enemyOf,
  grantEntity,
  grantResources,
  grantUpgrade,
  Order,
  PLAYERS,
  refreshVision,
  remove,
  Status,
  seesGround,
  setVitals,
} from "../../src/game/index.js";
import { setResourceLeft } from "../engine/poke.js";

/** These show on no unit. */
const UNSEEN_UPGRADES = { protoss: "Charge", terran: "Stimpack", zerg: "Burrow" };

/** Changes the bank, upgrades, unseen resources and unseen entities of the watcher's enemy, and adds a far army. */
export function meddle({ g, player: watcher }: Commander): void {
  const player = enemyOf(watcher);
  const race = g.setup.races[player];
  grantResources(g, player, 5000, 5000);
  grantUpgrade(g, player, Upgrade[UNSEEN_UPGRADES[race.name]]);
  for (let e = player; e < g.slotEnd; e += PLAYERS) {
    if (g.status(e) !== Status.Ready || g.seen(e)) continue;
    // The crew of a Bunker that vanished might step into sight, and a builder's site might be in sight.
    if (e % 3 === 0 && g.type(e) !== Unit.Bunker && g.order(e) !== Order.Construct) remove(g, e);
    else setVitals(g, e, { hp: Math.ceil(g.hp(e) / 2) });
  }
  for (const [i, resource] of g.setup.map.bases[g.setup.map.starts[player]].resources.entries()) {
    if (!seesGround(g, watcher, g.resourceX(resource), g.resourceY(resource))) setResourceLeft(g, resource, 10 * i);
  }
  const { halls, expansions } = analysesFor(g, player)[0];
  const { x, y } = halls[expansions[2]];
  if (!g.setup.fog || !seesGround(g, watcher, x, y, 10 * CELL)) {
    const fighter =
      g.setup.roster.types.find((type) => type.race === race && type.list === List.Army && type.weapon) ??
      expect.unreachable();
    if (!checkSite(g, player, UNITS[race.townHall], x, y)) grantEntity(g, player, race.townHall, x, y);
    for (let i = 0; i < 30; i++) grantEntity(g, player, fighter.id, x, y);
  }
  refreshVision(g);
}
