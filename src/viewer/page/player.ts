/** Plays a recording: the clock, the controls and the keys. */
import { LOOPS_PER_SECOND } from "../../core/fixed.js";
import { outcomeOf } from "../outcome.js";
import { clockOf, homeSeat, isShown, type Playback, type Point, seatsOf } from "../playback.js";
import { drawnRadius } from "../scene.js";
import { Terrain } from "../terrain.js";
import { Charts } from "./charts.js";
import { byId } from "./dom.js";
import { showDecisions, showInspector, showLegend, showPlayers } from "./panels.js";
import { Stage } from "./stage.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 32, 64];
const PAN_PIXELS = 80;
/** In cells, beyond a unit's edge. */
const CLICK_REACH = 0.8;
/** While it plays, the panels are redrawn no more often than this. */
const PANEL_MILLISECONDS = 150;
/** A tab in the background gets no frames, and does not leap ahead when it comes back. */
const LONGEST_STEP_MILLISECONDS = 250;

export class Player {
  private loop = 0;
  private isPlaying = true;
  private isMapStale = true;
  private arePanelsStale = true;
  private panelsShownAt = 0;
  private lastTime = 0;
  private selectedTag: { slot: number; tag: number } | undefined;
  private readonly speed = byId<HTMLSelectElement>("speed");
  private readonly fog = byId<HTMLSelectElement>("fog");
  private readonly timeline = byId<HTMLInputElement>("timeline");
  private readonly stage: Stage;
  private readonly charts: Charts;

  /** The playback has at least one frame. */
  constructor(private playback: Playback) {
    byId("game").hidden = false;
    this.stage = new Stage(new Terrain(playback.header.map), this.refresh, (point) => this.select(point));
    this.charts = new Charts((share) =>
      this.seek((1 - share) * this.playback.firstLoop + share * this.playback.lastLoop),
    );
    this.speed.append(...SPEEDS.map((speed) => new Option(`${speed}×`, String(speed))));
    this.speed.value = playback.header.map.resources.length > 0 ? "4" : "1";
    this.bindControls();
    this.load(playback);
    requestAnimationFrame(this.animate);
  }

  /** Whether it has played a whole episode, and the user has not paused it. */
  get wantsNext(): boolean {
    return this.isPlaying && this.isAtEnd;
  }

  private get isAtEnd(): boolean {
    return this.loop >= this.playback.lastLoop && this.playback.frames.at(-1)?.end !== undefined;
  }

  private get viewer(): number | undefined {
    const side = this.fog.selectedIndex - 1;
    return side < 0 ? undefined : side ^ homeSeat(this.playback.header);
  }

  /** The speed, the fog and the camera stay as they are. */
  load(playback: Playback): void {
    const { header } = playback;
    const { env, seed, map, players } = header;
    const names = seatsOf(header)
      .map((seat) => players[seat].name)
      .filter(Boolean);
    const chosenFog = Math.max(0, Math.min(names.length, this.fog.selectedIndex));
    this.playback = playback;
    this.stage.terrain = new Terrain(map);
    this.selectedTag = undefined;
    this.fog.replaceChildren(new Option("No fog"), ...names.map((name) => new Option(`Fog: ${name}`)));
    this.fog.selectedIndex = chosenFog;
    byId("title").textContent = `${names.join(" against ")} · ${env} · map ${map.name} · seed ${seed}`;
    document.title = `${env}, seed ${seed}`;
    this.seek(playback.firstLoop);
  }

  readonly refresh = (): void => {
    this.isMapStale = true;
    this.arePanelsStale = true;
  };

  private seek(loop: number): void {
    this.loop = Math.max(this.playback.firstLoop, Math.min(this.playback.lastLoop, loop));
    this.refresh();
  }

  private step(by: 1 | -1): void {
    const { frames } = this.playback;
    const frame =
      by > 0 ? frames.find(({ loop }) => loop > this.loop) : frames.findLast(({ loop }) => loop < this.loop);
    this.isPlaying = false;
    this.seek(frame?.loop ?? this.loop);
  }

  private togglePlaying(): void {
    const isLive = !byId("newest").hidden;
    if (this.isAtEnd && !isLive) {
      this.isPlaying = true;
      this.seek(0);
    } else this.isPlaying = !this.isPlaying;
  }

  private select({ x, y }: Point): void {
    const { entities, columns } = this.playback.momentAt(this.loop);
    const [nearest] = entities
      .filter((entity) => isShown(entity, this.viewer))
      .map(({ slot, type, ...at }) => ({ slot, radius: drawnRadius(type), distance: Math.hypot(at.x - x, at.y - y) }))
      .filter(({ distance, radius }) => distance < radius + CLICK_REACH)
      .sort((a, b) => a.distance / a.radius - b.distance / b.radius);
    this.selectedTag = nearest && { slot: nearest.slot, tag: columns.tag[nearest.slot] };
    this.refresh();
  }

  private bindControls(): void {
    const { stage, speed, fog, timeline } = this;
    const skip = (seconds: number) => this.seek(this.loop + seconds * LOOPS_PER_SECOND);
    const choose = (select: HTMLSelectElement, index: number) => {
      select.selectedIndex = Math.max(0, Math.min(select.length - 1, index));
    };
    const keys: Record<string, (isShifted: boolean) => unknown> = {
      " ": () => this.togglePlaying(),
      ",": () => this.step(-1),
      ".": () => this.step(1),
      arrowleft: (isShifted) => skip(isShifted ? -30 : -5),
      arrowright: (isShifted) => skip(isShifted ? 30 : 5),
      arrowup: () => choose(speed, speed.selectedIndex + 1),
      arrowdown: () => choose(speed, speed.selectedIndex - 1),
      home: () => this.seek(0),
      end: () => this.seek(Infinity),
      "+": () => stage.zoom(1.4),
      "=": () => stage.zoom(1.4),
      "-": () => stage.zoom(1 / 1.4),
      w: () => stage.pan(0, -PAN_PIXELS),
      a: () => stage.pan(-PAN_PIXELS, 0),
      s: () => stage.pan(0, PAN_PIXELS),
      d: () => stage.pan(PAN_PIXELS, 0),
      0: () => stage.fit(),
      f: () => stage.toggleFollowing(),
      v: () => choose(fog, (fog.selectedIndex + 1) % fog.length),
      "?": () => byId("help").toggleAttribute("hidden"),
      escape: () => {
        this.selectedTag = undefined;
        byId("help").hidden = true;
      },
    };
    const press = (key: string, isShifted = false) => {
      keys[key](isShifted);
      this.refresh();
    };
    const buttons = { play: " ", "step-back": ",", "step-on": ".", newest: "end", follow: "f", fit: "0", keys: "?" };
    for (const [id, key] of Object.entries(buttons)) byId(id).onclick = () => press(key);
    document.onkeydown = (event) => {
      const key = event.key.toLowerCase();
      const isForList = event.target instanceof HTMLSelectElement && (key === "arrowup" || key === "arrowdown");
      if (!Object.hasOwn(keys, key) || isForList || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      press(key, event.shiftKey);
    };
    timeline.oninput = () => this.seek(timeline.valueAsNumber);
    fog.onchange = this.refresh;
  }

  private readonly animate = (time: number): void => {
    requestAnimationFrame(this.animate);
    const seconds = Math.min(LONGEST_STEP_MILLISECONDS, time - this.lastTime) / 1000;
    this.lastTime = time;
    const isMoving = this.isPlaying && this.loop < this.playback.lastLoop;
    if (isMoving) this.seek(this.loop + seconds * LOOPS_PER_SECOND * Number(this.speed.value));
    if (!this.isMapStale && !this.arePanelsStale) return;
    const { playback, loop, viewer, selectedTag } = this;
    const moment = playback.momentAt(loop);
    const selected = moment.entities.find(
      (entity) =>
        entity.slot === selectedTag?.slot &&
        moment.columns.tag[entity.slot] === selectedTag.tag &&
        isShown(entity, viewer),
    );
    if (this.isMapStale) this.stage.draw(moment, selected ?? playback.focusAt(loop), { viewer, selected });
    this.showControls();
    this.isMapStale = false;
    if (this.isPlaying && time - this.panelsShownAt < PANEL_MILLISECONDS) return;
    showPlayers(moment);
    showInspector(moment, selected);
    showLegend(moment, viewer);
    showDecisions(playback, loop);
    this.charts.show(playback, loop);
    [this.arePanelsStale, this.panelsShownAt] = [false, time];
  };

  private showControls(): void {
    const { header, frames, firstLoop, lastLoop } = this.playback;
    const end = frames.at(-1)?.end;
    const isReplay = this.isAtEnd && byId("newest").hidden;
    Object.assign(this.timeline, { min: firstLoop, max: lastLoop, value: this.loop });
    byId("clock").textContent = `${clockOf(this.loop)} / ${clockOf(lastLoop)}`;
    byId("play").textContent = isReplay ? "Replay" : this.isPlaying ? "Pause" : "Play";
    byId("follow").ariaPressed = String(this.stage.isFollowing);
    byId("outcome").hidden = !this.isAtEnd;
    byId("outcome").textContent = end ? outcomeOf(header, end) : "";
  }
}
