// The search box, the filters and the order, which together choose what the grid shows.

const KINDS = [
  ["models", "Models", (asset) => asset.triangles > 0],
  ["textures", "Textures", (asset) => !asset.triangles],
  ["loops", "With a loop", (asset) => Boolean(library.layouts[asset.layout][2])],
  ["no-preview", "No preview", (asset) => !library.layouts[asset.layout][0]],
];
const naturally = new Intl.Collator("en", { numeric: true }).compare;
const ORDERS = new Map([
  ["name", (one, other) => naturally(one.name, other.name)],
  ["fewest", (one, other) => !one.triangles - !other.triangles || one.triangles - other.triangles],
  ["most", (one, other) => other.triangles - one.triangles],
]);

// A list of tests, of which the address chooses one. The first lets everything through.
class Filter {
  #key; #options;

  constructor(key, everything, tests) {
    const useful = tests.filter(([, , test]) => library.assets.some(test));
    this.#key = key;
    this.#options = [["", everything, () => true], ...useful].map(([value, label, test]) => {
      const button = element("button", {}, shortenable(label), element("i"));
      button.onclick = () => {
        showMenu(false);
        if (value || view.shown[key]) view.go({ [key]: view.shown[key] === value ? "" : value });
      };
      return { value, test, button: byId(`${key}s`).appendChild(button) };
    });
  }

  get chosen() {
    return this.#options.find(({ value }) => value === view.shown[this.#key]) ?? this.#options[0];
  }

  count(assets) {
    for (const option of this.#options) {
      option.button.setAttribute("aria-pressed", option === this.chosen);
      option.button.lastChild.textContent = counted(assets.filter(option.test).length);
    }
  }
}

const view = new View(draw);
const grid = new Grid({ open: ({ name }) => view.go({ asset: name }), moved: (top) => view.note({ top }) });
const detail = new Detail({
  step(step, hurried) {
    const { assets } = grid;
    if (assets.length) view.amend({ asset: assets.at((opened + step) % assets.length).name }, { hurried });
  },
  // Details that the address opened have no page of ours behind them.
  leave: () => (view.notes.by === "asset" ? history.back() : view.amend({ asset: "" })),
});
const kinds = new Filter("kind", "Everything", KINDS);
const recipes = new Filter(
  "recipe",
  "All recipes",
  [...new Set(library.assets.map((asset) => asset.recipe))]
    .sort(naturally)
    .map((recipe) => [recipe, recipe, (asset) => asset.recipe === recipe]),
);
// What the grid was last filled for, and the place in it of the asset whose details are open.
let listed, opened = -1;

function draw(isReturn) {
  const { asset: name, ...choices } = view.shown, before = opened;
  if (listed !== JSON.stringify(choices)) {
    listed = JSON.stringify(choices);
    list(choices);
    if (isReturn) grid.scrollTo(view.notes.top ?? 0);
    else view.note({ top: 0 });
  }
  const asset = library.assets.find((each) => each.name === name);
  opened = grid.assets.indexOf(asset);
  document.title = `${asset ? `${name} - ` : ""}${library.title} - asset library`;
  if (asset) {
    detail.show(asset, opened < 0 ? "" : `${counted(opened + 1)} of ${counted(grid.assets.length)}`);
  } else {
    detail.hide();
    if (before >= 0 && document.activeElement !== byId("search")) grid.focus(before);
  }
}

function list({ search: query, sort }) {
  if (byId("search").value !== query) byId("search").value = query;
  byId("sort").value = ORDERS.has(sort) ? sort : "";
  const found = search(query), total = library.assets.length;
  const ofRecipe = found.filter(recipes.chosen.test);
  kinds.count(ofRecipe);
  recipes.count(found.filter(kinds.chosen.test));
  const shown = ofRecipe.filter(kinds.chosen.test).sort(ORDERS.get(sort) ?? (() => 0));
  const share = shown.length < total ? `${counted(shown.length)} of ` : "";
  byId("count").textContent = share + plural(total, "asset");
  byId("nothing").hidden = shown.length === total || shown.length > 0;
  const filters = [kinds, recipes].filter(({ chosen }) => chosen.value).length;
  byId("menu").textContent = filters ? `Filters (${filters})` : "Filters";
  grid.show(shown);
}

// On a small screen the filters lie over the grid.
function showMenu(isShown) {
  byId("menu").setAttribute("aria-expanded", document.body.classList.toggle("menu", isShown));
}

byId("menu").onclick = () => showMenu();
byId("sort").onchange = () => view.go({ sort: byId("sort").value });
byId("clear").onclick = () => view.go({ search: "", kind: "", recipe: "" });
byId("search").oninput = (event) => {
  const changes = { search: byId("search").value };
  showMenu(false);
  if (view.notes.by === "search") view.amend(changes, { hurried: event.inputType?.startsWith("delete") });
  else view.go(changes);
};
byId("search").onkeydown = (event) => {
  if (event.isComposing || !["Enter", "ArrowDown"].includes(event.key)) return;
  event.preventDefault();
  grid.focus(0);
};
document.onkeydown = (event) => {
  if (detail.isOpen || event.target === byId("search")) return;
  if (event.key === "Escape") {
    showMenu(false);
  } else if (event.key === "/") {
    event.preventDefault();
    byId("search").focus();
    byId("search").select();
  } else if (event.target !== byId("sort")) {
    grid.press(event);
  }
};
byId("title").append(shortenable(library.title));
byId("sheets").hidden = !library.sheets.length;
byId("sheets").append(
  ...library.sheets.map((file) => element("a", { href: address(file) }, shortenable(file.split("/").pop()))),
);
history.scrollRestoration = "manual";
view.read();
