/* A folder's page: its games, and all the files of a game that has several, as one gallery. */
/* exported answerPeek, describeShelf, onwardAddress */
/* global address, showAnew, describeFiles, describers, element */
"use strict";

const [PEEK, EVERYWHERE] = ["?peek", "?everywhere"];
const [FOLDERS_AT_FIRST, FOLDERS_AT_ONCE] = [24, 4];

/*
 * A page on a disk may read no other, but it may put one in a frame, and be told its data. So
 * nothing is unpacked until it is asked for. Gives null if the page is not there.
 */
const peek = (folder) => new Promise((resolve) => {
  const frame = element("iframe", { src: address(`${folder}index.html`) + PEEK, hidden: true });
  const finish = (data) => {
    removeEventListener("message", listen);
    frame.remove();
    resolve(data);
  };
  const listen = (event) => event.source === frame.contentWindow && finish(event.data);
  addEventListener("message", listen);
  frame.onload = () => setTimeout(finish, 1000, null);
  document.body.append(frame);
});

/* Whether this page was opened only to be asked. */
function answerPeek(data) {
  const isAsked = location.search === PEEK && parent !== window;
  if (isAsked) parent.postMessage(data, location.protocol === "file:" ? "*" : location.origin);
  return isAsked;
}

async function findCover(folder) {
  const { cover, files = [] } = await peek(folder) ?? {};
  const pictures = files.filter(([, width]) => width).map(([path]) => path);
  const path = files.length === 0 || pictures.includes(cover) ? cover
    : pictures.find((each) => each.startsWith("images/")) ?? pictures[0];
  return path && folder + path;
}

function gameThing({ title, folder, file, is_split: isSplit }) {
  const place = isSplit ? folder : `${folder}${file}/`;
  let cover;
  return { key: `game/${folder}${file}`, group: "games", title, names: [title, place],
    where: place.slice(0, -1), path: `${place}index.html`, query: isSplit ? `?game=${encodeURIComponent(title)}` : "",
    picture: { find: () => cover ??= findCover(`${folder}${file}/`), width: 240, height: 180 }, scale: 1 };
}

/* Where to go at once, if the link that led here was to a folder that holds just one thing. */
function onwardAddress(data) {
  const isAlone = location.search === "?onward" && data.files.length === 1 && data.problems.length === 0;
  const [path] = data.files[0] ?? [];
  return isAlone && path.endsWith("/") ? `${address(path)}index.html?onward` : null;
}

async function describeWholeGame(catalog, { title, parts }) {
  const pages = await Promise.all(parts.map((name) => peek(`${name}/`)));
  const archives = [];
  for (const [at, page] of pages.entries()) {
    const prefix = `${parts[at]}/`;
    catalog.problems.push(...(page?.problems ?? ["its page cannot be read"]).map((text) => `${parts[at]}: ${text}`));
    catalog.notes.push(...(page?.notes ?? []).map((text) => `${parts[at]}: ${text}`));
    if (page) archives.push({ ...page, prefix, files: catalog.addFiles(page.files, prefix) });
  }
  if (describers.has(title)) describers.get(title)(catalog, archives);
  else archives.forEach((archive) => describeFiles(catalog, archive.files, archive, true));
}

/* Takes up to `most` folders from `waiting`, adds their games, and puts their subfolders there. */
async function lookInto(catalog, waiting, most) {
  for (let looked = 0; looked < most && waiting.length > 0; looked += FOLDERS_AT_ONCE) {
    const folders = waiting.splice(0, FOLDERS_AT_ONCE);
    for (const [at, page] of (await Promise.all(folders.map(peek))).entries()) {
      for (const game of page?.games ?? []) catalog.add(gameThing({ ...game, folder: folders[at] + game.folder }));
      waiting.push(...(page?.subfolders ?? []).map((inner) => folders[at] + inner));
    }
  }
}

function lookFurtherButton(catalog, waiting) {
  const button = element("button", { type: "button", onclick: async () => {
    button.disabled = true;
    history.replaceState(history.state, "", EVERYWHERE + location.hash);
    while (waiting.length > 0) {
      button.textContent = `Looking; ${waiting.length} folders are left`;
      await lookInto(catalog, waiting, 1);
    }
    button.parentNode.remove();
    showAnew();
  } }, "Look there too");
  return element("p", { className: "notice" }, `Not yet searched for games: ${waiting.length} more folders. `, button);
}

/* Returns the title of the game that it shows whole, if any. */
async function describeShelf(catalog, data) {
  const wanted = new URLSearchParams(location.search).get("game");
  const whole = data.games.find((game) => game.parts && (game.title === wanted || data.games.length === 1));
  const waiting = whole?.title === wanted ? [] : [...data.subfolders];
  catalog.group("games");
  if (whole) await describeWholeGame(catalog, whole);
  else data.games.forEach((game) => catalog.add(gameThing(game)));
  await lookInto(catalog, waiting, location.search === EVERYWHERE ? Infinity : FOLDERS_AT_FIRST);
  if (waiting.length > 0) document.getElementById("count").before(lookFurtherButton(catalog, waiting));
  describeFiles(catalog, catalog.addFiles(data.files));
  return whole?.title;
}
