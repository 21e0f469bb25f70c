/* What the gallery shows of Halloween Harry beyond its files: levels, creatures, cutscenes and the story. */
/* global describeFiles, describers, detail, element, facts, fileLink, largePicture, linkRow, paletteOf, part, picture,
   placeOn, saveControls, sourceLinks, speech, unlistedPicture, viewAddress */
"use strict";

class Harry {
  levels = [];

  constructor(catalog) {
    this.catalog = catalog;
  }

  creature(name) {
    return this.catalog.things.get(`creature/${name.replaceAll(" ", "-")}`);
  }

  /* Each kind of actor once, with how many there are, the commonest first. */
  static census(actors) {
    const kinds = new Map();
    for (const actor of actors) kinds.set(actor.name, { ...actor, count: (kinds.get(actor.name)?.count ?? 0) + 1 });
    return [...kinds.values()].sort((a, b) => b.count - a.count);
  }

  actorMark(map, { name, x, y, frame, isHidden }) {
    const creature = this.creature(name);
    const title = isHidden ? `${name}, hidden at first` : name;
    const made = element(creature ? "a" : "span", { className: "mark faint", title, ariaLabel: title, tabIndex: -1 });
    if (creature) made.href = viewAddress(creature.key);
    return placeOn(map, made, x, y, frame.width, frame.height);
  }

  levelView({ picture: map, actors, key, lines, title }, tmj) {
    const marks = map ? actors.filter(({ frame }) => frame).map((actor) => this.actorMark(map, actor)) : [];
    const cast = Harry.census(actors).map(({ name, frame, count }) => ({
      key: `actor/${name}`, title: `${name} × ${count}`, picture: frame, scale: 1,
      opens: this.creature(name)?.key ?? frame?.path ?? key }));
    return [map ? largePicture(map, title, marks) : element("p", { className: "notice" }, "Its tiles are missing."),
      linkRow([...map ? saveControls(map) : [], ...sourceLinks(this.catalog, map ?? tmj)]),
      part("Who is in it", cast), lines.length > 0 && element("h3", {}, "Hints"), ...lines.map(speech)];
  }

  addLevel({ prefix }, { stem, actors, text }) {
    const file = (path) => this.catalog.files.get(prefix + path);
    const tmj = file(`maps/${stem}.tmj`);
    const map = file(`levels/${stem}-actors.png`) ?? file(`levels/${stem}.png`);
    const [, mission, zone] = /^M(\d)Z(\d)$/i.exec(stem) ?? [];
    if (!tmj) return;
    const level = this.catalog.add({
      key: `level/${this.catalog.things.has(`level/${stem}`) ? prefix : ""}${stem}`, group: "levels",
      title: mission ? `${stem} · mission ${mission}, zone ${zone}` : stem, caption: stem,
      picture: map, scale: map && 240 / Math.max(map.width, map.height), lines: Harry.paragraphs(text),
      actors: actors.map(([name, x, y, number, isHidden]) =>
        ({ name, x, y, isHidden, frame: file(`maps/${stem}.actors/${String(number).padStart(3, "0")}.png`) })),
      view: () => this.levelView(level, tmj),
    });
    this.catalog.in(`${prefix}maps/${stem}.actors`).forEach((frame) => unlistedPicture(this.catalog, frame, 1));
    level.names = [stem, mission && `mission ${mission}`, ...Harry.census(level.actors).map(({ name }) => name)];
    this.levels.push(level);
  }

  creatureView(creature, frames, moves) {
    const places =
      this.levels.map((level) => [level, level.actors.filter(({ name }) => name === creature.title).length])
      .filter(([, count]) => count > 0).map(([level, count]) => ({ ...level, caption: `${level.caption} × ${count}` }));
    const [isHero, isUnplaced] = [creature.title === "harry", places.length === 0 && this.levels.length > 0];
    return [detail(element("div", { className: "stage" }, picture(creature.picture, 4, creature.title)),
      facts([["Palette", paletteOf(frames[0].picture)],
        ["Name", !isHero && "The game's files give none; this one is model-labelled, by an AI from the pictures."],
        ["Appears in", isHero ? "Every level." : isUnplaced && "No level places it; it comes about in play."]])),
    part("Animations", moves), part("Appears in", places), part("Frames", frames)];
  }

  addCreature({ prefix }, stem, { name, folder, first, last }) {
    const files = this.catalog.in(`${prefix}sprites/${stem}`).filter((file) => file.stem >= first && file.stem <= last);
    const moves = this.catalog.in(`${prefix}animations/${folder}`)
      .map((file) => unlistedPicture(this.catalog, file, 2));
    if (files.length === 0) return;
    const creature = this.catalog.add({ key: `creature/${folder}`, group: "creatures", title: name, names: [name],
      picture: moves[0]?.picture ?? files[0], scale: Math.max(files[0].width, files[0].height) > 64 ? 1 : 2,
      view: () => this.creatureView(creature, files.map((file) => this.catalog.things.get(file.path)), moves) });
  }

  addCutscene({ prefix }, file) {
    const frames = this.catalog.in(`${prefix}sprites/${file.stem}`);
    const stills = frames.map((frame) => unlistedPicture(this.catalog, frame, 0.5));
    this.catalog.add({ key: file.path, group: "cutscenes", title: file.stem, names: [file.stem], picture: file,
      scale: 1,
      view: () => [largePicture(file, file.stem), linkRow([...saveControls(file), ...sourceLinks(this.catalog, file)]),
        part("Frames", stills)] });
    return [file, ...frames];
  }

  static paragraphs(text) {
    return text.split("\n\n").map((paragraph) => paragraph.trimEnd()).filter(Boolean);
  }

  addText({ prefix }, { stem, text, is_help: isHelp }) {
    const path = `${prefix}text/${stem}.txt`;
    const lines = Harry.paragraphs(text);
    this.catalog.add({ key: path, group: isHelp ? "help" : "story", title: stem, names: [stem], lines,
      summary: lines.slice(0, 1), view: () => [...lines.map(speech), linkRow([fileLink(path, "as text")])] });
  }

  describePart(archive) {
    const { prefix, facts: entries = [] } = archive;
    const taken = new Set(this.catalog.in(`${prefix}animations`).filter((file) => file.width)
      .flatMap((file) => this.addCutscene(archive, file)));
    for (const entry of entries.toSorted((a, b) => a.stem.localeCompare(b.stem, "en", { numeric: true }))) {
      if (entry.actors) this.addLevel(archive, entry);
      else if (entry.creatures) entry.creatures.forEach((creature) => this.addCreature(archive, entry.stem, creature));
      else this.addText(archive, entry);
    }
    const isTaken = (file) => taken.has(file) ||
      /^(levels|maps|animations|text)\//.test(file.path.slice(prefix.length));
    describeFiles(this.catalog, archive.files.filter((file) => !isTaken(file)), archive, true);
  }
}

describers.set("Halloween Harry", (catalog, archives) => {
  ["levels", "creatures", "pictures", "cutscenes", "sprites", "tiles", "sounds", "music", "story", "help"]
    .forEach((name) => catalog.group(name));
  const harry = new Harry(catalog);
  archives.forEach((archive) => harry.describePart(archive));
});
