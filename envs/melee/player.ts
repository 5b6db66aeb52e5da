/** One seat of a match that is driven from outside: what it sees, how it acts, and what it earns. */

import { z } from "zod";
import { macroActions } from "../../src/bots/commander/actions.js";
import type { Commander } from "../../src/bots/commander/commander.js";
import type { Race } from "../../src/catalog/races.js";
import { InputError } from "../../src/core/errors.js";
import {
  type CheckResult,
  type GameState,
  gameState,
  type Intent,
  outcomeFor,
  REFUSALS,
} from "../../src/game/index.js";
import { OUTCOME_FIELD, outcomeLabel } from "../core/outcome.js";
import {
  type ActionSpec,
  type ArraySpec,
  elementCount,
  type InfoField,
  type ObservationArray,
  type Spaces,
  withComponents,
} from "../core/spaces.js";
import { customActions, customObservation, customReward } from "../modules/adapters.js";
import type { RewardDefinition } from "../modules/module.js";
import { definitionOf, namesOf } from "../modules/registry.js";
import { anyRaceActions, anyRaceObservation } from "./any-race.js";
import { dutiesSchema, upkeepFor } from "./duties.js";
import type { ActionEncoder, Knowledge, ObservationEncoder } from "./encoders/encoder.js";
import { entityObservation } from "./encoders/entity-observation.js";
import { withScales } from "./encoders/field-scales.js";
import { type MacroPolicy, macroEncoder, savingEncoder } from "./encoders/macro-actions.js";
import { RawActions } from "./encoders/raw-actions.js";
import { RawExpert } from "./encoders/raw-expert.js";
import { SelectActions } from "./encoders/select-actions.js";
import { spatialObservation } from "./encoders/spatial-observation.js";
import { stateObservation } from "./encoders/state-observation.js";
import { maxRows, Table } from "./encoders/table.js";
import { tagObservation } from "./encoders/tag-observation.js";
import { vectorObservation } from "./encoders/vector-observation.js";
import type { MatchLayout } from "./layout.js";
import { rewardField, SHAPING_PARTS, Shaping, shapingSchema } from "./rewards.js";
import { noteEvent } from "./text/journal.js";
import { textObservation } from "./text/observation.js";

/** A function, since a module may add names at any time. */
export function playerOptions(layout: MatchLayout) {
  const observation = z.enum(namesOf("observations", layout.version));
  return {
    observation: z
      .union([observation, z.array(observation).min(1)])
      .default("vector")
      .describe("The observation encoder, or a list of them"),
    actions: z.enum(namesOf("actions", layout.version)).default("macro").describe("The action encoder"),
    commander: dutiesSchema
      .optional()
      .describe("What the commander looks after, or a list; by default everything, or under raw actions nothing"),
    maxEntities: z.int().min(16).max(maxRows(layout)).default(384).describe("Rows in the table of entities"),
    resolution: z
      .int()
      .min(8)
      .max(256)
      .default(64)
      .describe("Pixels along a side of the spatial planes and raw's grid"),
    reward: z
      .enum(namesOf("rewards", layout.version))
      .default("outcome")
      .describe("The ending's reward, or one from a module"),
    shaping: shapingSchema(layout.version)
      .default(false)
      .describe("Adds shaped rewards, with default weights or the given ones"),
    maskedAction: z.enum(["ignore", "error"]).default("ignore").describe("What a masked action does"),
  };
}

export type PlayerOptions = z.output<z.ZodObject<ReturnType<typeof playerOptions>>>;

function infoFields({ version }: MatchLayout, mainReward: string): InfoField[] {
  return [
    OUTCOME_FIELD,
    { name: "loop", kind: "int" },
    { name: "map", kind: "text" },
    { name: "refusal", kind: "label", labels: ["none", ...REFUSALS] },
    { name: "maskedActions", kind: "int" },
    ...[mainReward, ...SHAPING_PARTS[version]].map((part) => ({ name: rewardField(part), kind: "float" as const })),
  ];
}

function encodersFor(
  name: string,
  layout: MatchLayout,
  races: readonly Race[],
  options: PlayerOptions,
  actions: ActionEncoder<Commander>,
): ObservationEncoder<Commander>[] {
  const custom = definitionOf("observations", name);
  if (custom) return [customObservation(name, custom)];
  if (name === "entities") return entityObservation(layout, options.maxEntities);
  if (name === "tags") return tagObservation(layout, options.maxEntities);
  if (name === "text") return [textObservation(layout, actions)];
  if (name === "spatial") return [spatialObservation(layout, options.resolution)];
  if (name === "state") return [stateObservation(layout)];
  return [anyRaceObservation(races, (race) => vectorObservation(layout, race))];
}

function actionsFor(
  layout: MatchLayout,
  race: Race,
  expert: MacroPolicy,
  { actions, maxEntities, resolution }: PlayerOptions,
) {
  const custom = definitionOf("actions", actions);
  if (custom) return customActions(actions, custom);
  if (actions === "macro") return macroEncoder(macroActions(layout.version, race.name), expert);
  if (actions === "saving") return savingEncoder(macroActions(layout.version, race.name), expert);
  const raw = new RawActions(layout, race, maxEntities, resolution, new RawExpert(expert));
  return actions === "raw" ? raw : new SelectActions(raw, new Table(layout, maxEntities));
}

function checkArrays(observation: readonly ArraySpec[], action: ActionSpec): void {
  const names = observation.map(({ name }) => name);
  const clash = names.find((name, i) => names.indexOf(name) !== i);
  const owner = clash?.endsWith("_tags") ? "tags" : "entities";
  if (clash)
    throw new InputError(`observation: "${owner}" has an array named "${clash}", so a module's needs another name`);
  // `-v0` was released without this check, and its spaces have no `uses`.
  if (action.uses && !names.includes("entities") && !names.includes("entity_tags")) {
    throw new InputError(
      'These actions point at rows of a table, and the observation has none: add "entities" or "tags" to observation',
    );
  }
}

export class Player {
  readonly spaces: Spaces;
  readonly actions: ActionEncoder<Commander>;
  /** What its commander does between steps. */
  readonly upkeep: (c: Commander) => void;
  seat!: Commander;
  maskedActions = 0;
  knowledge!: Knowledge;
  private refusal: CheckResult = null;
  /** The last step's reward, without shaping. */
  private mainReward = 0;
  private before: GameState | undefined;
  private readonly encoders: readonly ObservationEncoder<Commander>[];
  private readonly observationSizes: readonly number[];
  private readonly shaping: Shaping;
  private readonly customReward: RewardDefinition | undefined;

  constructor(
    private readonly layout: MatchLayout,
    private readonly options: PlayerOptions,
    readonly races: readonly Race[],
    expert: MacroPolicy,
  ) {
    const reward = definitionOf("rewards", options.reward);
    this.customReward = reward && customReward(options.reward, reward);
    this.actions = anyRaceActions(races, (race) => actionsFor(layout, race, expert, options));
    const duties = upkeepFor(options.commander ?? this.actions.hasCommander);
    this.upkeep = (c) => {
      duties(c);
      this.actions.upkeep?.(c);
    };
    this.encoders = [...new Set([options.observation].flat())].flatMap((name) =>
      encodersFor(name, layout, races, options, this.actions),
    );
    this.shaping = new Shaping(layout.version, options.shaping);
    const observation = this.encoders.map(({ spec }) => spec);
    checkArrays(observation, this.actions.spec);
    this.observationSizes = observation.map(elementCount);
    const { spec, components = ["action"] } = this.actions;
    const info = infoFields(layout, reward ? "custom" : "outcome");
    const described = (array: ArraySpec) => (definitionOf("observations", array.name) ? array : withScales(array));
    this.spaces =
      layout.version === "v0"
        ? { observation, action: spec, info }
        : { observation: observation.map(described), action: withComponents(spec, components), info };
  }

  beginEpisode(seat: Commander, knowsRace: boolean): void {
    this.seat = seat;
    this.maskedActions = 0;
    this.knowledge = { knowsRace, upgradeLevels: this.layout.upgradeLines.map(() => 0) };
  }

  checkAction(actions: Int32Array, offset: number): void {
    const refusal = this.options.maskedAction === "error" ? this.actions.check(this.seat, actions, offset) : null;
    if (!refusal) return;
    const { sizes, names } = this.spaces.action;
    const action = actions.subarray(offset, offset + sizes.length).join(", ");
    throw new InputError(`Action ${action} (${names[actions[offset]]}) is masked: ${refusal}`);
  }

  beginStep(): void {
    this.shaping.beginStep(this.seat);
    if (this.customReward) this.before = this.wholeState();
  }

  act(actions: Int32Array, offset: number): void {
    this.refusal = this.actions.perform(this.seat, actions, offset);
    if (!this.refusal) return;
    if (this.actions.check(this.seat, actions, offset)) this.maskedActions++;
    const { journal } = this.knowledge;
    if (journal)
      noteEvent(journal, this.seat.g.loop, `${this.spaces.action.names[actions[offset]]} refused: ${this.refusal}`);
  }

  submit(intent: Intent): CheckResult {
    return this.seat.submit(intent);
  }

  /** Returns the step's reward. `winReward` is what a win would be worth now. */
  endStep(winReward: number): number {
    const outcome = outcomeFor(this.seat.g, this.seat.player);
    const lossReward = this.options.reward === "win" ? 0 : -1;
    if (this.customReward && this.before) this.mainReward = this.customReward(this.before, this.wholeState());
    else this.mainReward = outcome === "win" ? winReward : outcome === "loss" ? lossReward : 0;
    return this.mainReward + this.shaping.endStep(this.seat);
  }

  clearStep(): void {
    this.mainReward = 0;
    this.refusal = null;
    this.shaping.parts.fill(0);
  }

  /** Its arrays are those from `first` on. */
  writeObservation(arrays: readonly ObservationArray[], first: number, row: number): void {
    const { encoders, observationSizes, seat, knowledge } = this;
    for (let i = 0; i < encoders.length; i++)
      encoders[i].write(seat, arrays[first + i], row * observationSizes[i], knowledge);
  }

  writeMask(mask: Uint8Array, offset: number): void {
    this.actions.writeMask(this.seat, mask, offset);
  }

  writeExpertAction(actions: Int32Array, offset: number): void {
    this.actions.writeExpertAction(this.seat, actions, offset);
  }

  writeInfo(values: Float64Array, offset: number, texts: string[], map: string, truncated: boolean): void {
    const { g, player } = this.seat;
    values[offset] = outcomeLabel(g, player, truncated);
    values[offset + 1] = g.loop;
    texts[offset + 2] = map;
    values[offset + 3] = this.refusal ? 1 + REFUSALS.indexOf(this.refusal) : 0;
    values[offset + 4] = this.maskedActions;
    values[offset + 5] = this.mainReward;
    const { parts } = this.shaping;
    for (let i = 0; i < parts.length; i++) values[offset + 6 + i] = parts[i];
  }

  private wholeState(): GameState {
    return gameState(this.seat.g, this.seat.player, true);
  }
}
