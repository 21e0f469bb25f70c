/* A large picture that pans and zooms, by mouse, touch and keys. */
/* exported largePicture, placeOn, viewer */
/* global element, keeping, picture */
"use strict";

const [LEAST_SCALE, MOST_SCALE, ZOOM_STEP] = [1 / 64, 16, Math.SQRT2];
const DRAG_START = 5; // pixels; a shorter move is a click

/* Puts `node` on a rectangle of a picture, wherever the zoom takes that. */
function placeOn(picture, node, x, y, width, height) {
  const percent = (part, whole) => `${100 * part / whole}%`;
  Object.assign(node.style, { left: percent(x, picture.width), top: percent(y, picture.height),
    width: percent(width, picture.width), height: percent(height, picture.height) });
  return node;
}

class Viewer {
  pointers = new Map(); // where each finger or mouse was last
  moved = 0;

  /* It starts at `scale`, or smaller if that does not fit. The page's own zoom then multiplies that. */
  constructor(size, scale, contents, label) {
    this.size = size;
    this.stage = element("div", { className: "stage" }, contents);
    this.stage.style.cssText = `--w:${size.width};--h:${size.height};--scale:${scale};--times:1`;
    this.frame = element("div", { className: "frame", tabIndex: 0, role: "group",
      ariaLabel: `${label}. Arrow keys pan, plus and minus zoom, 0 fits it, 1 is actual size.` }, this.stage);
    this.actions = { "-": () => this.zoomBy(1 / ZOOM_STEP), "+": () => this.zoomBy(ZOOM_STEP),
      0: () => this.zoomBy(this.fittingScale() / this.scale()), 1: () => this.zoomBy(1 / this.scale()) };
    const button = (key, text, ariaLabel) =>
      element("button", { type: "button", onclick: this.actions[key], ariaLabel, title: `${ariaLabel} (${key})` },
        text);
    this.node = element("div", { className: "viewer" },
      element("p", { className: "tools" }, button("-", "−", "Zoom out"), button("+", "+", "Zoom in"),
        button(0, "Fit", "Fit"), button(1, "1:1", "Actual size")),
      this.frame);
    keeping(this.node,
      () => [this.stage.style.getPropertyValue("--times"), this.frame.scrollLeft, this.frame.scrollTop],
      ([times, left, top]) => {
        this.stage.style.setProperty("--times", times);
        this.frame.scrollTo(left, top);
      });
    this.listen();
    new ResizeObserver(() => this.stage.classList.toggle("reduced", this.scale() < 0.99)).observe(this.stage);
  }

  scale() {
    return this.stage.getBoundingClientRect().width / this.size.width;
  }

  fittingScale() {
    const mostHeight = parseFloat(getComputedStyle(this.frame).maxHeight);
    return Math.min(this.node.clientWidth / this.size.width, mostHeight / this.size.height) * 0.999;
  }

  /* What is at `point` on the screen, or else in the middle, stays there. */
  zoomBy(factor, point) {
    const [frame, before] = [this.frame, this.stage].map((node) => node.getBoundingClientRect());
    const { x, y } = point ?? { x: frame.x + frame.width / 2, y: frame.y + frame.height / 2 };
    const change = Math.min(Math.max(factor, LEAST_SCALE / this.scale()), MOST_SCALE / this.scale());
    this.stage.style.setProperty("--times", this.stage.style.getPropertyValue("--times") * change);
    this.frame.scrollTo((x - before.x) * change - (x - frame.x), (y - before.y) * change - (y - frame.y));
  }

  /* Brings a part of the picture to the middle, at a size at which it can be made out. */
  show(part) {
    const wanted = Math.min(this.frame.clientWidth, parseFloat(getComputedStyle(this.frame).maxHeight)) / 2;
    this.zoomBy(Math.max(1, wanted / part.getBoundingClientRect().width));
    this.frame.scrollTo(part.offsetLeft + (part.offsetWidth - this.frame.clientWidth) / 2,
      part.offsetTop + (part.offsetHeight - this.frame.clientHeight) / 2);
    this.frame.scrollIntoView({ block: "nearest" });
  }

  onMove(event) {
    const from = this.pointers.get(event.pointerId);
    if (!from) return;
    const to = { x: event.clientX, y: event.clientY };
    const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
    const other = [...this.pointers].find(([id]) => id !== event.pointerId)?.[1];
    this.pointers.set(event.pointerId, to);
    this.moved += distance(from, to);
    if (this.moved > DRAG_START) this.frame.setPointerCapture(event.pointerId);
    if (other) {
      this.zoomBy(distance(to, other) / distance(from, other) || 1, other);
      return;
    }
    const top = this.frame.scrollTop;
    this.frame.scrollBy(from.x - to.x, from.y - to.y);
    // A finger that can pan no further scrolls the page, which the picture may fill.
    if (event.pointerType === "touch" && this.frame.scrollTop === top) scrollBy(0, from.y - to.y);
  }

  listen() {
    const on = (name, handle, options) => this.frame.addEventListener(name, handle, options);
    on("pointerdown", (event) => {
      if (this.pointers.size === 0) this.moved = 0;
      const isOnScrollBar = event.target === this.frame;
      if (event.button === 0 && !isOnScrollBar) this.pointers.set(event.pointerId,
        { x: event.clientX, y: event.clientY });
    });
    on("pointermove", (event) => this.onMove(event));
    for (const name of ["pointerup", "pointercancel", "pointerleave"]) on(name, (event) =>
      this.pointers.delete(event.pointerId));
    on("dragstart", (event) => event.preventDefault());
    on("wheel", (event) => {
      if (!event.ctrlKey && !this.frame.contains(document.activeElement)) return;
      event.preventDefault();
      this.zoomBy(ZOOM_STEP ** Math.max(-1, Math.min(1, -event.deltaY / 100)), { x: event.clientX, y: event.clientY });
    }, { passive: false });
    on("keydown", (event) => {
      if (!event.ctrlKey && !event.metaKey) this.actions[event.key === "=" ? "+" : event.key]?.();
    });
  }
}

const viewer = (size, scale, contents, label) => new Viewer(size, scale, contents, label);
const largePicture = (file, label, marks = []) =>
  viewer(file, file.width > 400 ? 1 : 2, [picture(file, 1, label), ...marks], label).node;
