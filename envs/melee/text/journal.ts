/** Recent events, told from what has changed since the seat last looked. Looking twice adds nothing. */
import { type Commander, Note } from "../../../src/bots/commander/commander.js";
import { Condition, Trait } from "../../../src/catalog/kinds.js";
import { priceOf, UNITS, type UnitType } from "../../../src/catalog/units.js";
import { finishedCount, knownCount, Ledger, ledgerTotal, PLAYERS, Status, typeOf } from "../../../src/game/index.js";
import type { Journal, Knowledge } from "../encoders/encoder.js";
import { MINUTE } from "../encoders/scales.js";
import { listCounts, nameOf, tally } from "./wording.js";

const MAX_EVENTS = 5;
/** Intruders that come back sooner belong to the same attack. */
const NEW_ATTACK_LOOPS = MINUTE / 2;

export function noteEvent({ events }: Journal, loop: number, text: string): void {
  const again = events.findIndex(([, earlier]) => earlier === text);
  // A repeated refusal must not push the other events out.
  if (again >= 0 && text.includes("refused")) events.splice(again, 1);
  events.push([loop, text]);
  events.splice(0, events.length - MAX_EVENTS);
}

/** Supply buildings and gas mines come so often that they would crowd out the other events. */
function isRoutine({ traits, supplyProvided }: UnitType): boolean {
  return traits & Trait.TownHall ? false : supplyProvided > 0 || (traits & Trait.GasMine) !== 0;
}

function figuresOf({ g, player, notes }: Commander): Omit<Journal, "events"> {
  const own: Journal["own"] = {};
  for (let e = player; e < g.slotEnd; e += PLAYERS) {
    const type = typeOf(g, e);
    const isPassing =
      type.traits & Trait.Temporary || g.conditions(e) & (Condition.Hallucination | Condition.Ammunition);
    if (g.status(e) !== Status.Free && priceOf(type) > 0 && !isPassing) own[g.tag(e)] = type.id;
  }
  const finished: Journal["finished"] = {};
  const known: Journal["known"] = {};
  for (const { id, name, how } of g.setup.roster.products) {
    const isNews = how === "research" || (how !== undefined && UNITS[id].footprint > 0 && !isRoutine(UNITS[id]));
    if (isNews && finishedCount(g, player, id) > 0) finished[name] = finishedCount(g, player, id);
    const isCounted = how !== "research" && UNITS[id].family === id && priceOf(UNITS[id]) > 0;
    if (isCounted && knownCount(g, player, id) > 0) known[name] = knownCount(g, player, id);
  }
  return { own, finished, known, lostValue: ledgerTotal(g, player, Ledger.Lost), threatAt: notes[Note.ThreatAt] };
}

function gains(before: Record<string, number>, after: Record<string, number>): Record<string, number> {
  return Object.fromEntries(Object.entries(after).map(([name, count]) => [name, count - (before[name] ?? 0)]));
}

export function updateJournal(c: Commander, knowledge: Knowledge): Journal {
  const now = figuresOf(c);
  knowledge.journal ??= { ...now, events: [] };
  const { journal } = knowledge;
  const note = (verb: string, what: string) => what && noteEvent(journal, c.g.loop, `${verb} ${what}`);
  note("finished", listCounts(gains(journal.finished, now.finished)));
  note(
    "first saw",
    Object.keys(now.known)
      .filter((name) => !(name in journal.known))
      .join(", "),
  );
  if (now.threatAt > 0 && (journal.threatAt === 0 || now.threatAt - journal.threatAt > NEW_ATTACK_LOOPS))
    note("enemies reached", "your base");
  note("enemy lost", listCounts(gains(now.known, journal.known)));
  // Templar that merge and cancelled buildings also vanish, but the ledger does not count those as lost.
  const gone = Object.entries(journal.own).filter(([tag]) => !(tag in now.own));
  if (now.lostValue > journal.lostValue)
    note("you lost", listCounts(tally(gone.map(([, type]) => nameOf({ type: UNITS[type].name })))));
  // A type that has been seen stays in the list, so that it is new only once.
  const forgotten = Object.fromEntries(Object.keys(journal.known).map((name) => [name, 0]));
  return Object.assign(journal, now, { known: { ...forgotten, ...now.known } });
}
