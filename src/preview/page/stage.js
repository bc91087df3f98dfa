import { element, say } from "./dom.js";

/** The picture, and the way from the mouse to the stage. */
export class Stage {
  canvas = element("picture", HTMLCanvasElement);
  #context = this.canvas.getContext("bitmaprenderer");
  /** @type {import("./api.js").Camera} */
  #camera = { scale: 1, x: 0, y: 0 };
  /** @type {PointerEvent | null} */
  #hover = null;
  #asked = 0;
  #shown = 0;

  constructor() {
    for (const type of /** @type {const} */ (["pointermove", "pointerdown", "pointerleave"])) {
      this.canvas.addEventListener(type, (event) => {
        this.#hover = type === "pointerleave" ? null : event;
        this.#sayPlace();
      });
    }
  }

  /**
   * Decodes beside the next request. A snapshot that a later one has overtaken is dropped.
   * @param {import("./api.js").Snapshot} snapshot
   * @param {string} label Says in the document what the picture shows.
   */
  async show(snapshot, label) {
    const number = ++this.#asked;
    const bitmap = await createImageBitmap(snapshot.png);
    if (number < this.#shown) {
      bitmap.close();
      return;
    }
    this.#shown = number;
    const { width, height } = bitmap;
    if (width !== this.canvas.width || height !== this.canvas.height) {
      Object.assign(this.canvas, { width, height });
      this.canvas.style.setProperty("--aspect", String(width / height));
    }
    this.#context?.transferFromImageBitmap(bitmap);
    this.#camera = snapshot.camera;
    this.#sayPlace();
    this.canvas.dataset.shows = label;
  }

  /** @param {PointerEvent} event */
  placeOf(event) {
    const box = this.canvas.getBoundingClientRect();
    const { scale, x, y } = this.#camera;
    return {
      x: (((event.clientX - box.left) * this.canvas.width) / box.width - x) / scale,
      y: (((event.clientY - box.top) * this.canvas.height) / box.height - y) / scale,
    };
  }

  #sayPlace() {
    const place = this.#hover && this.placeOf(this.#hover);
    say("place", place ? `${Math.round(place.x)} ${Math.round(place.y)}` : "");
  }
}
