/** The text beside the map. */
import { Flag, productStride, QUEUE_LANES, QUEUE_PLACES, supplyText } from "../../recording/columns.js";
import type { Header, RecordedType } from "../../recording/format.js";
import {
  agentSeat,
  clockOf,
  type Entity,
  fightNumber,
  isFight,
  isShown,
  knowsSeat,
  type Moment,
  seatsOf,
  standing,
  type Viewer,
} from "../moment.js";
import { spaced } from "../names.js";
import type { Playback } from "../playback.js";
import { drawSprite, TEAM_COLOURS } from "../sprites.js";
import { outcomeOf, scenarioOf } from "../summary.js";
import { CanvasPainter } from "./canvas.js";
import { byId, element, HIDDEN_BY_FOG, note } from "./dom.js";

const ICON_SIDE = 24;
const STATES: [Flag, string][] = [
  [Flag.SeenByEnemy, "seen by the enemy"],
  [Flag.Unpowered, "unpowered"],
  [Flag.Cloaked, "cloaked"],
  [Flag.Boosted, "boosted"],
  [Flag.Slowed, "slowed"],
  [Flag.Afflicted, "afflicted"],
  [Flag.Disabled, "disabled"],
  [Flag.Hallucination, "a hallucination"],
  [Flag.Barrier, "barrier"],
  [Flag.CarriesMinerals, "carries minerals"],
  [Flag.CarriesGas, "carries gas"],
  [Flag.Healing, "healing"],
];

/** Facts with no value are left out. */
function facts(pairs: Record<string, string | number | false | undefined>): HTMLElement {
  const given = Object.entries(pairs).filter(([, value]) => value || value === 0);
  return element(
    "dl",
    given.flatMap(([name, value]) => [element("dt", [name]), element("dd", [String(value)])]),
  );
}

function icon(header: Header, type: RecordedType, seat: number): HTMLElement {
  const canvas = element("canvas", [], "icon");
  const pose = {
    x: ICON_SIDE / 2,
    y: ICON_SIDE / 2,
    radius: type.role === "building" ? 10 : 8,
    heading: Math.PI / 2,
    alpha: 1,
  };
  drawSprite(new CanvasPainter(canvas, ICON_SIDE, ICON_SIDE), type, TEAM_COLOURS[seat ^ agentSeat(header)], pose);
  return canvas;
}

function jobsOf({ header, columns }: Moment, { slot, type, flags }: Entity): { name: string; percent: number }[] {
  if (flags & Flag.Unfinished) return [{ name: type.name, percent: columns.progress[slot] }];
  const queue = [...columns.queue.subarray(slot * QUEUE_PLACES, (slot + 1) * QUEUE_PLACES)].filter(Boolean);
  return queue.map((product, place) => ({
    name: header.products[product - 1],
    percent: place < QUEUE_LANES ? columns.queueProgress[slot * QUEUE_LANES + place] : 0,
  }));
}

/** One chip for each product, filled as far as the one that is nearest to done. */
function queueOf(moment: Moment, entities: Entity[]): HTMLElement {
  const jobs = entities.flatMap((entity) => jobsOf(moment, entity));
  const chips = [...new Set(jobs.map(({ name }) => name))].map((name) => {
    const percents = jobs.filter((job) => job.name === name).map(({ percent }) => percent);
    const chip = element("span", [spaced(name), percents.length > 1 ? ` ×${percents.length}` : ""], "job");
    chip.style.setProperty("--done", `${Math.max(...percents)}%`);
    return chip;
  });
  return element("div", chips, "queue");
}

export function showTitle({ header, end, lastLoop }: Playback): void {
  const { env, seed, map, players } = header;
  const names = seatsOf(header).map((seat) => players[seat].name);
  const parts = [names.join(" against "), env, `scenario ${scenarioOf(header)}`, `map ${map.name}`, `seed ${seed}`];
  // Writing the same text again would drop the user's selection of it.
  if (byId("title").textContent !== parts.join(" · ")) byId("title").textContent = parts.join(" · ");
  byId("result").textContent = end ? `${outcomeOf(header, end)} at ${clockOf(lastLoop)}` : "";
  document.title = `${env}, seed ${seed}`;
}

export function showPlayers(moment: Moment, viewer: Viewer): void {
  const { header, columns, entities } = moment;
  const cards = seatsOf(header).map((seat) => {
    const own = entities.filter((entity) => entity.seat === seat);
    const { name, race } = header.players[seat];
    if (!knowsSeat(viewer, seat)) return element("section", [element("h3", [name]), note(HIDDEN_BY_FOG)]);
    const title = element("h3", [icon(header, own[0]?.type ?? header.types[0], seat), name]);
    const army = { Race: race, Army: columns.armyValue[seat] };
    if (isFight(header)) return element("section", [title, facts({ ...army, Units: own.length })]);
    const figures = facts({
      ...{ Minerals: columns.minerals[seat], Gas: columns.gas[seat] },
      ...{ Supply: supplyText(columns, seat), Workers: columns.workers[seat], ...army },
    });
    return element("section", [title, figures, queueOf(moment, own)]);
  });
  byId("players").replaceChildren(...cards);
}

export function showInspector(moment: Moment, entity: Entity | undefined, viewer: Viewer): void {
  if (!entity) {
    byId("inspector").replaceChildren(note("Click a unit or a building."));
    return;
  }
  const { header, columns } = moment;
  const { slot, seat, type, flags, x, y } = entity;
  const isKnown = knowsSeat(viewer, seat);
  const nameOf = (each: Entity) => spaced(each.type.name) + (isFight(header) ? ` ${fightNumber(each)}` : "");
  const targets = [...moment.entities.filter((other) => isShown(other, viewer)), ...standing(moment.neutrals, viewer)];
  const target = targets.find((other) => other.slot === columns.target[slot] - 1);
  // A player cannot tell whether the enemy sees it, or which of the enemy's units are real.
  const knownFlags =
    viewer === undefined ? flags : flags & ~(isKnown ? Flag.SeenByEnemy : Flag.SeenByEnemy | Flag.Hallucination);
  const upgrades = header.products.filter((_, product) => columns.upgrades[seat * productStride(header) + product]);
  const details = facts({
    Owner: header.players[seat].name,
    Health: `${columns.health[slot]} / ${columns.maxHealth[slot]}`,
    Shields: type.shields > 0 && `${columns.shields[slot]} / ${type.shields}`,
    Energy: type.energy > 0 && `${columns.energy[slot]} / ${type.energy}`,
    Built: (flags & Flag.Unfinished) !== 0 && `${columns.progress[slot]}%`,
    Order: isKnown ? spaced(header.orders[columns.order[slot]] ?? "") : HIDDEN_BY_FOG,
    Target: isKnown && target && nameOf(target),
    Place: `${x.toFixed(1)}, ${y.toFixed(1)}`,
    State: STATES.flatMap(([flag, state]) => (knownFlags & flag ? [state] : [])).join(", "),
    "Side's research": isKnown && upgrades.map(spaced).join(", "),
  });
  const title = element("h3", [icon(header, type, seat), nameOf(entity)]);
  byId("inspector").replaceChildren(title, details, ...(isKnown ? [queueOf(moment, [entity])] : []));
}

/** Scrolls only the panel's own column. On a narrow screen `scrollIntoView` would scroll the map away. */
export function revealInspector(): void {
  const [column, inspector] = [byId("left"), byId("inspector")].map((each) => each.getBoundingClientRect());
  byId("left").scrollTop += Math.max(0, inspector.bottom - column.bottom);
}

/** Each side's types that are on the map now, with their numbers. */
export function showLegend({ header, entities }: Moment, viewer: Viewer): void {
  const columns = seatsOf(header).map((seat) => {
    const shown = entities.filter((entity) => entity.seat === seat && (seat === viewer || isShown(entity, viewer)));
    const rows = header.types.flatMap((type) => {
      const { length } = shown.filter((entity) => entity.type === type);
      return length ? [element("p", [icon(header, type, seat), `${length} ${spaced(type.name)}`])] : [];
    });
    return element("div", rows);
  });
  byId("legend").replaceChildren(...columns);
}

export function showPlan(playback: Playback, loop: number, viewer: Viewer): void {
  const { header, frames } = playback;
  const index = playback.indexAt(loop);
  const plan = frames.findLast((frame, i) => i <= index && frame.plan)?.plan ?? [];
  byId("plan-section").hidden = plan.length === 0;
  const lines = knowsSeat(viewer, 1 - agentSeat(header))
    ? plan.map((line) => element("p", [line]))
    : [note(HIDDEN_BY_FOG)];
  byId("plan").replaceChildren(...lines);
}
