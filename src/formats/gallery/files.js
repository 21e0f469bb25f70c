/* Things for the files that nothing more is known about. */
/* exported describeFiles, paletteOf, sourceLinks, unlistedPicture */
/* global detail, element, facts, fileLink, largePicture, linkRow, part, picture, player, saveControls, thingLink */
"use strict";

/* Whole steps up for what is small, and halves down for what is large. */
function scaleFor(files) {
  const side = files.reduce((most, file) => Math.max(most, file.width, file.height), 0);
  return side <= 16 ? 4 : side <= 64 ? 2 : Math.min(1, 2 ** Math.floor(Math.log2(500 / side)));
}

const paletteOf = (file) => file?.palette && `${file.palette[0]}: ${file.palette[1]}`;

/* The other files that are made from the same entry, apart from frames. */
function sourceLinks(catalog, file) {
  const isFrame = (other) => catalog.files.has(`${other.folder}.png`) || /^\d+$/.test(other.stem);
  return [...catalog.files.values()]
    .filter((other) => file.source && other.source === file.source && other !== file && !isFrame(other))
    .map((other) => fileLink(other.path, other.path.split("/").slice(-2).join("/")));
}

function pictureView(catalog, file, scale) {
  const sheet = catalog.files.get(`${file.folder}.png`);
  const stage = scale > 1 ? element("div", { className: "stage" }, picture(file, scale * 2, file.path))
    : largePicture(file, file.path);
  return [detail(stage,
    facts([["File", fileLink(file.path)], ["Size", `${file.width} × ${file.height}`],
      ["Palette", paletteOf(file) ?? paletteOf(sheet)],
      ["Part of", catalog.things.has(sheet?.path) && thingLink({ key: sheet.path }, sheet.stem)]]),
    linkRow([...saveControls(file, sheet ? `${sheet.stem}-${file.name}` : file.name),
      ...sheet ? catalog.sheetLinks(file.folder) : sourceLinks(catalog, file)]))];
}

function addPicture(catalog, file, scale, more) {
  return catalog.add({ key: file.path, title: file.path, caption: file.stem, picture: file, scale,
    view: () => pictureView(catalog, file, scale), ...more });
}

/* One that has a page, but a card only on the page of what it belongs to. */
function unlistedPicture(catalog, file, scale) {
  const thing = { key: file.path, title: file.path, caption: file.stem, picture: file, scale,
    view: () => pictureView(catalog, file, scaleFor([file])) };
  catalog.things.set(thing.key, thing);
  return thing;
}

/* The first page has a card for it if `isBrief`, and else a section with all its frames. */
function addSprite(catalog, folder, files, isBrief) {
  const [group, name] = folder.split("/").slice(-2);
  const scale = scaleFor(files);
  const sheet = catalog.files.get(`${folder}.png`);
  const frames = files.map((file) =>
    addPicture(catalog, file, scale, { group: folder, names: [file.stem], onlyInSearch: isBrief }));
  Object.assign(catalog.group(folder),
    { links: catalog.sheetLinks(folder), note: sheet?.palette && `Palette: ${paletteOf(sheet)}.` });
  const showsSheet = sheet && files.length > 1;
  catalog.add({ key: `${folder}.png`, group, title: name, names: [name], onlyInSearch: !isBrief,
    picture: showsSheet ? sheet : files[0], scale: showsSheet ? Math.min(2, 160 / Math.max(sheet.width, sheet.height)) :
      scale,
    view: () =>
      [facts([["Palette", paletteOf(sheet)]]), linkRow(catalog.sheetLinks(folder)), part("Frames", frames)] });
}

function addSound(catalog, file) {
  catalog.add({ key: file.path, group: /\.(mod|midi?|rmi)$/i.test(file.name) ? "music" : "sounds", title: file.name,
    names: [file.stem], sound: () => player(file),
    view: () => [player(file), linkRow([...saveControls(file), ...sourceLinks(catalog, file)])] });
}

/* `sounds` are those whose names do not say so. */
function describeFiles(catalog, files, { prefix = "", sounds = [] } = {}, isBrief = false) {
  const isSound = new Set(sounds.map((path) => prefix + path));
  const sprites = new Set();
  for (const file of files) {
    const thing = { key: file.path, title: file.path, names: [file.stem], path: file.path };
    const isOfSheet = catalog.folders.has(file.path.replace(/(\.pixi)?\.(json|png)$/, ""));
    if (file.name === "") {
      catalog.add({ ...thing, group: "folders", title: file.folder, path: `${file.path}index.html`, query: "?onward" });
    } else if (isSound.has(file.path) || /\.(wav|mod|midi?|rmi)$/i.test(file.name)) {
      addSound(catalog, file);
    } else if (file.width && file.folder.slice(prefix.length).includes("/")) {
      sprites.add(file.folder);
    } else if (file.width && !isOfSheet) {
      addPicture(catalog, file, scaleFor([file]), { group: "pictures", names: [file.stem] });
    } else if (!isOfSheet) { // a sheet and its atlases are links beside their frames
      catalog.add({ ...thing, group: file.folder.endsWith("palettes") ? "palettes" : "files",
        onlyInSearch: prefix !== "" });
    }
  }
  for (const folder of sprites) addSprite(catalog, folder, catalog.in(folder), isBrief);
}
