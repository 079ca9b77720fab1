// Finding assets by words and comparisons.

const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function remembering(make) {
  const known = new Map();
  return (key) => {
    if (!known.has(key)) known.set(key, make(key));
    return known.get(key);
  };
}

// Values, but not keys: every card has a `height`, so that word would find them all.
// Nor colours, whose digits would pass for seeds.
const wordsIn = remembering((values) =>
  folded(Object.values(values).filter((value) => typeof value === "string" && !isColour(value)).join("\n")),
);
const textOf = remembering((asset) => folded(`${asset.name}\n${asset.recipe}\n`) + wordsIn(asset.parameters));
const foldedKey = remembering(folded);
const byFoldedKey = remembering(
  (values) => new Map(Object.entries(values).map(([key, value]) => [foldedKey(key), value])),
);

// These win over a parameter of the same name, such as a tree's budget of `triangles`.
const FACTS = new Map([
  ["name", (asset) => asset.name],
  ["recipe", (asset) => asset.recipe],
  ["seed", (asset) => asset.seed],
  ["triangles", (asset) => asset.triangles || undefined],
  ["instances", (asset) => asset.instances || undefined],
]);

function valueOf(asset, key) {
  if (FACTS.has(key)) return FACTS.get(key)(asset);
  const given = byFoldedKey(asset.parameters);
  return (given.has(key) ? given : byFoldedKey(asset.defaults)).get(key);
}

const COMPARISONS = {
  "<": (value, wanted) => value < wanted,
  ">": (value, wanted) => value > wanted,
  "<=": (value, wanted) => value <= wanted,
  ">=": (value, wanted) => value >= wanted,
  "=": (value, wanted) => value === wanted,
};

// Commas that group thousands, as on the cards, are dropped. Any other is a decimal comma.
function asNumber(text) {
  const grouped = /^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/.test(text);
  return text.trim() ? Number(text.replaceAll(",", grouped ? "" : ".").replaceAll("_", "")) : NaN;
}

// A test for one word of a search: plain text, a colour, or a comparison such as `height>0.5`.
function testFor(word) {
  const [, key, sign, wanted] = word.match(/^([\p{L}\d_.]+)(<=|>=|<|>|=)(.*)$/u) ?? [];
  if (isColour(word)) {
    const has = remembering((values) => Object.values(values).some((value) => asText(value).toLowerCase() === word));
    return (asset) => has(asset.parameters) || has(asset.defaults);
  }
  if (!key) return (asset) => textOf(asset).includes(word) || wordsIn(asset.defaults).includes(word);
  const number = asNumber(wanted);
  const matches = remembering((value) => {
    if (value === undefined || !wanted) return value !== undefined;
    const own = typeof value === "number" ? value : asNumber(asText(value));
    if (!Number.isNaN(own)) return COMPARISONS[sign](own, number);
    return sign === "=" && folded(asText(value)) === wanted;
  });
  return (asset) => matches(valueOf(asset, key));
}

function search(query) {
  const joined = folded(query).replace(/[“”]/g, '"').replace(/\s*(<=|>=|<|>|=)=?\s*/g, "$1");
  const words = joined.match(/(?:"[^"]*"?|[^\s"])+/g) ?? [];
  const tests = words.map((word) => testFor(word.replaceAll('"', "")));
  return library.assets.filter((asset) => tests.every((test) => test(asset)));
}
