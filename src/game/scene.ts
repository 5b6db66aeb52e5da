/** Scene commands: checked, recorded changes that no player could order. */
import { z } from "zod";
import { UNIT_COUNT, UNITS } from "../catalog/units.js";
import { checkValue, unknownName } from "../core/document.js";
import { InputError } from "../core/errors.js";
import { cells, NONE, points } from "../core/fixed.js";
import { Cheat, Ledger, NEUTRAL, Outcome } from "../engine/state/enums.js";
import { MAX_MAP_SIDE } from "../maps/game-map.js";
import { ledgerTotal, typeRecord } from "./economy.js";
import { resolve } from "./entities.js";
import type { Game } from "./game.js";
import type { SceneCommand } from "./intent.js";
import { type CheckResult, resultOf } from "./refusal.js";
import {
  destroy,
  grantEntity,
  grantResources,
  grantUnitAt,
  grantUpgrade,
  refreshVision,
  setCheat,
  setVitals,
} from "./staging.js";

const SOURCE = "setScene";
/** Over a game, for one player. The bank is a 32-bit integer. */
const MOST_GRANTED = 1_000_000_000;

const CHEATS = [
  "showMap",
  "god",
  "ignoreSupply",
  "ignorePrices",
  "ignoreCooldowns",
  "ignoreRequirements",
  "fastBuild",
] as const;

const player = z.int().min(0).max(1);
const unit = z.int32();
const coordinate = z.number().min(0).max(MAX_MAP_SIDE);
const figure = z.number().min(0).max(1_000_000).optional();
const amount = z.int().min(0).max(MOST_GRANTED).default(0);
const commandSchema = z.discriminatedUnion("kind", [
  z.strictObject({
    kind: z.literal("create"),
    player: player.optional(),
    type: z.string(),
    x: coordinate,
    y: coordinate,
    overlap: z.boolean().optional(),
  }),
  z.strictObject({ kind: z.literal("kill"), unit }),
  z.strictObject({
    kind: z.literal("set"),
    unit,
    health: z.number().positive().max(1_000_000).optional(),
    shields: figure,
    energy: figure,
  }),
  z.strictObject({ kind: z.literal("cheat"), player, cheat: z.enum(CHEATS), on: z.boolean() }),
  z.strictObject({ kind: z.literal("grantUpgrade"), player, type: z.string() }),
  z.strictObject({ kind: z.literal("grantResources"), player, minerals: amount, gas: amount }),
]);

type Checked<Kind> = Extract<z.output<typeof commandSchema>, { kind: Kind }>;

function refuse(reason: string): never {
  throw new InputError(`${SOURCE}: ${reason}`);
}

function productNamed(g: Game, kind: "type" | "upgrade", name: string): number {
  const known = g.setup.roster.products.filter(({ how }) => (how === "research") === (kind === "upgrade"));
  return (
    known.find((each) => each.name === name)?.id ??
    refuse(
      unknownName(
        kind,
        name,
        known.map((each) => each.name),
      ),
    )
  );
}

function living(g: Game, tag: number): number {
  const e = resolve(g, tag);
  return e === NONE ? refuse(`no living entity has the tag ${tag}`) : e;
}

/** Why `create` would be refused at this point, in cells. */
export function checkCreate(g: Game, owner: number, unit: number, x: number, y: number): CheckResult {
  return resultOf(g.engine.checkCreate(owner, typeRecord(g, unit), cells(x), cells(y)));
}

function create(g: Game, { player, type: name, x, y, overlap }: Checked<"create">): number {
  const type = UNITS[productNamed(g, "type", name)];
  if (!type.race !== (player === undefined))
    refuse(type.race ? `${name} needs a player` : `${name} is neutral, and takes no player`);
  const owner = player ?? NEUTRAL;
  const refusal = checkCreate(g, owner, type.id, x, y);
  if (refusal) refuse(`${name} cannot go at (${x}, ${y}): ${refusal}`);
  return g.tag((overlap && !type.footprint ? grantUnitAt : grantEntity)(g, owner, type.id, cells(x), cells(y)));
}

function set(g: Game, { unit, health, shields, energy }: Checked<"set">): void {
  const [hp, shieldPoints, energyPoints] = [health, shields, energy].map((value) =>
    value === undefined ? NONE : points(value),
  );
  setVitals(g, living(g, unit), { hp, shields: shieldPoints, energy: energyPoints });
}

function grant(g: Game, { player, minerals, gas }: Checked<"grantResources">): void {
  if (ledgerTotal(g, player, Ledger.Granted) + minerals + gas > MOST_GRANTED) {
    refuse(`a player can be granted at most ${MOST_GRANTED} in a game`);
  }
  grantResources(g, player, minerals, gas);
}

function research(g: Game, { player, type }: Checked<"grantUpgrade">): void {
  if (grantUpgrade(g, player, productNamed(g, "upgrade", type) - UNIT_COUNT))
    refuse(`${type} is already researched or queued`);
}

/** Returns the tag of what it creates. A command that cannot be carried out throws an `InputError` and changes nothing. */
export function setScene(g: Game, given: SceneCommand): number | undefined {
  const command = checkValue(given, commandSchema, SOURCE);
  if (g.outcome !== Outcome.Playing) refuse("the game is over");
  let created: number | undefined;
  if (command.kind === "create") created = create(g, command);
  else if (command.kind === "kill") destroy(g, living(g, command.unit));
  else if (command.kind === "set") set(g, command);
  else if (command.kind === "grantUpgrade") research(g, command);
  else if (command.kind === "cheat") setCheat(g, command.player, Cheat[command.cheat], command.on);
  else grant(g, command);
  refreshVision(g);
  g.listener?.noteScene(command as SceneCommand);
  return created;
}
