/* What the gallery shows of a saved game: its worlds as maps, and its walkthrough. */
/* global address, describeFiles, describers, element, facts, keeping, linkRow, loadAdventure, picture, placeOn, speech,
   viewAddress, viewer */

const SECTOR_SIDE = 576;
const WORLD_TITLES = { world: "The planet", dagobah: "Dagobah" };
const sectorKey = ({ world, x, y }) => `${world}/${x},${y}`;

class SavedGame {
  places = new Map(); // by sectorKey: its viewer, and its node there
  spoilers = []; // the nodes that tell what sectors need and give

  constructor({ catalog, tables }) {
    Object.assign(this, { catalog, tiles: tables.tiles, save: tables.save });
  }

  nameOf(tile) {
    return this.tiles?.[tile]?.name ?? `tile ${tile}`;
  }

  /* A saved game has no file for each tile, so this is a window on the tileset. */
  icon(tile) {
    const { path, width, height } = this.catalog.files.get("maps/tileset.png");
    const [columns, rows] = [width / 32, height / 32];
    const percent = (at, count) => `${100 * at / Math.max(count - 1, 1)}%`;
    const made = element("span", { className: "icon", title: this.nameOf(tile) });
    made.style.background = `url("${address(path)}") ${percent(tile % columns, columns)}
      ${percent(Math.floor(tile / columns), rows)} / ${100 * columns}% ${100 * rows}%`;
    return made;
  }

  items({ needs, gives, type, solved }) {
    const rewards = type === "goal" ? [] : gives; // the goal's only stand for the story's end
    if (needs.length + rewards.length === 0) return null;
    const say = (verb, tiles) => tiles.length > 0 && `${verb} ${tiles.map((tile) => this.nameOf(tile)).join(" and ")}`;
    const title = [say("needs", needs), say("gives", rewards), solved && "solved"].filter(Boolean).join("; ");
    const made = element("span", { className: "items", hidden: !solved, title, ariaLabel: title, role: "img" },
      needs.map((tile) => this.icon(tile)), "→", rewards.map((tile) => this.icon(tile)), solved && "✓");
    if (!solved) this.spoilers.push(made);
    return made;
  }

  sectorNode(sector) {
    const zone = this.catalog.things.get(`zone/${sector.zone}`);
    const title = `Sector ${sector.x},${sector.y}${sector.visited ? "" : ", not visited"}`;
    const made = element("a", { className: sector.visited ? "sector" : "sector unvisited", title,
      href: viewAddress(zone.key) }, picture(zone.picture, 1, title), this.items(sector));
    made.dataset.place = sectorKey(sector);
    return made;
  }

  /* Indoors, his cell is one of another zone, so the mark goes in the middle. */
  heroNode(sector) {
    const { zone, cell } = this.save.hero;
    const { x, y } = zone === sector.zone ? cell : { x: 8.5, y: 8.5 };
    const made = element("span", { className: "hero", role: "img", ariaLabel: "You are here" });
    return placeOn({ width: 18, height: 18 }, made, x, y, 1, 1);
  }

  /* Cut down to the sectors that are there. */
  map(world) {
    const sectors = this.save.sectors.filter((sector) => sector.world === world);
    if (sectors.length === 0) return [];
    const [xs, ys] = ["x", "y"].map((axis) => sectors.map((sector) => sector[axis]));
    const [left, top] = [xs, ys].map((list) => Math.min(...list));
    const grid = { width: Math.max(...xs) + 1 - left, height: Math.max(...ys) + 1 - top };
    const nodes = sectors.map((sector) =>
      placeOn(grid, this.sectorNode(sector), sector.x - left, sector.y - top, 1, 1));
    const map = viewer({ width: grid.width * SECTOR_SIDE, height: grid.height * SECTOR_SIDE }, 0.5, nodes,
      WORLD_TITLES[world]);
    for (const [at, sector] of sectors.entries()) {
      this.places.set(sectorKey(sector), { map, node: nodes[at] });
      if (this.save.hero && sectorKey(this.save.hero) === sectorKey(sector)) nodes[at].append(this.heroNode(sector));
    }
    return [element("h2", {}, WORLD_TITLES[world]), map.node];
  }

  point(sector) {
    for (const { node } of this.places.values()) node.classList.remove("pointed");
    const { map, node } = this.places.get(sectorKey(sector));
    node.classList.add("pointed");
    map.show(node);
  }

  showButton(place) {
    return element("button", { type: "button", onclick: () => this.point(place) }, "Show");
  }

  walkthrough() {
    const next = this.save.steps.find((step) => !step.done && !step.optional && step.reachable);
    const steps = this.save.steps.map((step, at) => element("li",
      { className: step.done ? "done" : step === next ? "next" : "", hidden: !step.done, value: at + 1 },
      step.done && "Done: ", step.optional && "Not needed to win: ", step === next && "Next: ",
      !step.reachable && "The save does not tell how to get this far: ", step.text, " ", this.showButton(step)));
    const waiting = steps.filter((step) => step.hidden);
    let revealed = 0;
    const update = () => {
      for (const node of this.spoilers) node.hidden = !all.checked;
      waiting.forEach((step, at) => step.hidden = !all.checked && at >= revealed);
      hint.disabled = all.checked || revealed >= waiting.length;
    };
    const hint = element("button", { type: "button", hidden: waiting.length === 0, onclick: () => {
      const step = waiting[revealed++];
      update();
      step.scrollIntoView({ block: "nearest" });
      if (hint.disabled) step.querySelector("button").focus();
    } }, "Reveal the next step");
    const all = element("input", { type: "checkbox", id: "spoilers", onchange: update });
    const list = keeping(element("ol", { className: "steps" }, steps), () => [revealed, all.checked], (kept) => {
      [revealed, all.checked] = kept;
      update();
    });
    return [element("h2", {}, "Walkthrough"),
      element("p", { className: "tools" }, hint, element("label", {}, all, " Show all spoilers")), list];
  }

  front() {
    const { briefing, hero, inventory } = this.save;
    const maps = element("div", {}, this.map("world"),
      element("p", { className: "legend" }, "The red ring is you. Grey sectors have not been visited."),
      this.map("dagobah"));
    return [element("div", { className: "detail" }, maps, element("div", {}, element("h2", {}, "The game so far"),
      facts([["Mission", briefing],
        ["You are in", hero && element("span", {}, `sector ${hero.x},${hero.y} `, this.showButton(hero))],
        ["Health", hero && `${hero.health} of 300`], ["You carry", inventory.map(({ tile }) => this.nameOf(tile))]]),
      this.walkthrough(),
      linkRow(this.catalog.links([["walkthrough as text", "walkthrough.txt"],
        ["whole picture", "images/world.png"]]))))];
  }
}

/* This takes the place of the data file's own, which comes earlier in the page. */
describers.set("any", async (catalog) => {
  const adventure = await loadAdventure(catalog, "save");
  adventure.hidesSpoilers = true;
  adventure.addZones();
  describeFiles(catalog, ["", "data"].flatMap((name) => adventure.in(name)));
  if (!adventure.tables.save || !adventure.tables.files) return;
  for (const zone of catalog.group("zones").things) zone.onlyInSearch = true; // the map leads to them
  for (const [at, { text }] of adventure.tables.save.steps.entries()) {
    catalog.add({ key: `step/${at + 1}`, group: "steps", title: `Step ${at + 1}`, lines: [text], onlyInSearch: true,
      view: () => [speech(text)] });
  }
  catalog.front = () => new SavedGame(adventure).front();
});
