/* Finds things by name, number or text, the best match first. */
/* exported isSaid, prepareSearch, search, wordsOf */
"use strict";

/* Without accents, or the marks inside words such as "don't" and "X-Wing". */
const plain = (text) => text.normalize("NFD").replace(/\p{M}|(?<=\p{L})['’-](?=\p{L})/gu, "")
  .toLowerCase().replace(/\s+/g, " ");
/* Without spaces and punctuation, so that "r2d2" is "R2-D2". */
const squeezed = (text) => plain(text).replace(/[^\p{L}\p{N}]/gu, "");

/* Quotes, commas and the like only part words. */
const wordsOf = (text) => plain(text).split(/[^\p{L}\p{N}]+/u).filter(Boolean);
const isSaid = (line, words) => words.length > 0 && words.every((word) => plain(line).includes(word));

function prepareSearch(thing) {
  if (thing.index) return thing.index;
  const names = (thing.names ?? []).map((name) => name ?? ""); // the first is its own, and may be empty
  const label = [thing.title, thing.kind, thing.tag, ...names].join("\n");
  thing.index = {
    key: thing.number === undefined ? null : squeezed(thing.key),
    names: names.map(squeezed),
    label: label.split("\n").map(squeezed).join(" "),
    numbers: (label.match(/\d+/g) ?? []).map(Number),
    lines: (thing.lines ?? []).map((line) => wordsOf(line).join(" ")),
  };
  return thing.index;
}

/* Lower is better; undefined is no match. */
function rankByName(thing, whole, words) {
  const { key, names, label, numbers } = prepareSearch(thing);
  if (whole === "") return undefined;
  if (key === whole.replace(/(?<=\D)0+(?=\d)/, "") || (/^\d+$/.test(whole) && thing.number === Number(whole))) return 0;
  if (names[0] === whole) return 1;
  if (names[0]?.startsWith(whole)) return 2;
  if (names.includes(whole)) return 3;
  const has = (word) => /^\d+$/.test(word) ? numbers.includes(Number(word)) : label.includes(word);
  return names.some((name) => /\D/.test(whole) && name.includes(whole)) || words.every(has) ? 4 : undefined;
}

/* Each result is { thing, rank, lines }, where `lines` are those of its text that match. */
function search(things, query) {
  const words = wordsOf(query);
  const [phrase, whole] = [words.join(" "), words.join("")];
  const results = [];
  for (const thing of things) {
    const rank = rankByName(thing, whole, words);
    if (rank !== undefined) results.push({ thing, rank, lines: [] });
    const texts = thing.index.lines;
    const lines = thing.lines?.filter((_, at) => whole !== "" && words.every((word) => texts[at].includes(word))) ?? [];
    if (lines.length > 0) {
      results.push({ thing, rank: texts.some((text) => text.includes(phrase)) ? 5 : 6, lines: [...new Set(lines)] });
    }
  }
  return results.sort((a, b) => a.rank - b.rank);
}
