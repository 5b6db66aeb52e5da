/** Gives each game of a batch its opponent from a league, and reports the results back. */
import type { Batch } from "../../envs/batch/batch.js";
import type { Info } from "../../envs/core/values.js";
import type { Layer } from "../../envs/policy/policy.js";
import { encodePolicy, type SavedPolicy } from "../../envs/policy/saved-policy.js";
import type { TrainedPolicy } from "../../envs/policy/trained-policy.js";
import type { EpisodeListener } from "./collector.js";
import type { League, Member } from "./league.js";

export class Matchmaker implements EpisodeListener {
  /** By game. An episode starts within the step that ends the last, so its opponent is drawn an episode ahead. */
  private readonly present: Member[] = [];
  private readonly next: Member[] = [];
  private readonly encoded = new WeakMap<Member, SavedPolicy>();
  private draws = 0;

  /** Make it before the batch's first reset. */
  constructor(
    private readonly league: League,
    private readonly batch: Batch,
    private readonly seed: string,
    private readonly policyOf: (layers: Layer[]) => TrainedPolicy,
  ) {
    for (let game = 0; game < batch.games; game++) this.drawNext(game);
  }

  noteStart(game: number): void {
    this.present[game] = this.next[game];
    this.drawNext(game);
  }

  noteEnd(game: number, info: Info): void {
    this.league.record(this.present[game], info);
  }

  private drawNext(game: number): void {
    const member = this.league.draw(`${this.seed}/${this.draws++}`);
    this.next[game] = member;
    if ("level" in member) {
      this.batch.episodes.configure({ level: member.level, opponent: null }, [game]);
      return;
    }
    const opponent = this.encoded.get(member) ?? encodePolicy(this.policyOf(member.layers));
    this.encoded.set(member, opponent);
    this.batch.episodes.configure({ level: null, opponent }, [game]);
  }
}
