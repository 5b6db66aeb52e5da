/** How a field's value follows from the amount `x` that it stands for. Times are in loops, and lengths in cells. */
export type Scale =
  /** `saturating` is `x / (x + half)`, and `fading` is 1 minus that. */
  | { readonly kind: "saturating" | "fading"; readonly half: number }
  /** `x` is the value times `factor`. */
  | { readonly kind: "linear"; readonly factor: number }
  /** A share of something that varies; 0 or not; a position in a list of names. */
  | { readonly kind: "share" | "flag" | "index" };

/** One array of an observation. Python's spaces and the reference page derive from it. */
export interface ArraySpec {
  readonly name: string;
  readonly dtype: "float32" | "uint8" | "int32";
  readonly shape: readonly number[];
  /** Finite bounds that hold for every element. */
  readonly low: number;
  readonly high: number;
  /** The name of each position along the array's feature axis. */
  readonly fields: readonly string[];
  /** One for each field, where those hold amounts. Not in `-v0`. */
  readonly scales?: readonly Scale[];
  /** Its bytes are UTF-8 text, followed by zeros. */
  readonly isText?: true;
}

export interface ActionSpec {
  /** A `discrete` action is one integer, and has one entry in `sizes`. */
  readonly kind: "discrete" | "multiDiscrete";
  /** How many choices each component has. A mask is flat: one byte for each choice of each component. */
  readonly sizes: readonly number[];
  /** The name of each position in the mask. */
  readonly names: readonly string[];
  /** Each component's name, and its part of the mask. Not in `-v0`. */
  readonly components?: readonly { readonly name: string; readonly start: number; readonly size: number }[];
  /** Where the first component is an order: by its name, the other components that it reads. Not in `-v0`. */
  readonly uses?: Readonly<Record<string, readonly string[]>>;
}

/** One entry of `info`. A `label` travels as an index into `labels`; a `text` may be any, and holds for an episode. */
export type InfoField =
  | { readonly name: string; readonly kind: "int" | "float" | "bool" | "text" }
  | { readonly name: string; readonly kind: "label"; readonly labels: readonly string[] };

/** What an environment reads and writes. It depends on the options, never on the seed or the level. */
export interface Spaces {
  /** Users get a single array as it is, and several as a record by name. */
  readonly observation: readonly ArraySpec[];
  readonly action: ActionSpec;
  /** Names are camelCase here and snake_case in Python. */
  readonly info: readonly InfoField[];
  /**
   * Where several players are driven from outside, the spaces of each. The members above then join theirs end to end,
   * and each player has its own reward.
   */
  readonly players?: readonly PlayerSpaces[];
}

export interface PlayerSpaces extends Omit<Spaces, "players"> {
  /** Such as `player_0`. With a dot, it starts the player's names in the joint spaces. */
  readonly name: string;
}

export type ObservationArray = Float32Array | Uint8Array | Int32Array;

export const ARRAY_TYPES = { float32: Float32Array, uint8: Uint8Array, int32: Int32Array };

export function elementCount(spec: Pick<ArraySpec, "shape">): number {
  return spec.shape.reduce((product, side) => product * side, 1);
}

export function rewardCount(spaces: Spaces): number {
  return spaces.players?.length ?? 1;
}

export function withComponents(action: ActionSpec, names: readonly string[]): ActionSpec {
  let end = 0;
  const components = action.sizes.map((size, i) => {
    end += size;
    return { name: names[i], start: end - size, size };
  });
  return { ...action, components };
}

export function joinSpaces(players: readonly PlayerSpaces[]): Spaces {
  const prefixed = <Part extends { name: string }>(partsOf: (player: PlayerSpaces) => readonly Part[]) =>
    players.flatMap((player) => partsOf(player).map((part) => ({ ...part, name: `${player.name}.${part.name}` })));
  const joint: ActionSpec = {
    kind: "multiDiscrete",
    sizes: players.flatMap(({ action }) => action.sizes),
    names: players.flatMap(({ name, action }) => action.names.map((choice) => `${name}.${choice}`)),
  };
  const components = prefixed(({ action }) => action.components ?? []).map(({ name }) => name);
  return {
    observation: prefixed(({ observation }) => observation),
    action: components.length > 0 ? withComponents(joint, components) : joint,
    info: prefixed(({ info }) => info),
    players,
  };
}

export function maskSize(spec: Pick<ActionSpec, "sizes">): number {
  return spec.sizes.reduce((sum, size) => sum + size, 0);
}
