/* Ways to take a file out of the gallery, and to hear one. None promises what the browser will not do. */
/* exported player, saveControls */
/* global address, element, fileLink */
"use strict";

function copyButton(file) {
  const path = decodeURIComponent(new URL(address(file.path), location).pathname);
  const button = element("button", { type: "button", title: path, onclick: async () => {
    try {
      await navigator.clipboard.writeText(path);
      button.textContent = "Path copied";
    } catch {
      const box = element("input", { value: path, readOnly: true, ariaLabel: "The path, to copy" });
      button.replaceWith(box);
      box.select();
    }
  } }, "Copy its path");
  return button;
}

/* From a disk, a browser ignores the wish to download, and leaves the page instead. */
function saveControls(file, name = file.name, noun = "it") {
  const href = address(file.path);
  if (location.protocol !== "file:") return [element("a", { href, download: name }, `Save as ${name}`)];
  return [element("a", { href, target: "_blank" }, `Open ${noun} in a new tab`), copyButton(file)];
}

function player(file) {
  const [kind, programs] = /\.(midi?|rmi)$/i.test(file.name) ? ["MIDI file", "VLC and TiMidity"]
    : /\.mod$/i.test(file.name) ? ["module", "VLC and OpenMPT"] : [];
  if (!kind) return element("audio", { controls: true, preload: "none", src: address(file.path) });
  return element("small", { className: "silent" }, "A browser cannot play this ", fileLink(file.path, kind),
    `; ${programs} can.`);
}
