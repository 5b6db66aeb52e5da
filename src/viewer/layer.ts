/** What the parts of a scene share: the surface, the moment, the camera and the colours. */
import { agentSeat, type Entity, type Moment, type Point } from "./moment.js";
import { box, type Camera, circle, closed, type Painter, pixelOf } from "./painter.js";
import { TEAM_COLOURS } from "./sprites.js";
import { BACKGROUND } from "./terrain.js";

export const MINERALS = 0x7fe3f0;
export const GAS = 0x63dd8b;
export const WHITE = 0xffffff;
export const SHIELDS = 0x8fd0ff;
export const SPELL = 0xc9a8ff;
export const WARNING = 0xff4d5e;
export const HIGHLIGHT = 0xfff07a;

export const healthColour = (share: number) => (share > 0.6 ? 0x6fe07d : share > 0.3 ? 0xf5d84c : 0xff5a5a);

export interface SceneOptions {
  readonly camera: Camera;
  /** The seat whose fog is shown. With none, everything is. */
  readonly viewer?: number;
  readonly selected?: Entity;
  /** Writes beside each unit the number that a fight's actions call it by. */
  readonly isNumbered?: boolean;
}

export class Layer {
  protected readonly scale: number;
  /** The width of a thin line. */
  protected readonly lineWidth: number;
  protected readonly barThickness: number;

  constructor(
    protected readonly painter: Painter,
    protected readonly moment: Moment,
    protected readonly options: SceneOptions,
  ) {
    this.scale = options.camera.scale;
    this.lineWidth = Math.max(1, Math.min(2.5, 0.08 * this.scale));
    this.barThickness = Math.max(1.5, Math.min(5, 0.13 * this.scale));
  }

  protected pixel({ x, y }: Point): [number, number] {
    return pixelOf(this.painter, this.options.camera, x, y);
  }

  protected colours(seat: number) {
    return TEAM_COLOURS[Number(seat !== agentSeat(this.moment.header))];
  }

  protected ring(x: number, y: number, radius: number, colour: number, alpha: number): void {
    this.painter.stroke([closed(circle(x, y, radius))], this.lineWidth, colour, alpha);
  }

  protected bar(middle: number, top: number, width: number, share: number, colour: number): void {
    const left = middle - width / 2;
    this.painter.fill([box(left - 0.5, top - 0.5, width + 1, this.barThickness + 1)], BACKGROUND, 0.85);
    this.painter.fill([box(left, top, width * Math.max(0, Math.min(1, share)), this.barThickness)], colour);
  }
}
