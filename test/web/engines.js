/* The manual's recipes, run in the real engines. Each resolves to what the test then checks. */
/* global Phaser, PIXI */
"use strict";

window.playInPhaser = (tree, zone, sprite, move) => new Promise((resolve) => {
  function preload() {
    this.load.tilemapTiledJSON("zone", `${tree}/maps/${zone}.tmj`);
    this.load.spritesheet("tiles", `${tree}/maps/tileset.png`, { frameWidth: 32 });
    this.load.atlas("hero", `${tree}/sprites/${sprite}.png`, `${tree}/sprites/${sprite}.json`);
    this.load.json("moves", `${tree}/sprites/${sprite}.json`);
  }
  const cellOf = (sprite) => [Math.floor(sprite.x / 32), Math.floor(sprite.y / 32)];
  function create() {
    const map = this.make.tilemap({ key: "zone" });
    const tiles = map.addTilesetImage(map.tilesets[0].name, "tiles");
    const [, objects] = ["floor", "objects", "roof"].map((name) => map.createLayer(name, tiles));
    objects.setCollisionByProperty({ blocks: true });
    const frames = this.cache.json.get("moves").animations[move].map((frame) => ({ key: "hero", frame }));
    this.anims.create({ key: move, frames, frameRate: 1000 / 140, skipMissedFrames: false });
    const hero = this.add.sprite(-99, -99, "hero").play(move);
    const played = [hero.frame.name];
    hero.on("animationupdate", (_, frame) => played.push(frame.textureFrame));
    hero.on("animationcomplete", () => resolve({
      played,
      monsters: map.createFromObjects("monsters", {}).map(cellOf),
      hotspots: map.createFromObjects("hotspots", {}).map(cellOf),
      blocking: objects.filterTiles((tile) => tile.collides).map((tile) => [tile.x, tile.y]),
      picture: this.game.canvas.toDataURL(),
    }));
  }
  new Phaser.Game({ type: Phaser.CANVAS, width: 576, height: 576, pixelArt: true, banner: false,
                    audio: { noAudio: true }, scene: { preload, create } });
});

window.playLevelInPhaser = (tree, level) => new Promise((resolve) => {
  function preload() {
    this.load.tilemapTiledJSON("level", `${tree}/MAPS.-0/maps/${level}.tmj`);
    this.load.image("tiles", `${tree}/MAPS.-0/maps/${level}.tiles.png`);
    this.load.atlas("creatures", `${tree}/HARRY.HSB/sprites/HARRY.png`, `${tree}/HARRY.HSB/sprites/HARRY.json`);
  }
  function create() {
    const map = this.make.tilemap({ key: "level" });
    const front = map.createLayer("front", map.addTilesetImage("tiles", "tiles"));
    front.setCollisionByProperty({ blocks: true });
    const boxes = [8, 24].map((x) => this.physics.add.existing(this.add.rectangle(x, 20, 8, 8)));
    this.physics.add.collider(boxes, front);
    const sprites = map.createFromObjects("actors", { key: "creatures" });
    for (const actor of sprites) {
      if (actor.frame >= 0) actor.setFrame(`${String(actor.frame).padStart(3, "0")}.png`).setScale(1);
      else actor.setVisible(false);
    }
    const actors = sprites.map((each) => [each.name, each.x, each.y, each.displayWidth, each.flipX]);
    this.events.on("update", () => boxes[1].y > 99 && resolve({ actors, rested: boxes[0].y }));
  }
  new Phaser.Game({ type: Phaser.CANVAS, banner: false, audio: { noAudio: true }, scene: { preload, create },
                    physics: { default: "arcade", arcade: { gravity: { y: 300 } } } });
});

window.playInPixi = async (atlases, move) => {
  const app = new PIXI.Application();
  await app.init({ width: 32, height: 32, backgroundAlpha: 0 });
  const sheets = await Promise.all(atlases.map((atlas) => PIXI.Assets.load(atlas)));
  const hero = app.stage.addChild(new PIXI.AnimatedSprite(sheets[0].animations[move]));
  const pictures = [];
  const record = () => pictures.push(app.renderer.extract.canvas(hero).toDataURL());
  Object.assign(hero, { autoUpdate: false, onFrameChange: record });
  record();
  hero.play();
  for (let frame = 1; frame < hero.totalFrames; frame++) hero.update({ deltaTime: 1 });
  return { names: sheets.map((sheet) => Object.keys(sheet.textures)), pictures };
};
