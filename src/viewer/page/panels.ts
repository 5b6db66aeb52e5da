/** The text beside the map. */
import { Flag, productStride, QUEUE_LANES, QUEUE_PLACES, supplyText } from "../../recording/columns.js";
import type { Header, RecordedType } from "../../recording/format.js";
import { clockOf, type Entity, homeSeat, isShown, type Moment, type Playback, seatsOf } from "../playback.js";
import { drawSprite, LIVERIES } from "../sprites.js";
import { CanvasPainter } from "./canvas.js";
import { byId, element } from "./dom.js";

const ICON_SIDE = 24;
const LISTED_STEPS = 12;
const STATES: [Flag, string][] = [
  [Flag.SeenByEnemy, "seen by the enemy"],
  [Flag.Unpowered, "unpowered"],
  [Flag.Cloaked, "cloaked"],
  [Flag.Boosted, "boosted"],
  [Flag.Slowed, "slowed"],
  [Flag.Barrier, "barrier"],
  [Flag.CarriesMinerals, "carries minerals"],
  [Flag.CarriesGas, "carries gas"],
  [Flag.Healing, "healing"],
];

const spaced = (name: string) => name.replace(/([a-z])([A-Z\d])/g, "$1 $2");
const rounded = (value: number) => String(Number(value.toPrecision(3)));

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
  const pose = { x: ICON_SIDE / 2, y: ICON_SIDE / 2, radius: type.footprint ? 10 : 8, heading: Math.PI / 2, alpha: 1 };
  drawSprite(new CanvasPainter(canvas, ICON_SIDE, ICON_SIDE), type, LIVERIES[seat ^ homeSeat(header)], pose);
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

export function showPlayers(moment: Moment): void {
  const { header, columns, entities } = moment;
  const seats = seatsOf(header).filter((seat) => header.players[seat].name);
  const cards = seats.map((seat) => {
    const own = entities.filter((entity) => entity.seat === seat);
    const { name, race } = header.players[seat];
    const title = element("h3", [icon(header, own[0]?.type ?? header.types[0], seat), name]);
    const army = { Race: race, Army: columns.armyValue[seat] };
    if (header.map.resources.length === 0) return element("section", [title, facts({ ...army, Units: own.length })]);
    const figures = facts({
      ...{ Minerals: columns.minerals[seat], Gas: columns.gas[seat] },
      ...{ Supply: supplyText(columns, seat), Workers: columns.workers[seat], ...army },
    });
    return element("section", [title, figures, queueOf(moment, own)]);
  });
  byId("players").replaceChildren(...cards);
}

export function showInspector(moment: Moment, entity: Entity | undefined): void {
  if (!entity) {
    byId("inspector").replaceChildren(element("span", ["Click a unit or a building."], "dim"));
    return;
  }
  const { header, columns } = moment;
  const { slot, seat, type, flags, x, y } = entity;
  const target = moment.entities.find((other) => other.slot === columns.target[slot] - 1);
  const upgrades = header.products.filter((_, product) => columns.upgrades[seat * productStride(header) + product]);
  const details = facts({
    Owner: header.players[seat].name,
    Health: `${columns.health[slot]} / ${columns.maxHealth[slot]}`,
    Shields: type.shields > 0 && `${columns.shields[slot]} / ${type.shields}`,
    Energy: type.energy > 0 && `${columns.energy[slot]} / ${type.energy}`,
    Built: (flags & Flag.Unfinished) !== 0 && `${columns.progress[slot]}%`,
    Order: spaced(header.orders[columns.order[slot]] ?? ""),
    Target: target && spaced(target.type.name),
    Place: `${x.toFixed(1)}, ${y.toFixed(1)}`,
    State: STATES.flatMap(([flag, state]) => (flags & flag ? [state] : [])).join(", "),
    "Side's research": upgrades.map(spaced).join(", "),
  });
  const title = element("h3", [icon(header, type, seat), spaced(type.name)]);
  byId("inspector").replaceChildren(title, details, ...(type.footprint ? [queueOf(moment, [entity])] : []));
}

/** Each side's types that are on the map now, with their numbers. */
export function showLegend({ header, entities }: Moment, viewer: number | undefined): void {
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

export function showDecisions(playback: Playback, loop: number): void {
  const { agents, players } = playback.header;
  const frames = playback.frames.slice(0, playback.indexAt(loop) + 1);
  const plan = frames.findLast((frame) => frame.plan)?.plan ?? [];
  byId("plan").replaceChildren(...plan.map((line) => element("p", [line])));
  const steps = frames.flatMap((frame) => frame.steps ?? []);
  const returns = agents.map((_, agent) => steps.reduce((sum, { rewards }) => sum + (rewards[agent] ?? 0), 0));
  byId("return").textContent = `return ${returns.map(rounded).join(", ")}`;
  const rows = steps
    .slice(-LISTED_STEPS)
    .reverse()
    .flatMap(({ loop, actions, rewards }) =>
      agents.flatMap((seat, agent) => {
        const [action, reward] = [actions[agent], rewards[agent]];
        const who = agents.length > 1 ? `${players[seat].name}: ` : "";
        const cells = [
          element("span", [clockOf(loop)], "dim"),
          Object.assign(element("span", [who, action || "no action"]), { title: action }),
          element("b", [reward ? `${reward > 0 ? "+" : ""}${rounded(reward)}` : ""]),
        ];
        return action || reward ? [element("p", cells)] : [];
      }),
    );
  byId("steps").replaceChildren(...(rows.length > 0 ? rows : [element("span", ["None yet."], "dim")]));
}
