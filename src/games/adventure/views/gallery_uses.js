/* What becomes of a tile in each zone that uses it, and through whom. */
/* exported tileUses */
/* global loadZones, part, unique */
"use strict";

const MOST_NAMED = 3;

function someOf(names) {
  const known = unique(names.filter(Boolean));
  return known.length > MOST_NAMED ? `${known.slice(0, MOST_NAMED).join(", ")} or ${known.length - MOST_NAMED} others`
    : known.join(" or ");
}

/* Each is a heading, and a function that tells through whom or what; it gives nothing for other zones. */
function tileRoles(id, { tiles, characters, zones }) {
  const about = (zone) => zones?.[zone.id] ?? {};
  const lists = (zone, list) => about(zone)[list]?.includes(id);
  const people = (zone, verb) => about(zone).npcs?.length > 0
    ? `${verb} ${someOf(about(zone).npcs.map((npc) => tiles?.[npc]?.name)) || "someone"}` : "";
  const scripts = (zone, steps) => new RegExp(`^ +(${steps}) .*\\bitem=${id}\\b`, "m").test(zone.script);
  const either = (isListed, who, isScripted) => isListed || isScripted
    ? [isListed && who, isScripted && "by its script"].filter(Boolean).join("; ") : null;
  const named = (list, name) => list.length > 0 ? someOf(list.map(name)) : null;
  return [
    ["May be given in", (zone) => either(lists(zone, "provided_items"), people(zone, "by"), scripts(zone, "add_item"))],
    ["May be needed in", (zone) => either(lists(zone, "required_items") || lists(zone, "goal_items"),
      people(zone, "by"), scripts(zone, "item_used|has_item|remove_item"))],
    ["Placed in", (zone) => either(zone.hotspots.some((spot) => spot.tile === id), "on a hotspot",
      scripts(zone, "drop_item"))],
    ["Dropped in", (zone) => named(zone.monsters.filter(({ loot }) => loot === id),
      (monster) => `by ${characters?.[monster.id]?.name ?? "a monster"}`)],
    ["May be met in", (zone) => lists(zone, "npcs") ? "" : null],
    ["Drawn in", (zone) => zone.tiles.includes(id) ? "" : null],
  ];
}

/* Sections of zones. With `name`, the headings say which tile they are about. */
async function tileUses({ catalog, tables }, id, name) {
  const use = tables.usage?.tiles[id];
  const zones = await loadZones(unique([...use?.zones ?? [], ...use?.scripts ?? []]).sort((a, b) => a - b));
  const left = new Set(zones);
  const roles = [...tileRoles(id, tables), ["Also named in", (zone) => left.has(zone) ? "" : null]];
  return roles.map(([heading, through]) => part(name ? `${name}: ${heading.toLowerCase()}` : heading,
    zones.flatMap((zone) => {
      const [who, thing] = [through(zone), catalog.things.get(`zone/${zone.id}`)];
      if (who === null || !thing) return [];
      left.delete(zone);
      return { ...thing, scale: thing.scale / 2, caption: [thing.caption, who].filter(Boolean).join(" · ") };
    })));
}
