// The search box, the filters and the order, which together choose what the grid shows.

const KINDS = {
  Models: (asset) => asset.triangles > 0,
  Textures: (asset) => !asset.triangles,
  "With a loop": (asset) => Boolean(asset.loop),
  "No preview": (asset) => !asset.thumbnail,
};
const naturally = new Intl.Collator("en", { numeric: true }).compare;
const ORDERS = {
  listed: () => 0,
  name: (one, other) => naturally(one.name, other.name),
  fewest: (one, other) => one.triangles - other.triangles,
  most: (one, other) => other.triangles - one.triangles,
};

// A list of named tests, of which one is chosen. The first lets everything through.
class Filter {
  constructor(box, everything, tests) {
    const useful = tests.filter(([, test]) => library.assets.some(test));
    this.options = [[everything, () => true], ...useful].map(([label, test]) => {
      const button = element("button", {}, element("span", {}, label), element("i"));
      const option = { test, button: box.appendChild(button) };
      button.onclick = () => {
        this.chosen = this.chosen === option ? this.options[0] : option;
        refresh();
      };
      return option;
    });
    this.reset();
  }

  reset() {
    this.chosen = this.options[0];
  }

  count(assets) {
    for (const option of this.options) {
      option.button.setAttribute("aria-pressed", option === this.chosen);
      option.button.lastChild.textContent = counted(assets.filter(option.test).length);
    }
  }
}

const grid = new Grid((place) => detail.open(place));
const detail = new Detail(grid);
const kinds = new Filter(byId("kinds"), "Everything", Object.entries(KINDS));
const recipes = new Filter(
  byId("recipes"),
  "All recipes",
  [...new Set(library.assets.map((asset) => asset.recipe))]
    .sort(naturally)
    .map((recipe) => [recipe, (asset) => asset.recipe === recipe]),
);

function refresh() {
  const found = search(byId("search").value), total = library.assets.length;
  const ofRecipe = found.filter(recipes.chosen.test);
  kinds.count(ofRecipe);
  recipes.count(found.filter(kinds.chosen.test));
  const shown = ofRecipe.filter(kinds.chosen.test).sort(ORDERS[byId("sort").value]);
  const share = shown.length < total ? `${counted(shown.length)} of ` : "";
  byId("count").textContent = `${share}${counted(total)} asset${total === 1 ? "" : "s"}`;
  byId("nothing").hidden = shown.length === total || shown.length > 0;
  grid.show(shown);
}

byId("search").oninput = byId("sort").onchange = refresh;
byId("search").onkeydown = (event) => {
  if (event.isComposing || !["Enter", "ArrowDown"].includes(event.key)) return;
  event.preventDefault();
  grid.focus(0);
};
byId("clear").onclick = () => {
  byId("search").value = "";
  kinds.reset();
  recipes.reset();
  refresh();
};
document.onkeydown = (event) => {
  if (byId("detail").open || event.target === byId("search")) return;
  if (event.key === "/") {
    event.preventDefault();
    byId("search").focus();
    byId("search").select();
  } else if (event.key.startsWith("Arrow") && event.target.matches("body, nav button")) {
    if (event.altKey || event.metaKey) return;
    event.preventDefault();
    grid.focus(grid.current);
  }
};
byId("sheets").hidden = !library.sheets.length;
byId("sheets").append(
  ...library.sheets.map((file) => element("a", { href: address(file) }, file.split("/").pop())),
);
// A browser restores the search box after Back, and only then shows the page.
addEventListener("pageshow", (event) => event.persisted || refresh());
