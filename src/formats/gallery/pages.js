/* The three pages: everything, the results of a search, and one thing. */
/* exported overviewPage, resultsPage, thingPage */
/* global card, cards, element, placeName, search, stateAddress */
"use strict";

const MOST_CARDS_AT_ONCE = 5000;
const MOST_RESULTS_AT_ONCE = 120;

/* Long lists come in batches. Only the last list grows unasked, since any other would push the page down. */
function batches(items, size, makeCard, reaching) {
  const made = element("div", {});
  let shown = 0;
  const more = element("button", { type: "button", onclick: () => showMore(size) });
  const watcher = new IntersectionObserver(
    ([change]) => change.isIntersecting && more.matches("section:last-child *") && showMore(size),
    { rootMargin: "600px" });
  function showMore(count) {
    more.before(cards(items.slice(shown, shown += count).map(makeCard)));
    more.hidden = shown >= items.length;
    more.textContent = `Show more of the other ${items.length - shown}`;
    watcher.disconnect();
    if (!more.hidden) watcher.observe(more);
  }
  made.append(more);
  showMore(Math.max(size, reaching + size));
  return made;
}

function section(group, name, items, size, makeCard, state) {
  const reaching = items.findIndex((item) => placeName(item.thing ?? item, item.thing && item.lines) === state.at);
  const made = element("section", {},
    element("h2", {}, name, element("small", {}, items.length, group.links.map((link) => link.cloneNode(true)))),
    batches(items, size, makeCard, reaching));
  made.dataset.place = `:${name}`;
  return made;
}

function jumps(names, state) {
  return names.length > 1 && element("nav", { ariaLabel: "Sections" }, names.map((name) => element("a",
    { href: stateAddress({ ...state, at: `:${name}`, by: "" }), className: "jump" }, name)));
}

const passes = (thing, state) => (!state.unreferenced || thing.unreferenced) &&
  [undefined, thing.group, `${thing.group}/${thing.kind}`].includes(state.kind);

const nothing = (text) => [element("p", { className: "notice" }, text)];

function overviewPage(catalog, state) {
  const last = ["palettes", "files"];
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
  const results = search([...catalog.groups.values()].flatMap((group) => group.things)
    .filter((thing) => passes(thing, state)), state.q);
  if (results.length === 0) return { nodes: nothing(`Nothing matches “${state.q}”.`), count: 0 };
  const lists = new Map();
  for (const result of results) {
    const name = result.lines.length > 0 ? `said in ${result.thing.group}` : result.thing.group;
    if (!lists.has(name)) lists.set(name, []);
    lists.get(name).push(result);
  }
  const words = state.q.split(/\s+/).filter(Boolean);
  const sections = [...lists].map(([name, list]) => section(catalog.group(list[0].thing.group), name, list,
    list[0].lines.length > 0 ? MOST_RESULTS_AT_ONCE / 10 : MOST_RESULTS_AT_ONCE,
    ({ thing, lines }) => card(thing, lines, words), state));
  return { nodes: [jumps([...lists.keys()], state), ...sections], count: results.length };
}

async function thingPage(catalog, state) {
  const thing = catalog.things.get(state.view);
  if (!thing?.view) return { nodes: nothing(`There is no “${state.view}” here.`) };
  return { nodes: [element("h2", {}, thing.title), ...await thing.view()], title: thing.title };
}
