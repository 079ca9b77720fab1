// The library's data, and showing any of it as text or a picture.

const byId = (id) => document.getElementById(id);
const library = JSON.parse(byId("data").textContent);
for (const asset of library.assets) asset.defaults = library.defaults[asset.defaults];

const counted = (number) => number.toLocaleString("en");
const plural = (number, noun) => `${counted(number)} ${noun}${number === 1 ? "" : "s"}`;
const address = (path) => `./${path.split("/").map(encodeURIComponent).join("/")}`;
const isColour = (text) => /^#([\da-f]{6}|[\da-f]{8})$/i.test(text);

// A parameter without a value is one that the recipe works out.
function asText(value) {
  return typeof value === "string" ? value || "none" : value === null ? "auto" : JSON.stringify(value);
}

function asSize(bytes) {
  const units = ["bytes", "kB", "MB", "GB"];
  for (; bytes >= 999.5 && units.length > 1; units.shift()) bytes /= 1000;
  return `${Number(bytes.toPrecision(3))} ${units[0]}`;
}

// Assets share lists of paths, which are stored in pieces with the asset's name cut out.
const pathsOf = (asset) => library.layouts[asset.layout].map((pieces) => pieces?.join(asset.name));

function picturesOf(asset) {
  const [thumbnail, preview, loop] = pathsOf(asset);
  return { thumbnail, preview, loop };
}

function filesOf(asset) {
  const paths = pathsOf(asset).slice(3);
  return asset.files.map(([size, triangles, width, height], at) => ({ path: paths[at], size, triangles, width, height }));
}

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

const letters = new Intl.Segmenter();

// One line that gives way in the middle, since variants differ at the end.
function shortenable(text) {
  const all = Array.from(letters.segment(text), ({ segment }) => segment);
  const tail = all.splice(-Math.min(10, Math.ceil(all.length / 2)));
  const halves = [all, tail].map((half) => element("span", {}, half.join("")));
  return element("span", { className: "shortenable" }, ...halves);
}
