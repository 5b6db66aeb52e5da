/** The requests that only look at a batch. */
import type { Batch } from "../batch/batch.js";
import { type Answers, checkPlayer, type Query } from "../batch/queries.js";
import { packBatch } from "../batch/saved-batch.js";
import { nearestAction } from "../core/action-names.js";
import { respell, snakeCase, snakeCaseKeys } from "../core/names.js";
import { render } from "../recording/watching.js";
import type { Reply, Request } from "./protocol.js";

type Looking = "snapshot" | "state" | "map" | "catalog" | "nearest" | "save" | "curriculum" | "render";

async function ask<Asked extends Query>(batch: Batch, game: number, query: Asked): Promise<Answers[Asked["kind"]]> {
  return (await batch.runAsync(batch.asking([game], query)))[0];
}

export async function look(batch: Batch, request: Extract<Request, { op: Looking }>): Promise<Reply> {
  switch (request.op) {
    case "snapshot":
      return { arrays: [await ask(batch, request.game, { ...request, kind: "snapshot" })] };
    case "state":
      return { header: { state: snakeCaseKeys(await ask(batch, request.game, { ...request, kind: "state" })) } };
    case "map": {
      const { walkable, buildable, cliffLevels, ...rest } = await ask(batch, request.game, { ...request, kind: "map" });
      return { header: { map: snakeCaseKeys(rest) }, arrays: [walkable, buildable, cliffLevels] };
    }
    case "catalog":
      return { header: { catalog: snakeCaseKeys(batch.catalog()) } };
    case "nearest":
      checkPlayer(batch.spaces, request.player);
      return { header: { name: nearestAction(batch.spaces, request.text, request.player) } };
    case "save":
      return { arrays: [packBatch(await batch.runAsync(batch.saving()))] };
    case "curriculum":
      return { header: { curriculum: respell(batch.episodes.curriculumState(), snakeCase) } };
    case "render": {
      const shown = render(await ask(batch, request.game, { kind: "frame" }), request.mode);
      if (typeof shown === "string") return { header: { text: shown } };
      return { header: { width: shown.width, height: shown.height }, arrays: [shown.data] };
    }
  }
}
