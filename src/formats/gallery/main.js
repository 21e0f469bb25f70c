/* Keeps the page and its address in step, so that any view can be bookmarked, reloaded or gone back to. */
/* exported viewAddress */
/* global Catalog, describeFiles, describers, element, overviewPage, prepareSearch, resultsPage, thingPage */
"use strict";

const data = JSON.parse(document.getElementById("data").textContent);
const [filter, kind, unreferenced, zoom, count] =
  ["filter", "kind", "unreferenced", "zoom", "count"].map((id) => document.getElementById(id));
const [header, main] = ["header", "main"].map((tag) => document.querySelector(tag));
const catalog = new Catalog();
const overviews = new Map(); // by filter: one can hold thousands of cards

/* q, kind, unreferenced, zoom and view say what is shown. It is scrolled `by` pixels past the card `at`. */
let state = {};
let shown = null;

function stateAddress(wanted) {
  const pairs = Object.entries(wanted).filter(([name, value]) => value && !(name === "zoom" && value === "1"));
  return "#" + pairs.map(([name, value]) => `${name}=${encodeURIComponent(value).replaceAll("%2F", "/")}`).join("&");
}

const viewAddress = (key) => stateAddress({ view: key });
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

function rememberPlace() {
  if (shown === null || location.hash.replace(/^#?/, "#") !== shown.address) return;
  Object.assign(state, placeOnScreen());
  replaceAddress();
}

function replaceAddress() {
  history.replaceState(history.state, "", stateAddress(state));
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
  const isFiltered = state.q || state.kind || state.unreferenced;
  count.textContent = isFiltered && page.count ? `${page.count} found` : "";
  document.getElementById("notices").hidden = Boolean(state.view || state.q);
  document.title = [page.title ?? state.q, data.title].filter(Boolean).join(" · ");
  replaceAddress();
  return goToPlace();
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
  const anchor = await show();
  const focus = isLink ? anchor?.querySelector(".cards a") ?? main : findPlace(history.state?.leftBy);
  focus?.focus({ preventScroll: true });
}

function onClick(event) {
  const target = event.target.closest("a")?.getAttribute("href");
  rememberPlace();
  if (!target?.startsWith("#") || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  history.replaceState({ leftBy: event.target.closest(".card")?.dataset.place }, "");
  history.pushState(null, "", target);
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

/* The next card in the direction of an arrow key. */
function neighbour(from, key) {
  const row = [...from.parentNode.children];
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[key];
  if (key === "Home" || key === "End") return row.at(key === "Home" ? 0 : -1);
  if (key === "ArrowLeft" || key === "ArrowRight") return row[row.indexOf(from) + step];
  const onward = step > 0 ? row.slice(row.indexOf(from)) : step < 0 ? row.slice(0, row.indexOf(from)).reverse() : [];
  return onward.find((each) => each.offsetTop !== from.offsetTop && step * (each.offsetLeft - from.offsetLeft) > -20);
}

function onKey(event) {
  const next = event.target.matches("a.card") && !event.altKey && neighbour(event.target, event.key);
  if (next) [event.target.tabIndex, next.tabIndex] = [-1, 0];
  const focus = next || (event.key === "/" && !event.target.matches("input, select") && filter);
  if (!focus) return;
  event.preventDefault();
  focus.focus();
}

function showNotices() {
  const { problems = [], notes = [] } = data;
  const heading = `This file has ${problems.length === 1 ? "a problem" : "problems"}. What is intact is shown.`;
  document.getElementById("notices").append(
    ...problems.length > 0 ? [element("div", { className: "notice problem" }, element("strong", {}, heading),
      element("ul", {}, problems.map((problem) => element("li", {}, problem))))] : [],
    ...notes.map((note) => element("p", { className: "notice" }, `Note: ${note}`)));
}

function fillControls() {
  for (const { name, things } of catalog.groups.values()) {
    if (things.every((thing) => thing.onlyInSearch)) continue;
    kind.append(new Option(name, name));
    const finer = new Set(things.map((thing) => thing.kind).filter(Boolean));
    kind.append(...[...finer].sort().map((each) => new Option(`${name}: ${each}`, `${name}/${each}`)));
  }
  unreferenced.parentNode.hidden = ![...catalog.things.values()].some((thing) => thing.unreferenced);
}

async function start() {
  document.getElementById("home").replaceChildren(data.title, element("small", {}, data.game));
  document.getElementById("up").hidden = !data.has_folder;
  catalog.addFiles(data.files);
  if (describers.length === 0) describeFiles(catalog, catalog.files.values(), new Set(data.sounds));
  await describers.at(-1)?.(catalog)
    .catch(() => data.problems.push("Some of the gallery's files are missing or unreadable."));
  showNotices();
  fillControls();

  let resting = 0;
  history.scrollRestoration = "manual";
  addEventListener("scroll", () => {
    clearTimeout(resting);
    resting = setTimeout(rememberPlace, 100);
  });
  addEventListener("beforeunload", rememberPlace);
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

start();
