// The grid of cards. Only the rows in view exist, so the size of the library costs nothing.

const SPARE_ROWS = 2;
// Browsers cap an element's height, Firefox at about 17 million pixels.
const TALLEST = 15e6;

class Grid {
  assets = [];
  #current = 0;
  // The place of the first card in view, plus the share of a row that it is scrolled past.
  #top = 0;
  #scrolledTo = 0;
  #cards = new Map();
  #box = byId("grid");
  #scroller = byId("scroller");
  #open; #moved; #columns; #across; #down; #gap; #width;

  /** `open` is given an asset, and `moved` a number for `scrollTo`. */
  constructor({ open, moved }) {
    this.#open = open;
    this.#moved = moved;
    this.#scroller.onscroll = () => this.#scrolled();
    new ResizeObserver(() => this.#measure()).observe(this.#scroller);
  }

  show(assets) {
    this.assets = assets;
    this.#current = this.#top = 0;
    this.#cards.clear();
    this.#box.replaceChildren();
    this.#measure();
  }

  scrollTo(top) {
    this.#top = top;
    this.#scroller.scrollTop = (Math.floor(top / this.#columns) + (top % 1)) * this.#down;
    this.#scrolledTo = this.#scroller.scrollTop;
    this.#fill();
  }

  focus(place) {
    if (!this.assets.length) return;
    this.#current = Math.max(0, Math.min(place, this.assets.length - 1));
    const card = this.#cards.get(this.#current) ?? this.#add(this.#current);
    this.#place(card, this.#current);
    card.focus({ preventScroll: true });
    card.scrollIntoView({ block: "nearest" });
    this.#scrolled();
  }

  /** Moves the focus, if the key is one that does. */
  press(event) {
    const page = this.#columns * Math.max(1, Math.floor(this.#scroller.clientHeight / this.#down));
    const step = {
      ArrowLeft: -1, ArrowRight: 1, ArrowUp: -this.#columns, ArrowDown: this.#columns,
      PageUp: -page, PageDown: page, Home: -Infinity, End: Infinity,
    }[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    const isInView = this.#isInView(this.#current);
    // An arrow first picks up the card that the eye is on.
    const picksUp = event.key.startsWith("Arrow") && !(isInView && this.#hasFocus());
    this.focus((isInView ? this.#current : this.#firstInView()) + (picksUp ? 0 : step));
  }

  #hasFocus() {
    return this.#box.contains(document.activeElement);
  }

  #isInView(place) {
    const top = Math.floor(place / this.#columns) * this.#down - this.#scroller.scrollTop;
    return top + this.#down > 0 && top < this.#scroller.clientHeight - this.#gap;
  }

  #firstInView() {
    return Math.min(Math.round(this.#scroller.scrollTop / this.#down) * this.#columns, this.assets.length - 1);
  }

  // A scroll that a new layout caused is not the reader's, and keeps their place.
  #scrolled() {
    if (this.#box.clientWidth !== this.#width) return this.#measure();
    if (this.#scroller.scrollTop !== this.#scrolledTo) {
      this.#scrolledTo = this.#scroller.scrollTop;
      const rows = Math.max(this.#scrolledTo, 0) / this.#down;
      this.#moved((this.#top = Math.floor(rows) * this.#columns + (rows % 1)));
    }
    this.#fill();
  }

  #measure() {
    const style = getComputedStyle(this.#box);
    const [narrowest, gap, label] = ["--narrowest", "--gap", "--label"].map((name) => parseFloat(style.getPropertyValue(name)));
    this.#width = this.#box.clientWidth;
    this.#gap = gap;
    this.#columns = Math.max(1, Math.floor((this.#width + gap) / (narrowest + gap)));
    let height;
    for (; ; this.#columns++) {
      this.#across = (this.#width + gap) / this.#columns;
      this.#down = Math.round(((this.#across - gap) * 9) / 16) + label + gap;
      height = Math.ceil(this.assets.length / this.#columns) * this.#down;
      if (height <= TALLEST) break;
    }
    this.#box.style.height = `${Math.max(height - gap, 0)}px`;
    this.scrollTo(this.#top);
  }

  #fill() {
    const { scrollTop, clientHeight } = this.#scroller;
    const first = Math.max(Math.floor(scrollTop / this.#down) - SPARE_ROWS, 0) * this.#columns;
    const end = (Math.ceil((scrollTop + clientHeight) / this.#down) + SPARE_ROWS) * this.#columns;
    // Tab enters the grid at a card in view. A focused card stays wherever the view goes.
    if (!this.#hasFocus() && !this.#isInView(this.#current)) this.#current = Math.max(this.#firstInView(), 0);
    const wanted = new Set([this.#current]);
    for (let place = first; place < end; place++) wanted.add(place);
    for (const place of [...this.#cards.keys()].filter((each) => !wanted.has(each))) {
      this.#cards.get(place).remove();
      this.#cards.delete(place);
    }
    for (const place of wanted) {
      if (place < this.assets.length) this.#place(this.#cards.get(place) ?? this.#add(place), place);
    }
  }

  #place(card, place) {
    card.tabIndex = place === this.#current ? 0 : -1;
    Object.assign(card.style, {
      left: `${(place % this.#columns) * this.#across}px`,
      top: `${Math.floor(place / this.#columns) * this.#down}px`,
      width: `${this.#across - this.#gap}px`,
      height: `${this.#down - this.#gap}px`,
    });
  }

  #add(place) {
    const asset = this.assets[place], { thumbnail, loop } = picturesOf(asset);
    const card = byId("card").content.firstElementChild.cloneNode(true);
    const [frame, name, { children: [origin, size] }] = card.children;
    card.title = asset.name;
    name.append(shortenable(asset.name));
    origin.append(shortenable(`${asset.recipe} · seed ${asset.seed}`));
    size.textContent = asset.triangles ? plural(asset.triangles, "tri") : "Texture";
    frame.append(thumbnail ? picture(thumbnail) : "No preview");
    if (loop) {
      let playing;
      card.classList.add("loops");
      card.onpointerenter = card.onfocus = () => {
        if (!playing?.isConnected) frame.append((playing = picture(loop)));
      };
      card.onpointerleave = card.onblur = () => playing?.remove();
    }
    // The second half of a double click may be left over from closing the details.
    card.onclick = (event) => event.detail < 2 && this.#open(asset);
    this.#cards.set(place, card);
    return this.#box.appendChild(card);
  }
}
