// What the page shows is kept in its address, so that Back, reload and bookmarks work.

const BLANK = { search: "", kind: "", recipe: "", sort: "", asset: "" };
// Browsers refuse a page that rewrites its history many times a second.
const PAUSE = 250;

class View {
  /** Has the keys of BLANK. */
  shown;
  /** `top` is the place of the first card in view, and `by` is the key whose change led here. */
  notes;
  #draw; #pending;

  /** `draw` is told whether it is going back to something that was shown before. */
  constructor(draw) {
    this.#draw = draw;
    addEventListener("popstate", () => this.read());
    addEventListener("beforeunload", () => this.#flush());
  }

  read() {
    this.#cancel();
    const given = new URLSearchParams(location.hash.slice(1));
    this.shown = Object.fromEntries(Object.keys(BLANK).map((key) => [key, given.get(key) ?? ""]));
    this.notes = history.state ?? {};
    this.#draw(true);
  }

  /** A step that Back undoes. */
  go(changes) {
    this.#flush();
    Object.assign(this.shown, changes);
    this.notes = { ...this.notes, by: Object.keys(changes).join() };
    history.pushState(this.notes, "", this.#address());
    this.#draw(false);
  }

  /** More of the last step, such as another letter of a search. */
  amend(changes, { hurried = false } = {}) {
    Object.assign(this.shown, changes);
    this.note({});
    if (!hurried) this.#flush();
    this.#draw(false);
  }

  note(notes) {
    Object.assign(this.notes, notes);
    this.#cancel();
    this.#pending = setTimeout(() => this.#flush(), PAUSE);
  }

  #flush() {
    if (this.#pending) history.replaceState(this.notes, "", this.#address());
    this.#cancel();
  }

  #cancel() {
    clearTimeout(this.#pending);
    this.#pending = null;
  }

  #address() {
    const fields = new URLSearchParams(Object.entries(this.shown).filter(([, value]) => value));
    return location.href.split("#")[0] + (String(fields) && `#${fields}`);
  }
}
