/* What the gallery shows of Yoda Stories and Indiana Jones: zones, tiles, characters, puzzles and sounds. */
/* exported loadAdventure */
/* global Catalog, address, describeFiles, describers, element, facts, linkRow, loadScript, part, picture,
   placeOn, thingLink, viewAddress, viewer */
"use strict";

const FOLDER = "data/gallery";
/* The files that gallery_data.c writes there. */
const TABLES = ["files", "tiles", "puzzles", "characters", "sounds", "zones", "usage", "dialogue"];
const titled = (noun, id, name) => `${noun} ${id}${name ? ` · ${name}` : ""}`;
const UNREFERENCED = "Nothing in the file names it. The game's program may.";
const LEGEND = "Blue: ways out. Red: monsters. Yellow: other spots.";
const detail = (stage, ...rest) => element("div", { className: "detail" }, stage, element("div", {}, rest));

class Adventure {
  /* Any table is null if the disk could not give it. */
  constructor(catalog, tables) {
    Object.assign(this, { catalog, tables, byFolder: new Map() });
    for (const file of catalog.files.values()) {
      if (!this.byFolder.has(file.folder)) this.byFolder.set(file.folder, []);
      this.byFolder.get(file.folder).push(file);
    }
    this.cycling = this.byNumber("animations/tiles");
  }

  in(folder) {
    return this.byFolder.get(folder) ?? [];
  }

  byNumber(folder) {
    return new Map(this.in(folder).map((file) => [parseInt(file.name, 10), file]));
  }

  /* What has no page here, such as a saved game's tile, is only named. */
  links(prefix, ids = []) {
    return ids.map((id) => {
      const thing = this.catalog.things.get(`${prefix}/${id}`);
      return thing ? thingLink(thing) : this.tables[`${prefix}s`]?.[id]?.name;
    }).filter(Boolean);
  }

  /* Who or what refers to a tile, a sound or a character. */
  uses(use = {}, carriers = "Characters") {
    const { catalog } = this;
    return [
      use.unreferenced && element("p", { className: "notice" }, UNREFERENCED),
      part(carriers, catalog.all("character", use.characters)), part("Puzzles", catalog.all("puzzle", use.puzzles)),
      use.scripts?.length > 0 && element("section", {}, element("h3", {}, "Named in the scripts of"),
        linkRow(this.links("zone", use.scripts))),
      part("Zones", catalog.all("zone", use.zones)),
    ];
  }

  addTiles() {
    const named = new Map();
    for (const [folder, files] of this.byFolder) {
      if (folder.startsWith("tiles-by-kind/")) files.forEach((file) => named.set(parseInt(file.name, 10), file));
    }
    for (const [id, file] of this.byNumber("tiles")) {
      const { name, kind, flags } = this.tables.tiles?.[id] ?? {};
      const use = this.tables.usage?.tiles[id];
      const owners = (use?.characters ?? []).map((owner) => this.tables.characters?.[owner]?.name);
      const still = named.get(id) ?? file;
      const moving = this.cycling.get(id);
      this.catalog.add({
        key: `tile/${id}`, group: "tiles", kind, number: id, names: [name ?? "", ...owners],
        title: titled("Tile", id, name), caption: `${file.stem} ${name ?? ""}`, picture: file, scale: 2,
        unreferenced: use?.unreferenced,
        view: () => [detail(element("div", { className: "stage" }, picture(moving ?? still, 8, name ?? "")),
          facts([["Kind", kind], ["Flags", flags], ["Colours", moving && "cycle"]]),
          linkRow([Catalog.saveLink(still, name ? still.name : `${kind ?? "tile"}-${still.name}`),
            moving && Catalog.saveLink(moving, `${still.stem}-moving.png`)])), ...this.uses(use)],
      });
    }
    this.catalog.group("tiles").links = this.catalog.links([["tileset", "maps/tileset.png"]]);
  }

  addCharacter(folder) {
    const stem = folder.slice("sprites/".length);
    const id = parseInt(stem, 10);
    const about = this.tables.characters?.[id] ?? { frames: [] };
    const use = this.tables.usage?.characters[id];
    const frames = this.in(folder).map((file) => this.catalog.add({
      key: file.path, group: "frames", onlyInSearch: true, names: ["", about.name], title: `${stem} ${file.stem}`,
      caption: file.stem, picture: file, scale: 2,
      opens: `tile/${about.frames.find((frame) => frame.name === file.stem)?.tile}`,
    }));
    const moves = this.in(`animations/${stem}`).map((file) =>
      ({ key: file.path, path: file.path, title: file.stem, picture: file, scale: 3 }));
    const face = frames.find((frame) => /^(stand-down|icon)$/.test(frame.caption)) ?? frames[0];
    this.catalog.add({
      key: `character/${id}`, group: "characters", kind: about.kind, number: id, names: [about.name],
      title: titled("Character", id, about.name), caption: about.name ?? stem, picture: face.picture, scale: 2,
      unreferenced: use?.unreferenced,
      view: () => [detail(element("div", { className: "stage" }, picture(face.picture, 5, about.name ?? "")),
        facts([["Kind", about.kind], ["Movement", about.movement], ["Health", about.health], ["Damage", about.damage],
          ["Weapon", this.links("character", [about.weapon?.id])], ["Sound", this.links("sound", [about.sound?.id])]]),
        linkRow(this.catalog.sheetLinks(folder))),
      part("Animations", moves), part("Figures", frames), ...this.uses(use, "Carried by")],
    });
  }

  addPuzzles() {
    for (const puzzle of (this.tables.puzzles ?? []).filter(Boolean)) {
      const texts = Object.entries(puzzle.texts).filter(([, text]) => text);
      const items = this.catalog.all("tile", puzzle.items.map((item) => item.tile));
      const name = puzzle.name ?? puzzle.items.map((item) => item.name).filter(Boolean).join(", ");
      this.catalog.add({
        key: `puzzle/${puzzle.id}`, group: "puzzles", kind: puzzle.type, number: puzzle.id,
        names: ["", name, ...puzzle.items.map((item) => item.name)], title: titled("Puzzle", puzzle.id, name),
        picture: items[0]?.picture, lines: texts.map(([, text]) => text),
        summary: texts.slice(0, 1).map(([, text]) => text.length > 90 ? `${text.slice(0, 88).trim()}…` : text),
        view: () => [facts([["Type", puzzle.type], ...texts.map(([role, text]) =>
          [role[0].toUpperCase() + role.slice(1), text])]), part("Items", items)],
      });
    }
  }

  addSounds() {
    const files = new Map(this.in("sounds").map((file) => [file.name.toLowerCase(), file]));
    for (const { id, name } of (this.tables.sounds ?? []).filter((sound) => sound?.name)) {
      const file = files.get(name.toLowerCase());
      const use = this.tables.usage?.sounds[id];
      const played = use ? [[use.scripts.length, "zone"], [use.characters.length, "weapon"]].filter(([n]) => n > 0)
        .map(([n, noun]) => `${n} ${noun}${n > 1 ? "s" : ""}`).join(" and ") : "";
      const player = () => element("div", {}, file && Catalog.player(file), element("small", {},
        [played && `Played by ${played}.`, !file && "Its file is not beside the game's."].filter(Boolean).join(" ")));
      this.catalog.add({
        key: `sound/${id}`, group: "sounds", number: id, names: [name], title: titled("Sound", id, name),
        unreferenced: use?.unreferenced, sound: player,
        view: () => [player(), file && linkRow([Catalog.saveLink(file)]), ...this.uses(use, "Weapons")],
      });
    }
  }

  addZones() {
    for (const [id, file] of this.byNumber("zones")) {
      const about = this.tables.zones?.[id] ?? {};
      const name = about.name ?? about.planet;
      const zone = this.catalog.add({
        key: `zone/${id}`, group: "zones", kind: about.type, number: id, names: [about.name ?? "", about.planet],
        title: titled("Zone", id, name), caption: [file.stem, name, about.type].filter(Boolean).join(" · "),
        picture: file, scale: Math.min(1, 288 / Math.max(file.width, file.height)),
        lines: this.tables.dialogue?.[id], view: () => this.zoneView(zone, about),
      });
    }
  }

  async zoneView(zone, about) {
    const { number: id, picture: file } = zone;
    if (!window.zoneContents?.[id]) {
      await loadScript(`${FOLDER}/zones-${Math.floor(id / this.tables.zones_per_file)}.js`).catch(() => {});
    }
    const { script, hotspots = [], monsters = [] } = window.zoneContents?.[id] ?? {};
    const exits = about.exits ?? [];
    const marks = [
      ...hotspots.filter(({ x, y }) => !exits.some((exit) => exit.x === x && exit.y === y))
        .map((spot) => this.mark(file, spot, "", this.catalog.things.get(`tile/${spot.tile}`))),
      ...monsters.map((each) => this.mark(file, each, "monster", this.catalog.things.get(`character/${each.id}`))),
      ...exits.filter((exit) => exit.x !== null)
        .map((exit) => this.mark(file, exit, "exit", this.catalog.things.get(`zone/${exit.zone}`))),
    ];
    const unique = (list) => [...new Set(list)];
    const spoiler = (...nodes) => this.hidesSpoilers
      ? element("details", {}, element("summary", {}, "Spoilers"), nodes) : element("div", {}, nodes);
    return [
      detail(element("div", {},
        viewer(file, file.width > 288 ? 1 : 2, [picture(file, 1, zone.title), ...marks], zone.title).node,
        marks.length > 0 && element("p", { className: "legend" }, LEGEND)),
      facts([["Type", about.type], ["Planet", about.planet],
        ["Size", about.width && `${about.width} × ${about.height}`],
        ["Leads to", this.links("zone", unique(exits.map((exit) => exit.zone)))],
        ["Entered from", this.links("zone", about.entered_from)],
        ["Monsters", this.links("character", unique(monsters.map((each) => each.id)))]]),
      spoiler(facts([["Placed here", this.links("tile", unique(hotspots.map((spot) => spot.tile)))],
        ["May need", this.links("tile", about.required_items)], ["Goal items", this.links("tile", about.goal_items)],
        ["May give", this.links("tile", about.provided_items)], ["May be met", this.links("tile", about.npcs)]])),
      linkRow([Catalog.saveLink(file, `zone-${file.name}`), ...this.catalog.links([["map", `maps/${file.stem}.tmj`],
        ["script as text", `scripts/${file.stem}.txt`], ["script as JSON", `data/scripts/${file.stem}.json`]])])),
      spoiler(element("h3", {}, "Script"), element("pre", {},
        script ? script.split(/^/m).flatMap((line) => this.scriptLine(line, monsters)) : "It cannot be read.")),
    ];
  }

  mark(file, { x, y, type }, role, target) {
    if (x < 0 || y < 0 || x * 32 >= file.width || y * 32 >= file.height) return null;
    const title = [type, target?.title].filter(Boolean).join(": ") || role;
    const made = element(target ? "a" : "span", { className: `mark ${role}`, title, ariaLabel: title });
    placeOn(file, made, x * 32, y * 32, 32, 32);
    if (target) made.href = viewAddress(target.key);
    if (target && role === "monster") made.style.backgroundImage = `url("${address(target.picture.path)}")`;
    return made;
  }

  /* A script names a monster by its place in the zone's list. */
  scriptLine(line, monsters) {
    if (line.startsWith("      >")) return [element("i", {}, line)];
    if (!line.startsWith(" ")) return [element("b", {}, line)];
    return line.split(/\b((?:tile|item|sound|zone|monster)=\d+(?: \([^)]*\))?)/).map((piece, at) => {
      const [noun, id] = at % 2 ? piece.split(/[= ]/) : [];
      const key = { item: `tile/${id}`, monster: `character/${monsters[id]?.id}` }[noun] ?? `${noun}/${id}`;
      const thing = this.catalog.things.get(key);
      return thing ? thingLink(thing, piece) : piece;
    });
  }

  describe() {
    ["images", "characters", "zones", "tiles", "puzzles", "sounds"].forEach((name) => this.catalog.group(name));
    this.addTiles();
    [...this.byFolder.keys()].filter((name) => name.startsWith("sprites/")).forEach((name) => this.addCharacter(name));
    this.addZones();
    this.addPuzzles();
    this.addSounds();
    describeFiles(this.catalog, ["images", "palettes", "", "data", "text"].flatMap((name) => this.in(name)), new Set());
    for (const { path } of this.in("tiles-by-kind")) this.catalog.add({ key: path, group: "files", title: path, path });
  }
}

async function loadAdventure(catalog, ...moreTables) {
  window.gameTables = {};
  await Promise.all([...TABLES, ...moreTables].map((name) => loadScript(`${FOLDER}/${name}.js`)));
  catalog.addFiles(window.gameTables.files);
  return new Adventure(catalog, window.gameTables);
}

describers.push(async (catalog) => (await loadAdventure(catalog)).describe());
