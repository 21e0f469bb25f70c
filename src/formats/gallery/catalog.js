/*
 * A thing is whatever has a card: { key, group, title } and any of
 *   kind, caption, summary, unreferenced;
 *   picture and scale; sound(), which makes its player; path, if the card opens a file;
 *   number and names, to find it by; lines, of its text; onlyInSearch;
 *   view(), which makes its own page; opens, the key of another thing whose page it shares.
 * A game's own script, if it has one, adds a function to `describers` that makes them. The last one counts.
 */
/* exported describers, Catalog, describeFiles */
/* global address, element, facts, fileLink, linkRow, picture, thingLink */
"use strict";

const describers = [];

class Catalog {
  things = new Map();
  groups = new Map(); // each with its things, and links for its heading
  files = new Map();
  front = () => []; // what the first page starts with

  addFiles(list) {
    for (const [path, width, height] of list) {
      const slash = path.lastIndexOf("/");
      const name = path.slice(slash + 1);
      const folder = path.slice(0, Math.max(slash, 0));
      this.files.set(path, { path, folder, name, stem: name.replace(/\.[^.]*$/, ""), width, height });
    }
  }

  group(name) {
    if (!this.groups.has(name)) this.groups.set(name, { name, things: [], links: [] });
    return this.groups.get(name);
  }

  add(thing) {
    this.things.set(thing.key, thing);
    this.group(thing.group).things.push(thing);
    return thing;
  }

  /* The things with these keys, of those that exist. */
  all(prefix, ids = []) {
    return ids.map((id) => this.things.get(`${prefix}/${id}`)).filter(Boolean);
  }

  /* Links to those of the files that exist, from pairs of a text and a path. */
  links(pairs) {
    return pairs.filter(([, path]) => this.files.has(path)).map(([text, path]) => fileLink(path, text));
  }

  sheetLinks(stem) {
    return this.links([["sheet", `${stem}.png`], ["atlas", `${stem}.json`], ["PixiJS atlas", `${stem}.pixi.json`]]);
  }

  static saveLink(file, name = file.name) {
    return element("a", { href: address(file.path), download: name }, `Save as ${name}`);
  }

  static player(file) {
    if (/\.(midi?|rmi)$/i.test(file.name)) return fileLink(file.path, "MIDI file");
    return element("audio", { controls: true, preload: "none", src: address(file.path) });
  }

  /* Whole steps up for what is small, and halves down for what is large. */
  static scaleFor(files) {
    const side = files.reduce((most, file) => Math.max(most, file.width, file.height), 0);
    return side <= 16 ? 4 : side <= 64 ? 2 : Math.min(1, 2 ** Math.floor(Math.log2(500 / side)));
  }
}

function pictureView(catalog, file, scale) {
  const related = [...catalog.files.values()].filter((other) => other.stem === file.stem && other !== file &&
    !other.folder.includes("/") && !file.folder.includes("/"));
  return [element("div", { className: "detail" },
    element("div", { className: "stage" }, picture(file, Math.max(1, Math.floor(scale * 2)), file.path)),
    element("div", {}, facts([["File", fileLink(file.path)], ["Size", `${file.width} × ${file.height}`]]),
      linkRow([Catalog.saveLink(file, file.path.split("/").slice(1).join("-") || file.name),
        ...related.map((other) => fileLink(other.path)), ...catalog.sheetLinks(file.folder)])))];
}

function describePictures(catalog, folder, files) {
  const isSprite = folder.includes("/");
  const commonScale = Catalog.scaleFor(files);
  catalog.group(folder).links = catalog.sheetLinks(folder);
  for (const file of files) {
    const scale = isSprite ? commonScale : Catalog.scaleFor([file]);
    catalog.add({ key: file.path, group: folder, title: file.path, caption: file.stem, names: [file.stem, folder],
      picture: file, scale, view: () => pictureView(catalog, file, scale) });
  }
}

/* Makes things of files that nothing more is known about. */
function describeFiles(catalog, files, sounds) {
  const pictures = new Map();
  const folders = new Set([...catalog.files.values()].map((file) => file.folder));
  for (const file of files) {
    const thing = { key: file.path, title: file.path, names: [file.stem] };
    if (file.name === "") {
      catalog.add({ ...thing, group: "games and folders", title: file.folder, path: `${file.path}index.html` });
    } else if (sounds.has(file.path) || /\.(wav|midi?|rmi)$/i.test(file.name)) {
      const sound = catalog.add({ ...thing, group: "sounds", title: file.name, sound: () => Catalog.player(file) });
      sound.view = () => [sound.sound(), linkRow([Catalog.saveLink(file), thingLink({ key: "" }, "Everything")])];
    } else if (file.width === undefined) {
      const group = file.folder === "palettes" ? "palettes" : "files";
      if (!folders.has(file.path.replace(/(\.pixi)?\.json$/, ""))) catalog.add({ ...thing, group, path: file.path });
    } else if (!folders.has(`${file.folder}/${file.stem}`)) { // a sheet is a link beside its frames
      if (!pictures.has(file.folder)) pictures.set(file.folder, []);
      pictures.get(file.folder).push(file);
    }
  }
  for (const [folder, list] of pictures) describePictures(catalog, folder, list);
}
