/* What becomes of a tile in each zone that uses it, and through whom. */
/* exported tileUses */
/* global element, linkRow, loadZones, part, unique */
"use strict";

const MOST_NAMED = 3;
const ZONES_REWARD = -1; // as a monster's loot

function someOf(names) {
  const known = unique(names.filter(Boolean));
  return known.length > MOST_NAMED ? `${known.slice(0, MOST_NAMED).join(", ")} or ${known.length - MOST_NAMED} others`
    : known.join(" or ");
}

/* Each is a heading, and a function that tells through whom or what; it gives null for other zones. */
function tileRoles(id, { tiles, characters, zones }) {
  const about = (zone) => zones?.[zone.id] ?? {};
  const lists = (zone, ...names) => names.some((name) => about(zone)[name]?.includes(id));
  const by = (names) => names.length > 0 ? `by ${someOf(names) || "someone"}` : null;
  const people = (zone) => by((about(zone).npcs ?? []).map((npc) => tiles?.[npc]?.name));
  const monsters = (zone, loot) =>
    by(zone.monsters.filter((each) => each.drops && each.loot === loot).map((each) => characters?.[each.id]?.name));
  /* Scripts are in the form that `pack` reads, so their words are fixed. */
  const script = (zone, steps) =>
    new RegExp(`^ +(${steps}) .*\\bitem=${id}\\b`, "m").test(zone.script) && "by its script";
  const any = (...ways) => ways.filter(Boolean).join("; ") || null;
  return [
    ["May be given in", (zone) => any(
      lists(zone, "provided_items") && (people(zone) ?? monsters(zone, ZONES_REWARD) ?? "as the zone's reward"),
      script(zone, "add_item"))],
    ["May be needed in", (zone) => any(lists(zone, "required_items", "goal_items") &&
      (people(zone) ?? "to solve the zone"))],
    ["Used or checked in", (zone) => any(script(zone, "item_used|has_item|remove_item"))],
    ["Placed in", (zone) => any(zone.hotspots.some((spot) => spot.tile === id) && "on a hotspot",
      script(zone, "drop_item"))],
    ["Dropped in", (zone) => monsters(zone, id)],
    ["May be met in", (zone) => lists(zone, "npcs") ? "" : null],
    ["Drawn in", (zone) => zone.tiles.includes(id) ? "" : null],
  ];
}

function jumpButton(section) {
  const [heading, count] = [...section.firstChild.childNodes].map((node) => node.textContent);
  const onclick = () => {
    section.querySelector(".card").focus({ preventScroll: true });
    section.scrollIntoView();
  };
  return element("button", { type: "button", onclick }, `${heading} ${count} zone${count === "1" ? "" : "s"}`);
}

/* Sections of zones. With `name`, the headings say which tile they are about. */
async function tileUses({ catalog, tables }, id, name) {
  const use = tables.usage?.tiles[id];
  const zones = await loadZones(unique([...use?.zones ?? [], ...use?.scripts ?? []]).sort((a, b) => a - b));
  const left = new Set(zones);
  const roles = [...tileRoles(id, tables), ["Also named in", (zone) => left.has(zone) ? "" : null]];
  const sections = roles.map(([heading, through]) => part(name ? `${name}: ${heading.toLowerCase()}` : heading,
    zones.flatMap((zone) => {
      const [who, thing] = [through(zone), catalog.things.get(`zone/${zone.id}`)];
      if (who === null || !thing) return [];
      left.delete(zone);
      return { ...thing, scale: thing.scale / 2, caption: [thing.caption, who].filter(Boolean).join(" · ") };
    }))).filter(Boolean);
  const lost = zones.filter((zone) => zone.isLost).length;
  return [lost > 0 && element("p", { className: "notice problem" },
    `What happens in ${lost} of its zones is not known, since their data cannot be read.`),
  sections.length > 1 && linkRow(sections.map(jumpButton)), ...sections];
}
