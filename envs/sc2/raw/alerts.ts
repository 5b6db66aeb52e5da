/** The alerts of an observation, from what has changed since the one before. */
import { Area, Unit } from "../../../src/catalog/ids.js";
import { Condition, Trait } from "../../../src/catalog/kinds.js";
import { PRODUCTS } from "../../../src/catalog/products.js";
import type { UnitType } from "../../../src/catalog/units.js";
import { NONE } from "../../../src/core/fixed.js";
import {
  enemyOf,
  finishedCount,
  type Game,
  ownerOf,
  PLAYERS,
  queuedProduct,
  Status,
  typeOf,
} from "../../../src/game/index.js";
import { Api } from "../protocol/messages.js";
import { upgradeIdsOf } from "./raw-data.js";

const { Alert } = Api;

const OWN_ALERTS: Partial<Record<number, Api.Alert>> = {
  [Unit.Mothership]: Alert.MothershipComplete,
  [Unit.Nuke]: Alert.NukeComplete,
  [Unit.Archon]: Alert.MergeComplete,
  [Unit.OrbitalCommand]: Alert.UpgradeComplete,
  [Unit.PlanetaryFortress]: Alert.UpgradeComplete,
  [Unit.WarpGate]: Alert.TransformationComplete,
};

function completionOf({ id, traits, footprint }: UnitType, wasUnfinished: boolean): Api.Alert {
  const { how, maker } = PRODUCTS[id];
  if (OWN_ALERTS[id]) return OWN_ALERTS[id];
  if (how === "addOn") return Alert.AddOnComplete;
  if (wasUnfinished) return footprint > 0 ? Alert.BuildingComplete : Alert.WarpInComplete;
  if (how === "morph" && maker !== Unit.Larva) return Alert.MorphComplete;
  return traits & Trait.Worker ? Alert.TrainWorkerComplete : Alert.TrainUnitComplete;
}

export class AlertWatch {
  /** By slot, at the last look: the tag, and the type that it was being built or morphed into. */
  private readonly tags: Int32Array;
  private readonly becoming: Int16Array;
  private readonly wasUnfinished: Uint8Array;
  private loop = 0;
  private upgrades = 0;
  private worms = 0;

  constructor(
    private readonly g: Game,
    private readonly player: number,
  ) {
    this.tags = new Int32Array(g.slots);
    this.becoming = new Int16Array(g.slots);
    this.wasUnfinished = new Uint8Array(g.slots);
    this.look(upgradeIdsOf(g, player).length);
  }

  /** Each kind is there at most once. `upgrades` is how many the player has now. */
  look(upgrades: number): Api.Alert[] {
    const { g, player } = this;
    const alerts = new Set<Api.Alert>();
    for (let e = player; e < g.slotEnd; e += PLAYERS) if (g.status(e) !== Status.Free) this.lookAt(e, alerts);
    for (let i = 0; i < g.areaCount; i++) {
      const isLaunch = this.isNew(g.areaStartedAt(i)) && g.areaType(i) === Area.Nuke;
      if (isLaunch && ownerOf(g.areaSource(i)) !== player) alerts.add(Alert.NuclearLaunchDetected);
    }
    const worms = finishedCount(g, enemyOf(player), Unit.NydusCanal);
    if (worms > this.worms) alerts.add(Alert.NydusWormDetected);
    if (upgrades > this.upgrades) alerts.add(Alert.ResearchComplete);
    [this.loop, this.upgrades, this.worms] = [g.loop, upgrades, worms];
    return [...alerts];
  }

  /** Whether a loop has been played since the last look. */
  private isNew(loop: number): boolean {
    return loop >= this.loop && loop < this.g.loop;
  }

  private lookAt(e: number, alerts: Set<Api.Alert>): void {
    const { g, tags, becoming, wasUnfinished } = this;
    const type = typeOf(g, e);
    const isUnfinished = g.status(e) === Status.Unfinished;
    const isDone =
      tags[e] === g.tag(e)
        ? becoming[e] === type.id
        : PRODUCTS[type.id].how === "train" && !(g.conditions(e) & Condition.Hallucination);
    if (isDone && !isUnfinished) alerts.add(completionOf(type, tags[e] === g.tag(e) && wasUnfinished[e] === 1));
    if (this.isNew(g.hurtAt(e))) {
      alerts.add(type.traits & Trait.Structure ? Alert.BuildingUnderAttack : Alert.UnitUnderAttack);
    }
    const product = g.queueLength(e) > 0 ? queuedProduct(g, e, 0) : undefined;
    tags[e] = g.tag(e);
    becoming[e] = isUnfinished ? type.id : product?.how === "morph" ? product.id : NONE;
    wasUnfinished[e] = Number(isUnfinished);
  }
}
