/* The keyboard: arrows within a row of cards, and the focus that Back and a reload bring back. */
/* exported focusName, onKey, restoreFocus */
"use strict";

const FOCUSABLE = "a, button, audio, input, select, summary, [tabindex]";

/* The next card in the direction of an arrow key. */
function neighbour(from, key) {
  const row = [...from.parentNode.children];
  const step = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 }[key];
  if (key === "Home" || key === "End") return row.at(key === "Home" ? 0 : -1);
  if (key === "ArrowLeft" || key === "ArrowRight") return row[row.indexOf(from) + step];
  const onward = step > 0 ? row.slice(row.indexOf(from)) : step < 0 ? row.slice(0, row.indexOf(from)).reverse() : [];
  return onward.find((each) => each.offsetTop !== from.offsetTop && step * (each.offsetLeft - from.offsetLeft) > -20);
}

/* Space plays a sound's card, and Enter opens it. */
function pressSound(card, key) {
  const audio = card.querySelector("audio");
  if (key === "Enter") card.querySelector("a").click();
  else if (key === " " && audio?.paused) audio.play();
  else if (key === " ") audio?.pause();
  return key === "Enter" || key === " ";
}

function onKey(event) {
  const { target, key } = event;
  const next = target.matches(".card") && !event.altKey && neighbour(target, key);
  const focus = next || (key === "/" && !target.matches("input, select") && document.getElementById("filter"));
  if (focus || (target.matches("div.card") && pressSound(target, key))) event.preventDefault();
  if (focus) focus.focus();
}

/* A row of cards is one stop for Tab: the card that had the focus last. */
addEventListener("focusin", ({ target }) => {
  const card = target.closest(".card");
  if (!card) return;
  card.parentNode.querySelector(":scope > [tabindex='0']")?.setAttribute("tabindex", -1);
  card.tabIndex = 0;
});

const cardsNamed = (place) => [...document.querySelectorAll(`.card[data-place="${CSS.escape(place)}"]`)];
const controls = () => [...document.querySelectorAll(FOCUSABLE)].filter((node) => !node.closest(".card, dialog"));

function isInView(node) {
  const { top, bottom } = node.getBoundingClientRect();
  const header = document.querySelector("header");
  return header.contains(node) || (bottom > header.getBoundingClientRect().bottom && top < innerHeight);
}

/* What finds it again once the page has been made anew; null if it is out of sight. */
function focusName(focused) {
  const node = focused.closest("dialog")?.opener ?? focused;
  const card = node.closest(".card");
  if (!isInView(node)) return null;
  if (card) return { place: card.dataset.place, nth: cardsNamed(card.dataset.place).indexOf(card) };
  return { nth: controls().indexOf(node) };
}

function restoreFocus(name) {
  const node = name && (name.place ? cardsNamed(name.place) : controls())[name.nth];
  node?.closest("details")?.setAttribute("open", "");
  node?.focus({ preventScroll: true });
  if (node && !isInView(node)) node.scrollIntoView({ block: "nearest" });
}
