/** The map's canvas: its camera, and the pointer. */

import type { Moment, Point } from "../moment.js";
import { type Camera, keptInside, wholeMap } from "../painter.js";
import { drawScene, type SceneOptions } from "../scene.js";
import type { Terrain } from "../terrain.js";
import { CanvasPainter } from "./canvas.js";
import { byId } from "./dom.js";

const LARGEST_SCALE = 80;
const FOLLOWED_CELLS = 32;
/** A small map is followed more closely, with this share of it in view. */
const FOLLOWED_SHARE = 0.6;
/** A press that moves fewer pixels than this is a click. */
const CLICK_SLACK = 4;

export class MapView {
  isFollowing = false;
  private readonly canvas = byId<HTMLCanvasElement>("map");
  /** With none, the whole map is shown. */
  private chosen: Camera | undefined;

  constructor(
    public terrain: Terrain,
    private readonly onChange: () => void,
    onClick: (point: Point) => void,
  ) {
    const { canvas } = this;
    let press: { x: number; y: number; isDrag: boolean } | undefined;
    canvas.onpointerdown = ({ pointerId, offsetX, offsetY }) => {
      canvas.setPointerCapture(pointerId);
      press = { x: offsetX, y: offsetY, isDrag: false };
    };
    canvas.onpointermove = ({ offsetX: x, offsetY: y }) => {
      if (!press || (!press.isDrag && Math.hypot(x - press.x, y - press.y) < CLICK_SLACK)) return;
      this.pan(press.x - x, press.y - y);
      press = { x, y, isDrag: true };
    };
    canvas.onpointerup = ({ offsetX, offsetY }) => {
      if (press && !press.isDrag) onClick(this.pointAt(offsetX, offsetY));
    };
    canvas.onlostpointercapture = () => {
      press = undefined;
    };
    canvas.onwheel = (event) => {
      event.preventDefault();
      this.zoom(Math.exp(-event.deltaY / 500), this.pointAt(event.offsetX, event.offsetY));
    };
    new ResizeObserver(onChange).observe(canvas);
  }

  private get size() {
    return { width: Math.max(1, this.canvas.clientWidth), height: Math.max(1, this.canvas.clientHeight) };
  }

  private get camera(): Camera {
    const { chosen, terrain, size } = this;
    return chosen ? keptInside(chosen, terrain.map, size) : wholeMap(terrain.map, size);
  }

  fit(): void {
    this.isFollowing = false;
    this.move(undefined);
  }

  toggleFollowing(): void {
    this.isFollowing = !this.isFollowing;
    const cells = Math.min(FOLLOWED_CELLS, FOLLOWED_SHARE * this.terrain.map.height);
    const near = Math.min(this.size.width, this.size.height) / cells;
    this.move({ ...this.camera, scale: Math.max(this.camera.scale, this.isFollowing ? near : 0) });
  }

  /** In pixels. */
  pan(right: number, down: number): void {
    const { x, y, scale } = this.camera;
    this.isFollowing = false;
    this.move({ x: x + right / scale, y: y - down / scale, scale });
  }

  zoom(factor: number, about: Point = this.camera): void {
    const { x, y, scale: was } = this.camera;
    const scale = Math.max(wholeMap(this.terrain.map, this.size).scale, Math.min(LARGEST_SCALE, was * factor));
    this.move({ x: about.x + ((x - about.x) * was) / scale, y: about.y + ((y - about.y) * was) / scale, scale });
  }

  draw(moment: Moment, focus: Point, options: Omit<SceneOptions, "camera">): void {
    if (this.isFollowing) this.chosen = { x: focus.x, y: focus.y, scale: this.camera.scale };
    const [painter, { camera }] = [new CanvasPainter(this.canvas), this];
    this.terrain.draw(painter, camera);
    drawScene(painter, this.terrain, moment, { ...options, camera });
  }

  private move(camera: Camera | undefined): void {
    this.chosen = camera;
    this.onChange();
  }

  private pointAt(left: number, top: number): Point {
    const { camera, size } = this;
    return {
      x: camera.x + (left - size.width / 2) / camera.scale,
      y: camera.y - (top - size.height / 2) / camera.scale,
    };
  }
}
