/** Encoders for a seat whose race changes between episodes. They have every race's fields and actions, each name once. */
import type { Commander } from "../../src/bots/commander/commander.js";
import type { Race } from "../../src/catalog/races.js";
import { maskSize } from "../core/spaces.js";
import type { ActionEncoder, ObservationEncoder } from "./encoders/encoder.js";

/** The names of all the lists, and for each list, where its own are among them. */
function unite(lists: readonly (readonly string[])[]) {
  const names = [...new Set(lists.flat())];
  return { names, places: lists.map((list) => list.map((name) => names.indexOf(name))) };
}

/** For a flat array. It starts with a field for each of the races. */
export function anyRaceObservation(
  races: readonly Race[],
  encoderFor: (race: Race) => ObservationEncoder<Commander>,
): ObservationEncoder<Commander> {
  const encoders = races.map(encoderFor);
  if (races.length === 1) return encoders[0];
  const { names, places } = unite(encoders.map(({ spec }) => spec.fields));
  const fields = [...races.map(({ name }) => `race.${name}`), ...names];
  const own = new Float32Array(names.length);
  return {
    spec: { ...encoders[0].spec, shape: [fields.length], fields },
    write(seat, out, offset, knowledge) {
      const race = races.indexOf(seat.race);
      encoders[race].write(seat, own, 0, knowledge);
      out.fill(0, offset, offset + fields.length);
      out[offset + race] = 1;
      places[race].forEach((place, i) => {
        out[offset + races.length + place] = own[i];
      });
    },
  };
}

/** Only the first component may differ between races. The other races' choices are masked. */
export function anyRaceActions(
  races: readonly Race[],
  encoderFor: (race: Race) => ActionEncoder<Commander>,
): ActionEncoder<Commander> {
  const encoders = races.map(encoderFor);
  if (races.length === 1) return encoders[0];
  const { names, places } = unite(encoders.map(({ spec }) => spec.names.slice(0, spec.sizes[0])));
  const [{ spec, hasCommander, components, upkeep }] = encoders;
  const ownMasks = encoders.map((encoder) => new Uint8Array(maskSize(encoder.spec)));
  const own = new Int32Array(spec.sizes.length);
  const passOn =
    (method: "check" | "perform"): ActionEncoder<Commander>["check"] =>
    (seat, actions, offset) => {
      const race = races.indexOf(seat.race);
      own.set(actions.subarray(offset, offset + own.length));
      own[0] = places[race].indexOf(own[0]);
      return own[0] < 0 ? "NotCapable" : encoders[race][method](seat, own, 0);
    };
  return {
    spec: {
      ...spec,
      sizes: spec.sizes.with(0, names.length),
      names: [...names, ...spec.names.slice(spec.sizes[0])],
      ...(spec.uses && { uses: Object.assign({}, ...encoders.map((encoder) => encoder.spec.uses)) }),
    },
    hasCommander,
    components,
    upkeep,
    writeMask(seat, mask, offset) {
      const race = races.indexOf(seat.race);
      encoders[race].writeMask(seat, ownMasks[race], 0);
      mask.fill(0, offset, offset + names.length);
      places[race].forEach((place, i) => {
        mask[offset + place] = ownMasks[race][i];
      });
      mask.set(ownMasks[race].subarray(places[race].length), offset + names.length);
    },
    check: passOn("check"),
    perform: passOn("perform"),
    writeExpertAction(seat, actions, offset) {
      const race = races.indexOf(seat.race);
      encoders[race].writeExpertAction(seat, actions, offset);
      actions[offset] = places[race][actions[offset]];
    },
  };
}
