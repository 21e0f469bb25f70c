/* The three pages: everything, the results of a search, and one thing. */
/* exported overviewPage, resultsPage, thingPage */
/* global card, cards, element, isSaid, markWords, placeName, search, stateAddress, wordsOf */
"use strict";

const MOST_CARDS_AT_ONCE = 5000;
const MOST_RESULTS_AT_ONCE = 120;

/* Long lists come in batches. Only the last list grows unasked, since any other would push the page down. */
function batches(items, size, makeCard, reaching) {
  const row = cards(items.slice(0, Math.max(size, reaching + size)).map(makeCard));
  const more = element("button", { type: "button", onclick: showMore });
  const watcher = new IntersectionObserver(
    ([change]) => change.isIntersecting && more.matches("section:last-child *") && showMore(),
    { rootMargin: "600px" });
  function offerMore() {
    more.hidden = row.children.length >= items.length;
    more.textContent = `Show more of the other ${items.length - row.children.length}`;
    watcher.disconnect();
    if (!more.hidden) watcher.observe(more);
  }
  function showMore() {
    const added = items.slice(row.children.length, row.children.length + size).map(makeCard);
    row.append(...added);
    if (document.activeElement === more) added[0].focus();
    offerMore();
  }
  offerMore();
  return element("div", {}, row, more);
}

function section(group, name, items, size, makeCard, state) {
  const places = [state.at, history.state?.focus?.place];
  const reaching =
    items.findLastIndex((item) => places.includes(placeName(item.thing ?? item, item.thing && item.lines)));
  const made = element("section", {},
    element("h2", {}, name, element("small", {}, items.length, group.links.map((link) => link.cloneNode(true)))),
    group.note && element("p", { className: "legend" }, group.note), batches(items, size, makeCard, reaching));
  made.dataset.place = `:${name}`;
  return made;
}

function jumps(names, state) {
  return names.length > 1 && element("nav", { ariaLabel: "Sections" }, names.map((name) => element("a",
    { href: stateAddress({ ...state, at: `:${name}`, by: "" }), className: "jump" }, name)));
}

const passes = (thing, state) => (!state.unreferenced || thing.unreferenced) &&
  [undefined, thing.group, `${thing.group}/${thing.kind}`, `${thing.group}/${thing.tag}`].includes(state.kind);

const notice = (...text) => element("p", { className: "notice" }, text);
const nothing = (text) => [notice(text)];

function overviewPage(catalog, state) {
  const last = ["folders", "palettes", "files"];
  const groups = [...catalog.groups.values()].sort((a, b) => last.indexOf(a.name) - last.indexOf(b.name))
    .map((group) => [group, group.things.filter((thing) => !thing.onlyInSearch && passes(thing, state))])
    .filter(([, things]) => things.length > 0);
  const count = groups.reduce((sum, [, things]) => sum + things.length, 0);
  if (count === 0) return { nodes: nothing("There is nothing of this kind here."), count };
  const sections = groups.map(([group, things]) =>
    section(group, group.name, things, MOST_CARDS_AT_ONCE, (thing) => card(thing), state));
  const front = state.kind || state.unreferenced ? [] : catalog.front();
  return { nodes: [...front, jumps(groups.map(([group]) => group.name), state), ...sections], count };
}

function resultsPage(catalog, state) {
  const all = search([...catalog.groups.values()].flatMap((group) => group.things), state.q);
  const results = all.filter(({ thing }) => passes(thing, state));
  const hidden = all.length > results.length && notice(`The filter hides ${all.length - results.length} more. `,
    element("a", { href: stateAddress({ q: state.q }) }, "Search everything"));
  if (results.length === 0) return { nodes: hidden ? [hidden] : nothing(`Nothing matches “${state.q}”.`), count: 0 };
  const lists = new Map();
  for (const result of results) {
    const name = result.lines.length > 0 ? `said in ${result.thing.group}` : result.thing.group;
    if (!lists.has(name)) lists.set(name, []);
    lists.get(name).push(result);
  }
  const words = wordsOf(state.q);
  const sections = [...lists].map(([name, list]) => section(catalog.group(list[0].thing.group), name, list,
    list[0].lines.length > 0 ? MOST_RESULTS_AT_ONCE / 10 : MOST_RESULTS_AT_ONCE,
    ({ thing, lines }) => card(thing, lines, words), state));
  return { nodes: [hidden, jumps([...lists.keys()], state), ...sections], count: results.length };
}

/* Marks what a search found in a page's speeches, and returns the one that was chosen. */
function markSaid(page, state) {
  const words = wordsOf(state.said ?? "");
  const found = [...page.querySelectorAll(".speech")].filter((speech) => isSaid(speech.textContent, words));
  const chosen = [...new Set(found.map((speech) => speech.textContent))][state.line ?? 0];
  for (const speech of found) speech.replaceChildren(...markWords(speech.textContent, words));
  const line = found.find((speech) => speech.textContent === chosen) ?? found[0];
  line?.closest("details")?.setAttribute("open", "");
  return line && Object.assign(line, { className: "speech found", tabIndex: -1 });
}

async function thingPage(catalog, state) {
  const thing = catalog.find(state.view);
  if (!thing?.view) return { nodes: nothing(`There is no “${state.view}” here.`) };
  const page = element("div", {}, element("h2", {}, thing.title), await thing.view());
  return { line: markSaid(page, state), nodes: [...page.children], title: thing.title };
}
