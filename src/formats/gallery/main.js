/* Keeps the page and its address in step, so that any view can be bookmarked, reloaded or gone back to. */
/* exported cameFrom, showAnew, viewAddress */
/* global Catalog, answerPeek, describeFiles, describeShelf, describers, element, focusName, onKey, onwardAddress,
   overviewPage, prepareSearch, restoreFocus, resultsPage, thingPage */
"use strict";

/*
 * Every page has a title, a trail of the folders above it, problems, notes and files. A folder's has its games.
 * An archive's has its game's title, its cover, its sounds, and facts for that game's script.
 */
const data = JSON.parse(document.getElementById("data").textContent);
const [filter, kind, unreferenced, zoom, count] =
  ["filter", "kind", "unreferenced", "zoom", "count"].map((id) => document.getElementById(id));
const [header, main] = ["header", "main"].map((tag) => document.querySelector(tag));
const catalog = new Catalog();
const overviews = new Map(); // by filter: one can hold thousands of cards

/*
 * q, kind, unreferenced, zoom and view say what is shown; said and line, which words a search led to.
 * It is scrolled `by` pixels past the card `at`.
 */
let state = {};
let shown = null;

function stateAddress(wanted) {
  const pairs = Object.entries(wanted).filter(([name, value]) => value && !(name === "zoom" && value === "1"));
  return "#" + pairs.map(([name, value]) => `${name}=${encodeURIComponent(value).replaceAll("%2F", "/")}`).join("&");
}

const viewAddress = (key, more) => stateAddress({ view: key, ...more });
/* The keys of the things whose pages led here, the latest first. */
const cameFrom = () => history.state?.cameFrom ?? [];
const keepers = () => [...main.querySelectorAll(".keeps")];
const headerBottom = () => header.getBoundingClientRect().bottom;

function firstBelow(list) {
  const edge = headerBottom();
  return [...list].find((each) => each.getBoundingClientRect().bottom > edge);
}

function placeOnScreen() {
  const section = scrollY > 0 && !state.view ? firstBelow(main.querySelectorAll(":scope > section")) : null;
  const anchor = section && (firstBelow(section.querySelectorAll(".card")) ?? section);
  const by = anchor ? headerBottom() - anchor.getBoundingClientRect().top : scrollY;
  return { at: anchor?.dataset.place, by: String(Math.round(by) || "") };
}

function rememberPlace(focus = document.activeElement) {
  if (shown === null || location.hash.replace(/^#?/, "#") !== shown.address) return;
  Object.assign(state, placeOnScreen());
  replaceAddress({ ...history.state, focus: focusName(focus), kept: keepers().map((node) => node.save()) });
}

function replaceAddress(unseen = history.state) {
  history.replaceState(unseen, "", stateAddress(state));
  shown = { ...shown, address: location.hash.replace(/^#?/, "#") };
}

const findPlace = (name) => name ? main.querySelector(`[data-place="${CSS.escape(name)}"]`) : null;

function goToPlace() {
  const anchor = findPlace(state.at);
  const top = anchor ? scrollY + anchor.getBoundingClientRect().top - headerBottom() : 0;
  scrollTo(0, top + Number(state.by ?? 0));
  return anchor;
}

/* A whole number of screen pixels to a picture's pixel, also on a display scaled to 125%. */
function rescale() {
  const style = document.documentElement.style;
  style.setProperty("--zoom", zoom.value);
  style.setProperty("--dot", `${Math.max(1, Math.round(devicePixelRatio)) / devicePixelRatio}px`);
  style.setProperty("--header", `${header.offsetHeight}px`);
}

function makePage() {
  if (state.view) return thingPage(catalog, state);
  if (state.q?.trim()) return resultsPage(catalog, state);
  const key = `${state.kind}/${state.unreferenced}`;
  if (!overviews.has(key)) overviews.set(key, overviewPage(catalog, state));
  return overviews.get(key);
}

async function show() {
  const wanted = state;
  const page = state.view ? await makePage() : makePage();
  if (state !== wanted) return null;
  main.replaceChildren(...page.nodes.filter(Boolean));
  const kept = history.state?.kept ?? [];
  if (kept.length === keepers().length) keepers().forEach((node, at) => node.restore(kept[at]));
  const isFiltered = state.q || state.kind || state.unreferenced;
  count.textContent = isFiltered && page.count ? `${page.count} found` : "";
  document.getElementById("notices").hidden = Boolean(state.view || state.q);
  document.title = [page.title ?? state.q, data.title].filter(Boolean).join(" · ");
  replaceAddress();
  const anchor = goToPlace();
  if (!state.by) page.line?.scrollIntoView({ block: "center" });
  return page.line ?? anchor?.querySelector(".card");
}

/* After things have been added. */
function showAnew() {
  overviews.clear();
  show();
  main.focus({ preventScroll: true });
}

/* A link does not carry the zoom, which stays as it is. An address that we have shown before does. */
async function followAddress(isLink) {
  state = Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
  if (isLink) state.zoom = zoom.value;
  filter.value = state.q ?? "";
  kind.value = state.kind ?? "";
  unreferenced.checked = Boolean(state.unreferenced);
  zoom.value = /^[1-4]$/.test(state.zoom) ? state.zoom : "1";
  rescale();
  const start = await show();
  if (isLink) (start ?? main).focus({ preventScroll: true });
  else restoreFocus(history.state?.focus);
}

function onClick(event) {
  const link = event.target.closest("a");
  const target = event.target.closest("[data-target]")?.dataset.target ?? link?.getAttribute("href");
  rememberPlace(link ?? undefined);
  if (!target?.startsWith("#") || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.pushState({ cameFrom: state.view ? [state.view, ...cameFrom()].slice(0, 50) : [] }, "", target);
  followAddress(true);
}

function onFilter() {
  rememberPlace();
  if (state.view) history.pushState(null, "", "#"); // so that Back returns to the thing
  state = { q: filter.value, kind: kind.value || undefined, unreferenced: unreferenced.checked ? "1" : undefined,
    zoom: zoom.value };
  show();
}

function onZoom() {
  const landmark = scrollY > 0 && state.view ? firstBelow(main.querySelectorAll("h3, dl, pre, .card")) : null;
  const before = landmark?.getBoundingClientRect().top;
  state = { ...state, ...placeOnScreen(), zoom: zoom.value };
  if (state.at) state.by = "";
  rescale();
  if (landmark) state.by = String(Math.round(scrollY + landmark.getBoundingClientRect().top - before));
  goToPlace();
  replaceAddress();
}

function showNotices() {
  const [problems, notes] = [[...data.problems, ...catalog.problems], [...data.notes, ...catalog.notes]];
  const heading = `There ${problems.length === 1 ? "is a problem" : "are problems"}. What is intact is shown.`;
  document.getElementById("notices").append(
    ...problems.length > 0 ? [element("div", { className: "notice problem" }, element("strong", {}, heading),
      element("ul", {}, problems.map((problem) => element("li", {}, problem))))] : [],
    ...notes.map((note) => element("p", { className: "notice" }, `Note: ${note}`)));
}

function fillControls() {
  for (const { name, things } of catalog.groups.values()) {
    if (things.every((thing) => thing.onlyInSearch)) continue;
    kind.append(new Option(name, name));
    const finer = new Set(things.flatMap((thing) => [thing.kind, thing.tag]).filter(Boolean));
    kind.append(...[...finer].sort().map((each) => new Option(`${name}: ${each}`, `${name}/${each}`)));
  }
  unreferenced.parentNode.hidden = ![...catalog.things.values()].some((thing) => thing.unreferenced);
}

function showTrail() {
  const trail = document.getElementById("trail");
  const names = new URLSearchParams(location.search).has("game") && data.games.length > 1
    ? [...data.trail, data.title] : data.trail;
  trail.append(...names.map((name, at) =>
    element("a", { href: `${"../".repeat(data.trail.length - at)}index.html` }, name)));
  trail.hidden = names.length === 0;
}

/* Returns the title of the game that the page is about. */
async function describe() {
  if (data.games) return describeShelf(catalog, data);
  const archive = { ...data, prefix: "", files: catalog.addFiles(data.files) };
  const describer = describers.get(data.game) ?? describers.get("any");
  await (describer ? describer(catalog, [archive]) : describeFiles(catalog, archive.files, archive));
  return data.game;
}

async function start() {
  showTrail();
  document.getElementById("home").replaceChildren(data.title, element("small", {}, await describe()));
  showNotices();
  fillControls();

  let resting = 0;
  history.scrollRestoration = "manual";
  // Not left until the page unloads: a reload forgets all that is noted as late as that.
  for (const name of ["scroll", "focusin", "keydown", "wheel"]) {
    addEventListener(name, () => {
      clearTimeout(resting);
      resting = setTimeout(rememberPlace, 100);
    }, { capture: true, passive: true });
  }
  addEventListener("popstate", () => followAddress(false));
  addEventListener("resize", rescale);
  addEventListener("click", onClick);
  addEventListener("keydown", onKey);
  filter.addEventListener("input", onFilter);
  kind.addEventListener("change", onFilter);
  unreferenced.addEventListener("change", onFilter);
  zoom.addEventListener("change", onZoom);
  await followAddress(false);
  setTimeout(() => catalog.things.forEach(prepareSearch), 50); // before the first key, not at it
}

if (onwardAddress(data)) location.replace(onwardAddress(data));
else if (!answerPeek(data)) start();
