/**
 * A game of ours that is kept in step with one player's observations through the API, so that the commander and the
 * encoders can read it. It is never played on. An intent takes effect in it at once, so that the next finds the money
 * spent and the worker busy, and the next observation overwrites that.
 */
import { AREAS } from "../../../src/catalog/abilities.js";
import { MAX_SUPPLY } from "../../../src/catalog/figures.js";
import { PRODUCTS } from "../../../src/catalog/products.js";
import { RACES, type Race, type RaceName } from "../../../src/catalog/races.js";
import { RULE_SETS } from "../../../src/catalog/rules.js";
import { UNIT_COUNT } from "../../../src/catalog/units.js";
import { InputError } from "../../../src/core/errors.js";
import { NONE } from "../../../src/core/fixed.js";
import { type Game, Ledger, MirrorWriter, refreshVision, startEmptyGame, typeOf } from "../../../src/game/index.js";
import { type MapDocument, mapFromDocument } from "../../../src/maps/map-file.js";
import { upgradeLine } from "../../melee/encoders/upgrade-lines.js";
import type { MatchLayout } from "../../melee/layout.js";
import { Api } from "../protocol/messages.js";
import { upgradeId } from "../raw/ids.js";
import { Bodies } from "./bodies.js";
import { EnemyMirror } from "./enemies.js";
import { cellReader } from "./grids.js";
import { ENEMY, Links, OWN } from "./links.js";
import { NeutralMirror } from "./neutrals.js";
import { OwnMirror } from "./own-units.js";
import { RefusedSites } from "./refused-sites.js";

const UPGRADE_OF_GAME_ID = new Map(PRODUCTS.slice(UNIT_COUNT).map((product, upgrade) => [upgradeId(product), upgrade]));
const AREA_OF_GAME_ID = new Map(AREAS.map(({ id, gameId }) => [gameId, id]));

function total(categories: Api.CategoryScoreDetails | undefined): number {
  return Object.values(categories ?? {}).reduce((sum, value) => sum + value, 0);
}

export class Mirror {
  readonly game: Game;
  readonly links: Links;
  readonly refusedSites: RefusedSites;
  private readonly writer: MirrorWriter;
  private readonly bodies: Bodies;
  private readonly own: OwnMirror;
  private readonly enemies: EnemyMirror;
  private readonly neutrals: NeutralMirror;
  /** The game's setup holds this list, and the enemy's race in it is a guess until `knowsRace`. */
  private readonly races: Race[];
  private knowsRace: boolean;
  private creep: Uint8Array = new Uint8Array();

  /** The player's start is the first of `document`. Without `enemyRace`, it is learnt from the first enemy in sight. */
  constructor(layout: MatchLayout, document: MapDocument, race: RaceName, enemyRace?: RaceName) {
    const { roster } = layout;
    const map = mapFromDocument(document, roster.neutralSlots);
    this.races = [RACES[race], RACES[enemyRace ?? race]];
    this.knowsRace = enemyRace !== undefined;
    const rules = RULE_SETS.ladder;
    const g = startEmptyGame(
      { map, rules, roster, races: this.races, fog: true, defeat: "never", autoAttack: [true, true] },
      "",
    );
    const [x, y] = document.startLocations[0];
    this.game = g;
    this.links = new Links(g, { x: x - map.bases[0].x, y: y - map.bases[0].y });
    this.writer = new MirrorWriter(g);
    this.refusedSites = new RefusedSites(g);
    this.bodies = new Bodies(g, this.writer, this.links);
    this.own = new OwnMirror(this.bodies);
    this.enemies = new EnemyMirror(this.bodies, layout.upgradeLines.map(upgradeLine));
    this.neutrals = new NeutralMirror(g, this.writer, this.links);
  }

  update({ game_loop: loop, raw_data: raw, player_common: common, score }: Api.Observation): void {
    if (!raw || !common) throw new InputError("The game sent an observation without the raw interface.");
    const { game: g, writer } = this;
    const unitsOf = (side: Api.Alliance) =>
      raw.units.filter((unit) => unit.alliance === side && unit.display_type !== Api.DisplayType.Placeholder);
    writer.setLoop(loop);
    this.refusedSites.open();
    for (const tag of raw.event?.dead_units ?? []) {
      const e = this.links.slotOf(tag);
      if (e >= 0) this.bodies.remove(e);
    }
    this.copyUpgrades(raw.player?.upgrade_ids ?? []);
    this.neutrals.update(unitsOf(Api.Alliance.Neutral));
    this.own.update(unitsOf(Api.Alliance.Self));
    const [firstInSight = NONE] = this.enemies.update(unitsOf(Api.Alliance.Enemy));
    if (firstInSight !== NONE && !this.knowsRace) {
      this.races[ENEMY] = typeOf(g, firstInSight).race ?? this.races[ENEMY];
      this.knowsRace = true;
    }
    this.own.updateOrders();
    this.copyEffects(raw.effects);
    this.copyCreep(raw.map_state?.creep);
    this.copyAccounts(common, score?.score_details);
    this.refusedSites.close();
    refreshVision(g);
  }

  private copyUpgrades(gameIds: readonly number[]): void {
    for (const gameId of gameIds) {
      const upgrade = UPGRADE_OF_GAME_ID.get(gameId);
      if (upgrade !== undefined) this.writer.finishResearch(OWN, upgrade);
    }
  }

  private copyEffects(effects: readonly Api.Effect[]): void {
    const areas = effects.flatMap(({ effect_id: gameId, alliance, pos: [place] }) => {
      const type = AREA_OF_GAME_ID.get(gameId);
      const source = alliance === Api.Alliance.Self ? OWN : ENEMY;
      return type !== undefined && place ? [{ type, source, ...this.links.mirrorPlace(place) }] : [];
    });
    this.writer.setAreas(areas);
  }

  private copyCreep(image: Api.ImageData | undefined): void {
    if (!image?.data || Buffer.compare(image.data, this.creep) === 0) return;
    const read = cellReader(image, "creep");
    const { x, y } = this.links.origin;
    this.writer.setCreep((column, row) => read(x + column, y + row) > 0);
    this.creep = image.data;
  }

  private copyAccounts(common: Api.PlayerCommon, score: Api.ScoreDetails | undefined): void {
    const { game: g, writer } = this;
    writer.setBank(OWN, common.minerals, common.vespene);
    // The API rounds half supply, and stops counting at the limit.
    if (Math.abs(g.supplyUsed(OWN) - common.food_used) >= 1) writer.setSupply(OWN, "supplyUsed", common.food_used);
    if (Math.min(MAX_SUPPLY, g.supplyProvided(OWN)) !== common.food_cap) {
      writer.setSupply(OWN, "supplyProvided", common.food_cap);
    }
    if (!score) return;
    writer.setLedger(OWN, Ledger.Gathered, score.collected_minerals, score.collected_vespene);
    writer.setLedger(OWN, Ledger.Lost, total(score.lost_minerals), total(score.lost_vespene));
  }
}
