import { expect } from "vitest";
import type { Commander } from "../../src/bots/commander/commander.js";
import { analysisFor } from "../../src/bots/commander/map-analysis.js";
import { List, ROSTER, UNITS } from "../../src/catalog/catalog.js";
import { Unit, Upgrade } from "../../src/catalog/ids.js";
import { CELL } from "../../src/core/fixed.js";
import { dismiss } from "../../src/sim/deaths.js";
import { enemyOf } from "../../src/sim/entities.js";
import { Order, PLAYERS, Status } from "../../src/sim/game.js";
import { deposit, Ledger } from "../../src/sim/ledger.js";
import { checkSite } from "../../src/sim/placement.js";
import { grantEntity, grantUpgrade } from "../../src/sim/spawn.js";
import { refreshVision, seesGround } from "../../src/sim/vision.js";

/** Changes the bank, upgrades, unseen resources and unseen entities of the watcher's enemy, and adds a far army. */
export function meddle({ g, player: watcher }: Commander): void {
  const player = enemyOf(watcher);
  const race = g.setup.races[player];
  deposit(g, player, Ledger.Granted, 5000, 5000);
  grantUpgrade(g, player, race.name === "terran" ? Upgrade.Stimpack : Upgrade.Charge);
  for (let e = player; e < g.slotEnd[0]; e += PLAYERS) {
    if (g.status[e] !== Status.Ready || g.seen[e]) continue;
    // The crew of a Bunker that vanished might step into sight, and a builder's site might be in sight.
    if (e % 3 === 0 && g.type[e] !== Unit.Bunker && g.order[e] !== Order.Construct) dismiss(g, e);
    else g.hp[e] = Math.ceil(g.hp[e] / 2);
  }
  for (const [i, resource] of g.setup.map.bases[g.setup.map.starts[player]].resources.entries()) {
    if (!seesGround(g, watcher, g.resourceX[resource], g.resourceY[resource])) g.resourceLeft[resource] = 10 * i;
  }
  const { halls, expansions } = analysisFor(g, player);
  const { x, y } = halls[expansions[2]];
  if (!g.setup.fog || !seesGround(g, watcher, x, y, 10 * CELL)) {
    const fighter = ROSTER.find((type) => type.race === race && type.list === List.Army) ?? expect.unreachable();
    if (!checkSite(g, player, UNITS[race.townHall], x, y)) grantEntity(g, player, race.townHall, x, y);
    for (let i = 0; i < 30; i++) grantEntity(g, player, fighter.id, x, y);
  }
  refreshVision(g);
}
