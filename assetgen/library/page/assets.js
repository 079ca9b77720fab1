// The library's data: searching it, and showing any of it as text or a picture.

const byId = (id) => document.getElementById(id);
const library = JSON.parse(byId("data").textContent);
const counted = (number) => number.toLocaleString("en");
const asText = (value) => (typeof value === "string" ? value : JSON.stringify(value ?? undefined) ?? "none");
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const address = (path) => `./${path.split("/").map(encodeURIComponent).join("/")}`;

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// A picture that fails to load uncovers whatever is under it.
function picture(path) {
  const image = element("img", { alt: "", src: address(path), draggable: false });
  image.onerror = () => image.remove();
  return image;
}

const searchable = new Map();

// Names and values, but not keys: every card has a `height`, so that word would find them all.
function textOf(asset) {
  if (!searchable.has(asset)) {
    const texts = Object.values(asset.parameters).filter((value) => typeof value === "string");
    searchable.set(asset, folded([asset.name, asset.recipe, ...texts].join("\n")));
  }
  return searchable.get(asset);
}

const COMPARISONS = {
  "<": (value, wanted) => value < wanted,
  ">": (value, wanted) => value > wanted,
  "<=": (value, wanted) => value <= wanted,
  ">=": (value, wanted) => value >= wanted,
  "=": (value, wanted) => value === wanted,
};

// A test for one word of a search: plain text, or a comparison such as `height>0.5`.
function testFor(word) {
  const [, key, sign, wanted] = word.match(/^([\p{L}\d_.]+)(<=|>=|<|>|=)(.*)$/u) ?? [];
  const text = folded(wanted ?? word);
  if (!key) return (asset) => textOf(asset).includes(text);
  return (asset) => {
    const value = (["seed", "triangles", "recipe"].includes(key) ? asset : asset.parameters)[key];
    if (value === undefined || !wanted) return value !== undefined;
    if (typeof value === "number") return COMPARISONS[sign](value, Number(wanted));
    return sign === "=" && folded(asText(value)) === text;
  };
}

function search(query) {
  const words = query.replace(/\s*(<=|>=|<|>|=)\s*/g, "$1").split(/\s+/).filter(Boolean);
  const tests = words.map(testFor);
  return library.assets.filter((asset) => tests.every((test) => test(asset)));
}
