/** Plays a recording: the clock, the controls and the keys. */
import { LOOPS_PER_SECOND } from "../../core/fixed.js";
import { ActionLog } from "../action-log.js";
import { hasFog } from "../fog.js";
import { agentSeat, type Entity, isFight, isShown, type Moment, type Point, seatsOf, type Viewer } from "../moment.js";
import type { Playback } from "../playback.js";
import { drawnRadius } from "../scene.js";
import { outcomeOf } from "../summary.js";
import { Terrain } from "../terrain.js";
import { ActionList } from "./action-list.js";
import { FOG_CHOICES, readAddress, writeAddress } from "./address.js";
import { Charts } from "./charts.js";
import { byId } from "./dom.js";
import { MapView } from "./map-view.js";
import { revealInspector, showInspector, showLegend, showPlan, showPlayers, showTitle } from "./panels.js";
import { Timeline } from "./timeline.js";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16, 32, 64];
const PAN_PIXELS = 80;
/** In cells, beyond a unit's edge. */
const CLICK_REACH = 0.8;
/** While it plays, the panels are redrawn no more often than this. */
const PANEL_MILLISECONDS = 150;
/** A tab in the background gets no frames, and does not skip ahead when it comes back. */
const LONGEST_STEP_MILLISECONDS = 250;

export class Player {
  isPlaying = true;
  private loop = 0;
  private isMapStale = true;
  private arePanelsStale = true;
  private panelsShownAt = 0;
  private lastTime = 0;
  private selectedTag: { slot: number; tag: number } | undefined;
  private hasNewSelection = false;
  private log!: ActionLog;
  private readonly isLive: boolean;
  private readonly speed = byId<HTMLSelectElement>("speed");
  private readonly fog = byId<HTMLSelectElement>("fog");
  private readonly timeline: Timeline;
  private readonly mapView: MapView;
  private readonly charts: Charts;
  private readonly actions: ActionList;

  /** The playback has at least one frame. */
  constructor(
    public playback: Playback,
    { isLive }: { isLive: boolean },
  ) {
    this.isLive = isLive;
    byId("game").hidden = false;
    const goTo = (loop: number) => this.pauseAt(loop);
    this.mapView = new MapView(new Terrain(playback.header.map), this.refresh, (point) => this.select(point));
    this.timeline = new Timeline((loop) => this.jumpTo(loop), goTo);
    this.actions = new ActionList(goTo, this.refresh);
    this.charts = new Charts((share) =>
      this.jumpTo((1 - share) * this.playback.firstLoop + share * this.playback.lastLoop),
    );
    this.speed.append(...SPEEDS.map((speed) => new Option(`${speed}×`, String(speed))));
    this.speed.value = isFight(playback.header) ? "1" : "4";
    this.bindControls();
    this.load(playback);
    if (!isLive) {
      this.followAddress();
      window.onhashchange = () => this.followAddress();
    }
    requestAnimationFrame(this.animate);
  }

  get isAtEnd(): boolean {
    return this.loop >= this.playback.lastLoop && this.playback.end !== undefined;
  }

  private get viewer(): Viewer {
    const { value } = this.fog;
    return value === "none" ? undefined : agentSeat(this.playback.header) ^ Number(value === "opponent");
  }

  /** The speed, the fog and the camera stay as they are. */
  load(playback: Playback): void {
    const { header } = playback;
    const chosenFog = this.fog.value;
    const fogs = seatsOf(header)
      .filter((seat) => hasFog(header, seat))
      .map((seat) => new Option(`Fog: ${header.players[seat].name}`, FOG_CHOICES[1 + (seat ^ agentSeat(header))]));
    this.playback = playback;
    this.log = new ActionLog(playback);
    this.mapView.terrain = new Terrain(header.map);
    this.selectedTag = undefined;
    this.fog.replaceChildren(new Option("No fog", "none"), ...fogs);
    this.fog.disabled = fogs.length === 0;
    this.chooseFog(chosenFog);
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

  /** A seek by the user, which the address then names. A live game has no lasting address. */
  private jumpTo(loop: number): void {
    this.seek(loop);
    if (!this.isLive) writeAddress(this.loop, this.fog.value);
  }

  private pauseAt(loop: number): void {
    this.isPlaying = false;
    this.jumpTo(loop);
  }

  private chooseFog(choice: string | undefined): void {
    this.fog.selectedIndex = Math.max(
      0,
      [...this.fog.options].findIndex(({ value }) => value === choice),
    );
  }

  private followAddress(): void {
    const { loop, fog } = readAddress();
    this.chooseFog(fog);
    if (loop !== undefined) this.isPlaying = false;
    this.seek(loop ?? this.loop);
  }

  private step(by: 1 | -1): void {
    const { frames } = this.playback;
    const frame =
      by > 0 ? frames.find(({ loop }) => loop > this.loop) : frames.findLast(({ loop }) => loop < this.loop);
    this.pauseAt(frame?.loop ?? this.loop);
  }

  private togglePlaying(): void {
    if (this.isAtEnd && !this.isLive) {
      this.isPlaying = true;
      this.jumpTo(0);
    } else if (this.isPlaying) this.pauseAt(Math.floor(this.loop));
    else this.isPlaying = true;
  }

  private select({ x, y }: Point): void {
    const { entities, columns } = this.playback.momentAt(this.loop);
    const [nearest] = entities
      .filter((entity) => isShown(entity, this.viewer))
      .map(({ slot, type, ...at }) => ({ slot, radius: drawnRadius(type), distance: Math.hypot(at.x - x, at.y - y) }))
      .filter(({ distance, radius }) => distance < radius + CLICK_REACH)
      .sort((a, b) => a.distance / a.radius - b.distance / b.radius);
    this.selectedTag = nearest && { slot: nearest.slot, tag: columns.tag[nearest.slot] };
    this.hasNewSelection = nearest !== undefined;
    this.refresh();
  }

  private bindControls(): void {
    const { mapView, speed, fog } = this;
    const skip = (seconds: number) => this.jumpTo(this.loop + seconds * LOOPS_PER_SECOND);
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
      home: () => this.jumpTo(0),
      end: () => this.jumpTo(Infinity),
      "+": () => mapView.zoom(1.4),
      "=": () => mapView.zoom(1.4),
      "-": () => mapView.zoom(1 / 1.4),
      w: () => mapView.pan(0, -PAN_PIXELS),
      a: () => mapView.pan(-PAN_PIXELS, 0),
      s: () => mapView.pan(0, PAN_PIXELS),
      d: () => mapView.pan(PAN_PIXELS, 0),
      0: () => mapView.fit(),
      f: () => mapView.toggleFollowing(),
      v: () => {
        choose(fog, (fog.selectedIndex + 1) % fog.length);
        this.jumpTo(this.loop);
      },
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
      if (isForList || event.target === byId("filter")) return;
      if (!Object.hasOwn(keys, key) || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      press(key, event.shiftKey);
    };
    fog.onchange = () => this.jumpTo(this.loop);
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
    const options = { viewer, selected, isNumbered: isFight(playback.header) };
    if (this.isMapStale) this.mapView.draw(moment, selected ?? playback.focusAt(loop, viewer), options);
    this.showControls();
    this.isMapStale = false;
    if (this.isPlaying && time - this.panelsShownAt < PANEL_MILLISECONDS) return;
    this.showPanels(moment, selected);
    [this.arePanelsStale, this.panelsShownAt] = [false, time];
  };

  private showPanels(moment: Moment, selected: Entity | undefined): void {
    const { playback, log, loop, viewer } = this;
    log.update();
    showTitle(playback);
    showPlayers(moment, viewer);
    showInspector(moment, selected, viewer);
    showLegend(moment, viewer);
    showPlan(playback, loop, viewer);
    this.charts.show(playback, loop, viewer);
    this.timeline.showEvents(playback, log, viewer);
    this.actions.show(playback, log, loop, viewer, this.isPlaying);
    if (this.hasNewSelection) revealInspector();
    this.hasNewSelection = false;
  }

  private showControls(): void {
    const { header, end } = this.playback;
    this.timeline.showPosition(this.playback, this.loop);
    const label = this.isAtEnd && !this.isLive ? "Replay" : this.isPlaying ? "Pause" : "Play";
    if (byId("play").textContent !== label) byId("play").textContent = label;
    byId("follow").ariaPressed = String(this.mapView.isFollowing);
    byId("outcome").hidden = !this.isAtEnd;
    byId("outcome").textContent = end ? outcomeOf(header, end) : "";
  }
}
