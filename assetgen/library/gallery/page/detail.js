// One asset, large, with its files, its parameters and its command.

function rowsOf(values) {
  return Object.entries(values).flatMap(([key, value]) => {
    const cell = element("dd", {}, asText(value));
    if (isColour(asText(value))) cell.prepend(element("i", { style: `background: ${value}` }));
    return [element("dt", {}, key), cell];
  });
}

function fileRow(asset, { path, size, triangles, width, height }) {
  const link = element("a", { href: address(`${asset.name}/${path}`), title: path }, shortenable(path.split("/").pop()));
  const measure = triangles ? plural(triangles, "tri") : width ? `${width} × ${height}` : "";
  return element("li", {}, link, element("span", {}, measure), element("span", {}, size ? asSize(size) : ""));
}

// A heading with nothing under it is left out.
function fillSection(id, rows) {
  byId(id).replaceChildren(...rows);
  byId(id).hidden = byId(id).previousElementSibling.hidden = !rows.length;
}

class Detail {
  #dialog = byId("detail");
  #asset;
  #isSettled;

  /** `step` is given -1 or 1, and whether a key is held down. `leave` is the wish to close. */
  constructor({ step, leave }) {
    const dialog = this.#dialog;
    byId("previous").onclick = () => step(-1);
    byId("next").onclick = () => step(1);
    byId("close").onclick = () => dialog.close();
    byId("copy").onclick = () => this.#copy();
    dialog.onclose = () => this.#asset && !dialog.open && leave();
    dialog.onmousedown = (event) => {
      const { left, right, top, bottom } = dialog.getBoundingClientRect(), { x, y } = event;
      if (x < left || x > right || y < top || y > bottom) dialog.close();
    };
    // The second half of a double click on a card lands on whatever has opened over it.
    for (const type of ["mousedown", "click"]) {
      addEventListener(type, (event) => {
        if (!dialog.open || (this.#isSettled ||= event.detail < 2)) return;
        event.preventDefault();
        event.stopPropagation();
      }, { capture: true });
    }
    addEventListener("keydown", (event) => {
      if (!dialog.open || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key === "ArrowLeft") step(-1, event.repeat);
      if (event.key === "ArrowRight") step(1, event.repeat);
      if (event.key.toLowerCase() === "c") this.#copy();
    });
  }

  get isOpen() {
    return this.#dialog.open;
  }

  show(asset, place) {
    this.#asset = asset;
    byId("place").textContent = place;
    byId("name").replaceChildren(...asset.name.split(/(?<=_)/).flatMap((word) => [word, element("wbr")]));
    this.#showPictures(asset);
    const facts = { Recipe: asset.recipe, Seed: asset.seed };
    if (asset.triangles) facts.Triangles = counted(asset.triangles);
    else facts.Kind = "Texture";
    if (asset.instances) facts.Instances = counted(asset.instances);
    if (asset.size) facts["On disk"] = asSize(asset.size);
    byId("facts").replaceChildren(...rowsOf(facts));
    this.#showFiles(asset);
    fillSection("parameters", rowsOf(asset.parameters));
    fillSection("defaults", rowsOf(asset.defaults));
    byId("command").textContent = asset.command;
    byId("copy").textContent = "Copy command";
    if (this.isOpen) return;
    this.#isSettled = false;
    this.#dialog.showModal();
    this.#dialog.scrollTop = byId("tables").scrollTop = 0;
  }

  hide() {
    this.#asset = null;
    this.#dialog.close();
    byId("large").replaceChildren();
  }

  #showPictures(asset) {
    const { thumbnail, preview, loop } = picturesOf(asset), best = loop ?? preview ?? thumbnail;
    // The thumbnail has loaded already, and stands in until the larger picture has.
    byId("large").replaceChildren(...(best ? [thumbnail, best].filter(Boolean).map(picture) : ["No preview"]));
    if (best) byId("large").href = address(best);
    else byId("large").removeAttribute("href");
  }

  #showFiles(asset) {
    const files = filesOf(asset), isPage = ({ path }) => path.endsWith(".html");
    fillSection("files", files.filter((file) => !isPage(file)).map((file) => fileRow(asset, file)));
    const links = {
      "View in three.js": files.find(isPage)?.path,
      Manifest: "manifest.json",
      // A web server need not list folders.
      Folder: location.protocol === "file:" ? "" : undefined,
    };
    byId("links").replaceChildren(
      ...Object.entries(links)
        .filter(([, path]) => path !== undefined)
        .map(([label, path]) => element("a", { href: address(`${asset.name}/${path}`) }, label)),
    );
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
