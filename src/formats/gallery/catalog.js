/*
 * A thing is whatever has a card: { key, group, title } and any of
 *   kind, tag, caption, summary, unreferenced;
 *   picture and scale; sound(), which makes its player; path, if the card opens a file, and its query;
 *   number and names, to find it by; lines, of its text; onlyInSearch;
 *   view(), which makes its own page; opens, the key of another thing whose page it shares.
 * A game's own script makes them, in a function that it puts in `describers` under the game's title,
 * or under "any" if it is the page's only script.
 */
/* exported describers, Catalog */
/* global fileLink */
"use strict";

const describers = new Map();

class Catalog {
  things = new Map();
  groups = new Map(); // each with its things, and links for its heading
  files = new Map();
  folders = new Map(); // each with its files
  problems = [];
  notes = [];
  front = () => []; // what the first page starts with

  /* Returns the files. Those that are made from one entry of an archive have the same `source`. */
  addFiles(list, prefix = "") {
    return list.map(([inner, width, height, entry, palette]) => {
      const path = prefix + inner;
      const slash = path.lastIndexOf("/");
      const name = path.slice(slash + 1);
      const file = { path, folder: path.slice(0, Math.max(slash, 0)), name, stem: name.replace(/\.[^.]*$/, ""),
        width, height, palette, source: entry === undefined ? undefined : prefix + entry };
      this.files.set(path, file);
      if (!this.folders.has(file.folder)) this.folders.set(file.folder, []);
      this.folders.get(file.folder).push(file);
      return file;
    });
  }

  in(folder) {
    return this.folders.get(folder) ?? [];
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

  /* Captions pad numbers with zeros, and keys do not. */
  find(key) {
    return this.things.get(key) ?? this.things.get(key.replace(/\/0+(?=\d+$)/, "/"));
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
}
