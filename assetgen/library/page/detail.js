// One asset, large, with its parameters and its command.

function rowsOf(values) {
  return Object.entries(values).flatMap(([key, value]) => {
    const cell = element("dd", {}, asText(value));
    if (/^#([\da-f]{6}|[\da-f]{8})$/i.test(asText(value))) {
      cell.prepend(element("i", { style: `background: ${value}` }));
    }
    return [element("dt", {}, key), cell];
  });
}

class Detail {
  #dialog = byId("detail");
  #grid;

  constructor(grid) {
    this.#grid = grid;
    byId("previous").onclick = () => this.#step(-1);
    byId("next").onclick = () => this.#step(1);
    byId("close").onclick = () => this.#dialog.close();
    byId("copy").onclick = () => this.#copy();
    this.#dialog.onclose = () => {
      byId("large").replaceChildren();
      if (document.activeElement !== byId("search")) grid.focus(grid.current);
    };
    this.#dialog.onmousedown = (event) => event.target === this.#dialog && this.#dialog.close();
    this.#dialog.onkeydown = (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key === "ArrowLeft") this.#step(-1);
      if (event.key === "ArrowRight") this.#step(1);
      if (event.key === "c") this.#copy();
    };
  }

  open(place) {
    const { assets } = this.#grid, asset = assets[(this.#grid.current = place)];
    // The thumbnail has loaded already, and stands in until the larger picture has.
    const pictures = [asset.thumbnail, asset.loop ?? asset.preview].filter(Boolean).map(picture);
    byId("large").replaceChildren(...(pictures.length ? pictures : ["No preview"]));
    byId("place").textContent = `${counted(place + 1)} of ${counted(assets.length)}`;
    byId("name").textContent = asset.name;
    const size = asset.triangles ? { Triangles: counted(asset.triangles) } : { Kind: "Texture" };
    if (asset.instances) size.Instances = counted(asset.instances);
    byId("facts").replaceChildren(...rowsOf({ Recipe: asset.recipe, Seed: asset.seed, ...size }));
    byId("parameters").replaceChildren(...rowsOf(asset.parameters));
    byId("command").textContent = asset.command;
    byId("copy").textContent = "Copy command";
    byId("manifest").href = address(`${asset.name}/manifest.json`);
    byId("folder").href = `${address(asset.name)}/`;
    if (!this.#dialog.open) this.#dialog.showModal();
  }

  #step(step) {
    const { current, assets } = this.#grid;
    this.open((current + step + assets.length) % assets.length);
  }

  async #copy() {
    try {
      await navigator.clipboard.writeText(byId("command").textContent);
      byId("copy").textContent = "Copied";
    } catch {
      getSelection().selectAllChildren(byId("command"));
      byId("copy").textContent = "Press Ctrl+C";
    }
  }
}
