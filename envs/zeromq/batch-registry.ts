/** The batches that a server holds: their limits, their request queues, and when they are freed. */
import { randomUUID } from "node:crypto";
import { InputError } from "../../src/core/errors.js";
import type { Batch } from "../batch/batch.js";
import type { Reply } from "./protocol.js";

/** As many as ZeroMQ holds for one client. */
const MAX_WAITING = 1000;
const MAX_SERVER_WORKERS = 512;

export interface ServerLimits {
  /** In all batches together. */
  readonly maxGames: number;
  /** How long a batch outlives the last connection that used it. */
  readonly graceSeconds: number;
}

export const DEFAULT_LIMITS: ServerLimits = { maxGames: 16_384, graceSeconds: 60 };

export class HostedBatch {
  /** The only way to reach the batch. It is random, so no client can reach another's games. */
  readonly token = randomUUID();
  /** Finished recordings, which go out with the next reply. */
  readonly recordings: Uint8Array[] = [];
  /** The open connections that have used it. */
  readonly clients = new Set<string>();
  /** Kept until the games change again, for a client that lost the reply. */
  lastStep: { readonly key: string; readonly reply: Reply } | undefined;
  expiry: NodeJS.Timeout | undefined;
  /** Settles when all the work queued so far is done. */
  private queueEnd: Promise<unknown> = Promise.resolve();
  private waiting = 0;

  /** Under `lockstep` its client reads each reply before it asks again, so replies can be the batch's own buffers. */
  constructor(
    readonly batch: Batch,
    readonly workers: number,
    readonly lockstep: boolean,
  ) {}

  /** Does the work after all that came before it. */
  enqueue<Result>(work: () => Promise<Result>): Promise<Result> {
    if (this.waiting >= MAX_WAITING) throw new InputError(`At most ${MAX_WAITING} requests may wait for a batch`);
    this.waiting++;
    const result = this.queueEnd.then(work);
    const dequeue = () => this.waiting--;
    this.queueEnd = result.then(dequeue, dequeue);
    return result;
  }
}

export class BatchRegistry {
  private readonly batches = new Map<string, HostedBatch>();
  private readonly limits: ServerLimits;

  constructor({
    maxGames = DEFAULT_LIMITS.maxGames,
    graceSeconds = DEFAULT_LIMITS.graceSeconds,
  }: Partial<ServerLimits>) {
    this.limits = { maxGames, graceSeconds };
  }

  checkRoom(games: number, workers: number): void {
    const all = [...this.batches.values()];
    const check = (what: string, wanted: number, held: number, limit: number) => {
      if (held + wanted <= limit) return;
      throw new InputError(
        `The server takes at most ${limit} ${what}. It has ${held}, and no room for ${wanted} more.`,
      );
    };
    const sum = (count: (hosted: HostedBatch) => number) => all.reduce((total, hosted) => total + count(hosted), 0);
    const [heldGames, heldWorkers] = [sum(({ batch }) => batch.games), sum((hosted) => hosted.workers)];
    check("games (serve --max-games)", games, heldGames, this.limits.maxGames);
    check("workers", workers, heldWorkers, MAX_SERVER_WORKERS);
  }

  add(hosted: HostedBatch, client: string): void {
    this.batches.set(hosted.token, hosted);
    this.attach(hosted.token, client);
  }

  find(token: string): HostedBatch {
    const hosted = this.batches.get(token);
    if (hosted) return hosted;
    throw new InputError(
      "The server has no such batch: it was closed, its client was disconnected for over " +
        `${this.limits.graceSeconds} s, or the server was restarted`,
    );
  }

  /** The batch then stays for as long as this client is connected, however long it is silent. */
  attach(token: string, client: string): HostedBatch {
    const hosted = this.find(token);
    hosted.clients.add(client);
    clearTimeout(hosted.expiry);
    return hosted;
  }

  detach(client: string): void {
    for (const hosted of this.batches.values()) {
      if (!hosted.clients.delete(client) || hosted.clients.size > 0) continue;
      hosted.expiry = setTimeout(() => this.free(hosted), 1000 * this.limits.graceSeconds);
    }
  }

  async free(hosted: HostedBatch): Promise<void> {
    this.batches.delete(hosted.token);
    clearTimeout(hosted.expiry);
    await hosted.batch.close();
  }

  async freeAll(): Promise<void> {
    await Promise.all([...this.batches.values()].map((hosted) => this.free(hosted)));
  }
}
