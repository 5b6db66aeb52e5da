import type { CheckResult, Refusal } from "../../../src/game/index.js";
import { Api } from "../protocol/messages.js";

const { ActionResult } = Api;

const RESULTS: Partial<Record<Refusal, Api.ActionResult>> = {
  UnknownName: ActionResult.NotSupported,
  NotCapable: ActionResult.NotSupported,
  NoSuchUnit: ActionResult.YouCantControlThatUnit,
  Unfinished: ActionResult.BuildingIsUnderConstruction,
  Busy: ActionResult.NotWhileOccupied,
  OffMap: ActionResult.MustTargetWalkableLocation,
  TargetNotVisible: ActionResult.MustTargetVisibleUnit,
  InvalidTarget: ActionResult.CantTargetThatUnit,
  NotEnoughMinerals: ActionResult.NotEnoughMinerals,
  NotEnoughGas: ActionResult.NotEnoughVespene,
  NotEnoughSupply: ActionResult.NotEnoughFood,
  NotEnoughEnergy: ActionResult.NotEnoughEnergy,
  MissingRequirement: ActionResult.TechRequirementsNotMet,
  AlreadyResearched: ActionResult.NotSupported,
  QueueFull: ActionResult.QueueIsFull,
  Unpowered: ActionResult.CantBuildTooFarFromBuildPowerSource,
  OnCooldown: ActionResult.Cooldown,
  SiteBlocked: ActionResult.CantBuildLocationInvalid,
  TooCloseToResources: ActionResult.CantBuildTooCloseToResources,
  NothingToCancel: ActionResult.CantFindCancelOrder,
  TooManyEntities: ActionResult.CouldntAllocateUnit,
};

export function actionResult(refusal: CheckResult): Api.ActionResult {
  return refusal ? (RESULTS[refusal] ?? ActionResult.Error) : ActionResult.Success;
}
