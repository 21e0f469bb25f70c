/* The pieces that pages are made of. Text from an archive only becomes text nodes and encoded paths. */
/* exported placeName, address, element, fileLink, linkRow, picture, thingLink, card, cards, facts, part, loadScript */
/* global viewAddress */
"use strict";

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.flat().filter((child) => child || child === 0));
  return made;
}

const address = (path) => "./" + path.split("/").map(encodeURIComponent).join("/");
const fileLink = (path, text = path) => element("a", { href: address(path) }, text);
const linkRow = (links) => element("p", { className: "links" }, links);
const thingLink = (thing, text = thing.title) => element("a", { href: viewAddress(thing.key) }, text);

/* A page opened from a disk may not fetch files, but it may run them. */
const loadScript = (path) => new Promise((resolve, reject) => {
  document.head.append(element("script", { src: address(path), onload: resolve, onerror: reject }));
});

const pictureLoader = new IntersectionObserver((changes) => {
  for (const { isIntersecting, target } of changes) {
    if (!isIntersecting) continue;
    target.src = address(target.dataset.path);
    pictureLoader.unobserve(target);
  }
}, { rootMargin: "300px" });

function picture({ path, width, height }, scale, description = "") {
  const image = document.createElement("img");
  image.alt = description;
  image.dataset.path = path;
  if (scale < 1) image.className = "reduced";
  image.style.cssText = `--w:${width};--h:${height};--scale:${scale}`;
  pictureLoader.observe(image);
  return image;
}

function quote(line, words) {
  const pattern = words.map((word) => word.replace(/[^\p{L}\p{N}]/gu, ".")).join("|");
  const pieces = pattern ? line.split(new RegExp(`(${pattern})`, "giu")) : [line];
  return element("q", {}, pieces.map((piece, at) => at % 2 ? element("mark", {}, piece) : piece));
}

/* With `lines`, the card quotes those, and marks `words` in them. */
function card(thing, lines = [], words = []) {
  const caption = element("span", { className: "caption" });
  const isText = !thing.picture || thing.summary || lines.length > 0;
  const made = element(thing.sound ? "div" : "a", { className: isText ? "card text" : "card" });
  made.dataset.key = thing.key;
  made.dataset.place = placeName(thing, lines);
  if (thing.sound) {
    caption.append(thingLink(thing));
    made.append(caption, thing.sound());
    return made;
  }
  made.href = thing.path ? address(thing.path) : viewAddress(thing.opens ?? thing.key);
  caption.textContent = isText ? thing.title : thing.caption ?? thing.title;
  if (thing.picture) {
    made.append(picture(thing.picture, isText ? Math.min(1, 96 / thing.picture.width) : thing.scale));
  }
  made.append(caption);
  if (lines.length > 0) made.classList.add("quoted");
  if (isText) made.append(...(lines.length > 0 ? lines : thing.summary ?? []).map((line) => quote(line, words)));
  return made;
}

/* A search can show one thing twice: for its name, and for what it says. */
function placeName(thing, lines = []) {
  return lines.length > 0 ? `said/${thing.key}` : thing.key;
}

/* A row of cards is one stop for Tab. The arrow keys move within it. */
function cards(list) {
  const row = element("div", { className: "cards" });
  for (const [at, each] of list.entries()) {
    if (each.tagName === "A") each.tabIndex = at === 0 ? 0 : -1;
    row.append(each);
  }
  return row;
}

/* Pairs of a term and what to say of it. Those with nothing to say are left out. */
function facts(pairs) {
  const said = pairs.filter(([, value]) => value === 0 || (Array.isArray(value) ? value.length > 0 : value));
  const listed = (value) => Array.isArray(value) ? value.flatMap((each, at) => at ? [", ", each] : [each]) : value;
  return element("dl", {},
    said.flatMap(([term, value]) => [element("dt", {}, term), element("dd", {}, listed(value))]));
}

/* A heading and cards, or nothing if there are no things. */
function part(heading, things) {
  if (things.length === 0) return null;
  return element("section", {}, element("h3", {}, heading, element("small", {}, things.length)),
    cards(things.map((thing) => card(thing))));
}
