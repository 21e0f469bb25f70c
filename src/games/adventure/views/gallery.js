/* What the gallery shows of Yoda Stories and Indiana Jones: zones, tiles, characters, puzzles and sounds. */
/* exported loadAdventure */
/* global ZonePage, describeFiles, describers, detail, element, facts, linkRow, loadScript, loadZones, part, picture,
   player, saveControls, speech, thingLink, tileUses, unlistedPicture */
"use strict";

/* The files that gallery_data.c writes. */
const TABLES = ["files", "tiles", "puzzles", "characters", "sounds", "zones", "usage", "dialogue"];
const titled = (noun, id, name) => `${noun} ${id}${name ? ` · ${name}` : ""}`;
const UNREFERENCED = "Nothing in the file names it. The game's program may.";

class Adventure {
  /* Any table may be missing. */
  constructor(catalog, tables) {
    Object.assign(this, { catalog, tables });
    this.cycling = this.byNumber("animations/tiles");
  }

  in(folder) {
    return this.catalog.in(folder);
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
    for (const [folder, files] of this.catalog.folders) {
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
        title: titled("Tile", id, name), caption: `${file.stem} ${name ?? ""}`, picture: moving ?? file, scale: 2,
        unreferenced: use?.unreferenced, tag: moving && "cycling",
        view: async () => [detail(element("div", { className: "stage" }, picture(moving ?? still, 8, name ?? "")),
          facts([["Kind", kind], ["Flags", flags], ["Colours", moving && "cycle"]]),
          linkRow([...saveControls(still, name ? still.name : `${kind ?? "tile"}-${still.name}`),
            ...moving ? saveControls(moving, `${still.stem}-moving.png`, "the moving one") : []])),
        ...this.uses({ ...use, zones: [], scripts: [] }), ...await tileUses(this, id)],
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
    const moves = this.in(`animations/${stem}`).map((file) => unlistedPicture(this.catalog, file, 3));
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
        view: async () => [facts([["Type", puzzle.type], ...texts.map(([role, text]) =>
          [role[0].toUpperCase() + role.slice(1), speech(text)])]), part("Items", items),
        ...(await Promise.all(items.map((item) => tileUses(this, item.number, item.names[0] || item.title)))).flat()],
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
      const sound = () => element("div", {}, file && player(file), element("small", {},
        [played && `Played by ${played}.`, !file && "Its file is not beside the game's."].filter(Boolean).join(" ")));
      this.catalog.add({
        key: `sound/${id}`, group: "sounds", number: id, names: [name], title: titled("Sound", id, name),
        unreferenced: use?.unreferenced, sound,
        view: () => [sound(), file && linkRow(saveControls(file)), ...this.uses(use, "Weapons")],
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
        lines: this.tables.dialogue?.[id], view: async () =>
          new ZonePage(this, zone, about, ...await loadZones([id])).nodes(),
      });
    }
  }

  describe() {
    ["pictures", "characters", "zones", "tiles", "puzzles", "sounds"].forEach((name) => this.catalog.group(name));
    this.addTiles();
    for (const name of this.catalog.folders.keys()) if (name.startsWith("sprites/")) this.addCharacter(name);
    this.addZones();
    this.addPuzzles();
    this.addSounds();
    describeFiles(this.catalog, ["images", "palettes", "", "data", "text"].flatMap((name) => this.in(name)));
    for (const { path } of this.in("tiles-by-kind")) this.catalog.add({ key: path, group: "files", title: path, path });
  }
}

/* Without the list of files, the tables still tell those of the tiles and zones. */
function inferFiles({ tiles, zones }) {
  const numbered = (folder, digits, table, side) => (table ?? []).filter(Boolean).map((row) =>
    [`${folder}/${String(row.id).padStart(Math.max(digits, String(table.length - 1).length), "0")}.png`, ...side(row)]);
  return [...numbered("tiles", 4, tiles, () => [32, 32]),
    ...numbered("zones", 3, zones, ({ width, height }) => [width * 32, height * 32])];
}

async function loadAdventure(catalog, ...moreTables) {
  const tables = window.gameTables = {};
  await Promise.all([...TABLES, ...moreTables].map((name) => `data/gallery/${name}.js`).map((path) =>
    loadScript(path).catch(() => catalog.problems.push(`${path} is missing or unreadable.`))));
  catalog.addFiles(tables.files ?? inferFiles(moreTables.length > 0 ? { zones: tables.zones } : tables));
  return new Adventure(catalog, tables);
}

describers.set("any", async (catalog) => (await loadAdventure(catalog)).describe());
