/* A zone's page: its picture with marks, what it holds, and its script. */
/* exported ZonePage, loadZones, unique */
/* global address, cameFrom, choose, detail, element, facts, largePicture, linkRow, loadScript, placeOn, saveControls,
   thingLink, viewAddress */
"use strict";

const ZONES_PER_FILE = 32;
const LEGEND = "Blue: ways out. Red: monsters. Yellow: other spots.";
const unique = (list) => [...new Set(list)];

/* The script, hotspots, monsters and tiles of each. One that cannot be read `isLost`, and has none. */
async function loadZones(ids) {
  const files = unique(ids.filter((id) => !window.zoneContents?.[id]).map((id) => Math.floor(id / ZONES_PER_FILE)));
  await Promise.allSettled(files.map((file) => loadScript(`data/gallery/zones-${file}.js`)));
  return ids.map((id) => ({ id, isLost: !window.zoneContents?.[id], script: "", hotspots: [], monsters: [], tiles: [],
    ...window.zoneContents?.[id] }));
}

class ZonePage {
  constructor(adventure, zone, about, contents) {
    Object.assign(this, { adventure, zone, about, ...contents });
    this.find = (key) => adventure.catalog.things.get(key);
  }

  mark({ x, y, type }, role, targets) {
    const { picture: file } = this.zone;
    if (x < 0 || y < 0 || x * 32 >= file.width || y * 32 >= file.height) return null;
    const title = [type, targets.map((target) => target.title).join(" or ")].filter(Boolean).join(": ") || role;
    const made =
      element(["span", "a"][targets.length] ?? "button", { className: `mark ${role}`, title, ariaLabel: title });
    if (targets.length === 1) made.href = viewAddress(targets[0].key);
    if (targets.length > 1) made.onclick = () => choose(made, "Where to?", targets);
    if (targets[0] && role === "monster") made.style.backgroundImage = `url("${address(targets[0].picture.path)}")`;
    return placeOn(file, made, x * 32, y * 32, 32, 32);
  }

  /* A door out leads back to the zone that one came from, if that is known. */
  exitMarks(exits) {
    const cells = unique(exits.filter(({ x }) => x !== null).map(({ x, y }) => `${x},${y}`));
    return cells.map((cell) => {
      const here = exits.filter(({ x, y }) => `${x},${y}` === cell);
      const keys = (list) => unique(list.map((exit) => `zone/${exit.zone}`));
      const waysBack = keys(here.filter(({ type }) => type === "door-out"));
      const back = cameFrom().find((key) => waysBack.includes(key));
      const open = here.filter(({ type, zone }) => !back || type !== "door-out" || `zone/${zone}` === back);
      return this.mark(here[0], "exit", keys(open).map(this.find).filter(Boolean));
    });
  }

  /* "Blaster from Stormtrooper × 2". */
  loot() {
    const droppers = this.monsters.filter(({ drops }) => drops);
    return unique(droppers.map(({ id, loot }) => `${id} ${loot}`)).map((pair) => {
      const same = droppers.filter(({ id, loot }) => `${id} ${loot}` === pair);
      const [item = "the zone's reward"] = this.adventure.links("tile", [same[0].loot]);
      return element("span", {}, item, " from ", this.adventure.links("character", [same[0].id]),
        same.length > 1 && ` × ${same.length}`);
    });
  }

  /* A script names a monster by its place in the zone's list. */
  scriptPiece(text) {
    if (text.startsWith("      >")) return [element("span", { className: "speech" },
      text.replace(/^ {6}> ?/gm, ""))];
    if (!text.startsWith(" ")) return [element("b", {}, text)];
    return text.split(/\b((?:tile|item|sound|zone|monster)=\d+(?: \([^)]*\))?)/).map((piece, at) => {
      const [noun, id] = at % 2 ? piece.split(/[= ]/) : [];
      const thing =
        this.find({ item: `tile/${id}`, monster: `character/${this.monsters[id]?.id}` }[noun] ?? `${noun}/${id}`);
      return thing ? thingLink(thing, piece) : piece;
    });
  }

  spoiler(...nodes) {
    return element(this.adventure.hidesSpoilers ? "details" : "div", {},
      this.adventure.hidesSpoilers && element("summary", {}, "Spoilers"), nodes);
  }

  nodes() {
    const { adventure, about, hotspots, monsters, script, zone: { picture: file, title } } = this;
    const links = (prefix, ids) => adventure.links(prefix, unique(ids ?? []));
    const exits = about.exits ?? [];
    const marks = [
      ...hotspots.filter(({ x, y }) => !exits.some((exit) => exit.x === x && exit.y === y))
        .map((spot) => this.mark(spot, "", adventure.catalog.all("tile", [spot.tile]))),
      ...monsters.map((each) => this.mark(each, "monster", adventure.catalog.all("character", [each.id]))),
      ...this.exitMarks(exits),
    ];
    const pieces = script.match(/(?: {6}>.*\n)+|.*\n/g);
    return [
      detail(element("div", {}, largePicture(file, title, marks),
        marks.length > 0 && element("p", { className: "legend" }, LEGEND)),
      facts([["Type", about.type], ["Planet", about.planet],
        ["Size", about.width && `${about.width} × ${about.height}`],
        ["Leads to", links("zone", exits.map((exit) => exit.zone))],
        ["Entered from", links("zone", about.entered_from)],
        ["Monsters", links("character", monsters.map((each) => each.id))]]),
      this.spoiler(facts([["Loot", this.loot()], ["Placed here", links("tile", hotspots.map((spot) => spot.tile))],
        ["May need", links("tile", about.required_items)], ["Goal items", links("tile", about.goal_items)],
        ["May give", links("tile", about.provided_items)], ["May be met", links("tile", about.npcs)]])),
      linkRow([...saveControls(file, `zone-${file.name}`), ...adventure.catalog.links([["map", `maps/${file.stem}.tmj`],
        ["script as text", `scripts/${file.stem}.txt`], ["script as JSON", `data/scripts/${file.stem}.json`]])])),
      this.spoiler(element("h3", {}, "Script"),
        element("pre", {}, pieces?.flatMap((piece) => this.scriptPiece(piece)) ?? "It cannot be read.")),
    ];
  }
}
