/* The pieces that pages are made of. Text from an archive only becomes text nodes and encoded paths. */
/* exported address, card, cards, choose, detail, element, facts, fileLink, keeping, linkRow, loadScript,
   markWords, part, picture, placeName, speech, thingLink */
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

const detail = (stage, ...rest) => element("div", { className: "detail" }, stage, element("div", {}, rest));
/* Words that a player reads. A search leads to these. */
const speech = (text) => element("p", { className: "speech" }, text);

/* Back and a reload hand `restore` what `save` gave when the page was left. */
function keeping(node, save, restore) {
  node.classList.add("keeps");
  return Object.assign(node, { save, restore });
}

/* A page opened from a disk may not fetch files, but it may run them. */
const loadScript = (path) => new Promise((resolve, reject) => {
  document.head.append(element("script", { src: address(path), onload: resolve, onerror: reject }));
});

const pictureLoader = new IntersectionObserver((changes) => {
  for (const { isIntersecting, target } of changes) {
    if (!isIntersecting) continue;
    Promise.resolve(target.findPath()).then((path) => path && (target.src = address(path)));
    pictureLoader.unobserve(target);
  }
}, { rootMargin: "300px" });

/* A picture whose path is not yet known has a function to `find` it. */
function picture({ path, width, height, find }, scale, description = "") {
  const image = document.createElement("img");
  image.alt = description;
  image.findPath = find ?? (() => path);
  if (scale < 1 || find) image.className = find ? "cover" : "reduced";
  image.style.cssText = `--w:${width};--h:${height};--scale:${scale}`;
  pictureLoader.observe(image);
  return image;
}

/* The text, with those words in it marked. */
function markWords(text, words) {
  const letters = (word) => [...word].join("\\p{M}*[^\\p{L}\\p{N}\\s]?");
  const pattern = words.map((word) => `${letters(word)}\\p{M}*`).join("|");
  const pieces = pattern ? text.normalize("NFD").split(new RegExp(`(${pattern})`, "giu")) : [text];
  return pieces.map((piece, at) => at % 2 ? element("mark", {}, piece.normalize()) : piece.normalize());
}

/* Each of the lines leads to its own place on the thing's page. */
function quotes(thing, lines, words) {
  return lines.map((line, at) => {
    const made = element("q", {}, markWords(line, words));
    made.dataset.target = viewAddress(thing.key, { said: words.join(" "), line: at });
    return made;
  });
}

/* With `lines`, the card quotes those, and marks `words` in them. */
function card(thing, lines = [], words = []) {
  const caption = element("span", { className: "caption" });
  const isText = !thing.picture || thing.summary || lines.length > 0;
  const made = element(thing.sound ? "div" : "a", { className: isText ? "card text" : "card", tabIndex: -1 });
  made.dataset.key = thing.key;
  made.dataset.place = placeName(thing, lines);
  if (thing.sound) {
    Object.assign(made, { role: "group", ariaLabel: `${thing.title}. Space plays it, and Enter opens it.` });
    made.append(caption, thing.sound());
    caption.append(thingLink(thing));
    for (const inner of made.querySelectorAll("a, audio")) inner.tabIndex = -1;
    return made;
  }
  const quoted = quotes(thing, lines, words);
  made.href = quoted[0]?.dataset.target ??
    (thing.path ? address(thing.path) + (thing.query ?? "") : viewAddress(thing.opens ?? thing.key));
  caption.textContent = isText ? thing.title : thing.caption ?? thing.title;
  if (thing.picture) {
    made.append(picture(thing.picture, isText ? Math.min(1, 96 / thing.picture.width) : thing.scale));
  }
  made.append(caption, ...lines.length > 0 ? quoted : (thing.summary ?? []).map((line) => element("q", {}, line)));
  if (thing.where !== undefined) made.append(element("small", { className: "where" }, thing.where));
  made.classList.toggle("quoted", lines.length > 0);
  return made;
}

/* A search can show one thing twice: for its name, and for what it says. */
function placeName(thing, lines = []) {
  return lines.length > 0 ? `said/${thing.key}` : thing.key;
}

/* The arrow keys move within a row, which is one stop for Tab. */
function cards(list) {
  if (list.length > 0) list[0].tabIndex = 0;
  return element("div", { className: "cards" }, list);
}

/* Asks which of the things to go to. */
function choose(opener, question, things) {
  const dialog = element("dialog", { opener, ariaLabel: question, onclose: () => dialog.remove() },
    part(question, things), element("button", { type: "button", onclick: () => dialog.close() }, "Close"));
  opener.closest("main").append(dialog);
  dialog.showModal();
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
