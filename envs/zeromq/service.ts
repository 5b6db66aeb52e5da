import { unknownName } from "../../src/core/document.js";
import { InputError } from "../../src/core/errors.js";
import { AUTORESET_MODES, Batch, checkBatchSize, type JobSequence } from "../batch/batch.js";
import { splitBytes, unpackBatch } from "../batch/saved-batch.js";
import { snakeCase } from "../core/names.js";
import { filesInFolder, parseOptionFile, takesFile } from "../core/option-files.js";
import { checkOptions, describeOptions } from "../core/options.js";
import { mapPool } from "../core/pools.js";
import { findEnvironment } from "../core/registry.js";
import type { Spaces } from "../core/spaces.js";
import type { OptionSet } from "../core/task.js";
import { packRecording } from "../recording/files.js";
import type { Follower } from "../recording/recording-writer.js";
import { BatchRegistry, HostedBatch, type ServerLimits } from "./batch-registry.js";
import { look } from "./looking.js";
import type { Reply, Request } from "./protocol.js";
import { transition } from "./transition.js";

type RequestTo<Op> = Extract<Request, { op: Op }>;
type BatchRequest = Extract<Request, { batch: string }>;

/** Carries out requests: those of one batch in order, and those of different batches side by side. */
export class Service {
  readonly registry: BatchRegistry;
  /** Viewers that wait for a batch to step, each with its unsubscribe function once it follows one. */
  private readonly viewers = new Map<Follower, (() => void) | undefined>();

  constructor(limits: Partial<ServerLimits>) {
    this.registry = new BatchRegistry(limits);
  }

  /** Follows one episode of the next batch that steps. Returns a function that unsubscribes the follower. */
  follow(follower: Follower): () => void {
    this.viewers.set(follower, undefined);
    return () => {
      this.viewers.get(follower)?.();
      this.viewers.delete(follower);
    };
  }

  async handle(client: string, request: Request, frames: readonly Uint8Array[]): Promise<Reply> {
    if (request.op === "describe") return describe(request);
    if (request.op === "make") return this.make(client, request, frames);
    const hosted = this.registry.attach(request.batch, client);
    return hosted.enqueue(async () => {
      try {
        // An earlier request may have closed it.
        return await this.handleOnBatch(this.registry.find(request.batch), request, frames);
      } catch (error) {
        // A fault in the middle of a step leaves some games stepped and some not.
        if (!(error instanceof InputError)) await this.registry.free(hosted);
        throw error;
      }
    });
  }

  private async make(client: string, request: RequestTo<"make">, frames: readonly Uint8Array[]): Promise<Reply> {
    checkBatchSize(request.games, request.workers as number);
    const workers = Math.min(request.workers as number, request.games);
    this.registry.checkRoom(request.games, workers);
    const batch = createBatch(request, workers, frames);
    const hosted = new HostedBatch(batch, workers, request.lockstep);
    if (request.max_episode_steps) batch.limitSteps(request.max_episode_steps);
    if (request.record_every)
      batch.writer.record(request.record_every, (lines) => hosted.recordings.push(packRecording(lines)));
    this.registry.add(hosted, client);
    await batch.runAsync(batch.starting()).catch(async (error) => {
      await this.registry.free(hosted);
      throw error;
    });
    return { header: { batch: hosted.token, spaces: spellSpaces(batch.spaces) } };
  }

  private async step(hosted: HostedBatch, { key, extras }: RequestTo<"step">, actions: Uint8Array): Promise<Reply> {
    const { batch, lastStep } = hosted;
    if (lastStep && lastStep.key === key) return lastStep.reply;
    for (const [follower, stop] of this.viewers) if (!stop) this.viewers.set(follower, batch.writer.follow(follower));
    const reply = await change(hosted, batch.stepping(readActions(actions), extras));
    if (key !== undefined) hosted.lastStep = { key, reply };
    return reply;
  }

  private async handleOnBatch(
    hosted: HostedBatch,
    request: BatchRequest,
    frames: readonly Uint8Array[],
  ): Promise<Reply> {
    const { batch } = hosted;
    switch (request.op) {
      case "reset":
        return change(hosted, batch.resetting(request.seeds, request.mask));
      case "step":
        return this.step(hosted, request, frames[0]);
      case "expert":
        return { arrays: [await batch.runAsync(batch.queryingExpert())] };
      case "restore":
        return change(hosted, batch.restoring(readSnapshots(request, frames), request.games, request.seeds));
      case "load":
        await batch.runAsync(batch.loading(unpackBatch(Buffer.concat(frames))));
        hosted.lastStep = undefined;
        return {};
      case "configure":
        batch.episodes.configure(readOptions(batch.episodeOptions, request, frames), request.games);
        return {};
      case "close":
        await batch.runAsync(batch.endingRecordings());
        await this.registry.free(hosted);
        return { arrays: hosted.recordings };
      default:
        return look(batch, request);
    }
  }
}

async function change(hosted: HostedBatch, jobs: JobSequence<unknown>): Promise<Reply> {
  const refusals = await hosted.batch.runAsync(jobs);
  hosted.lastStep = undefined;
  const { header, arrays } = transition(hosted);
  return { header: { ...header, refusals }, arrays };
}

/** With `lengths`, the frames hold several end to end, and `snapshots` may say which each game takes. */
function readSnapshots({ lengths, snapshots }: RequestTo<"restore">, frames: readonly Uint8Array[]) {
  if (!lengths) return frames[0];
  const all = splitBytes(Buffer.concat(frames), lengths);
  return snapshots?.map((index) => all[index]) ?? all;
}

function describe(request: RequestTo<"describe">): Reply {
  const options = describeOptions(findEnvironment(request.env)).map((spec) => ({
    ...spec,
    name: snakeCase(spec.name),
    file: takesFile(spec),
    files_in_folder: filesInFolder(spec),
    file_in_folder: filesInFolder(spec)?.at(-1),
  }));
  return { header: { options } };
}

function createBatch(request: RequestTo<"make">, workers: number, frames: readonly Uint8Array[]): Batch {
  const definition = findEnvironment(request.env);
  const autoreset = AUTORESET_MODES.find((mode) => snakeCase(mode) === request.autoreset);
  if (!autoreset)
    throw new InputError(unknownName("autoreset mode", request.autoreset, AUTORESET_MODES.map(snakeCase)));
  const options = readOptions(definition, request, frames);
  const threads = { workers, taskSpec: { id: request.env, options } };
  return new Batch(() => definition.create(options), request.games, autoreset, threads);
}

function readOptions<Checked>(
  definition: OptionSet<Checked>,
  request: RequestTo<"make" | "configure">,
  frames: readonly Uint8Array[],
): Checked {
  const given = { ...request.options };
  request.files.forEach(({ option, name, index }, frame) => {
    const spec = describeOptions(definition).find((each) => snakeCase(each.name) === option && takesFile(each));
    if (!spec) throw new InputError(`${definition.id} has no option "${option}" that takes a file`);
    const document = parseOptionFile(spec, frames[frame], name, definition);
    const list = given[option];
    if (index === undefined) given[option] = document;
    else if (Array.isArray(list) && index < list.length)
      given[option] = mapPool(list, (value, at) => (at === index ? document : value));
    else throw new InputError(`The option ${option} has no entry ${index} for the file ${name}`);
  });
  return checkOptions(definition, given, snakeCase);
}

function spellSpaces<Declared extends Spaces>(spaces: Declared): Declared {
  const info = spaces.info.map((field) => ({ ...field, name: snakeCase(field.name) }));
  const observation = spaces.observation.map(({ isText, ...array }) => ({ ...array, is_text: isText }));
  return { ...spaces, observation, info, players: spaces.players?.map(spellSpaces) };
}

function readActions(frame: Uint8Array): Int32Array {
  if (frame.length % Int32Array.BYTES_PER_ELEMENT !== 0) {
    throw new InputError(`Actions are 32-bit integers, but their frame has ${frame.length} bytes`);
  }
  // The copy is aligned, which a received frame need not be.
  return new Int32Array(new Uint8Array(frame).buffer);
}
