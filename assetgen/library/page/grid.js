// The grid of cards. Only the rows in view exist, so the size of the library costs nothing.

const NARROWEST = 250, GAP = 16, LABEL_HEIGHT = 58, SPARE_ROWS = 2;
// Browsers cap an element's height, Firefox at about 17 million pixels.
const TALLEST = 15e6;

class Grid {
  assets = [];
  current = 0;
  #cards = new Map();
  #box = byId("grid");
  #scroller = byId("scroller");
  #open; #columns; #across; #down; #rows;

  constructor(open) {
    this.#open = open;
    this.#scroller.onscroll = () => this.#fill();
    this.#scroller.onkeydown = (event) => this.#key(event);
    new ResizeObserver(() => this.#measure()).observe(this.#scroller);
  }

  show(assets) {
    this.assets = assets;
    this.current = this.#scroller.scrollTop = 0;
    this.#cards.clear();
    this.#box.replaceChildren();
    this.#measure();
  }

  focus(place) {
    if (!this.assets.length) return;
    this.current = Math.max(0, Math.min(place, this.assets.length - 1));
    this.#fill();
    this.#cards.get(this.current).focus({ preventScroll: true });
    this.#cards.get(this.current).scrollIntoView({ block: "nearest" });
    this.#fill();
  }

  #measure() {
    const width = this.#box.clientWidth + GAP;
    this.#columns = Math.max(1, Math.floor(width / (NARROWEST + GAP)));
    for (; ; this.#columns++) {
      this.#across = width / this.#columns;
      this.#down = Math.round(((this.#across - GAP) * 9) / 16) + LABEL_HEIGHT + GAP;
      this.#rows = Math.ceil(this.assets.length / this.#columns);
      if (this.#rows * this.#down <= TALLEST) break;
    }
    this.#box.style.height = `${Math.max(this.#rows * this.#down - GAP, 0)}px`;
    this.#fill();
  }

  #fill() {
    const { scrollTop, clientHeight } = this.#scroller;
    const first = Math.max(Math.floor(scrollTop / this.#down) - SPARE_ROWS, 0) * this.#columns;
    const end = (Math.ceil((scrollTop + clientHeight) / this.#down) + SPARE_ROWS) * this.#columns;
    // The current card stays, so that scrolling never takes the keyboard's place away.
    const wanted = new Set([this.current]);
    for (let place = first; place < end; place++) wanted.add(place);
    for (const place of [...this.#cards.keys()].filter((each) => !wanted.has(each))) {
      this.#cards.get(place).remove();
      this.#cards.delete(place);
    }
    for (const place of wanted) {
      if (place >= this.assets.length) continue;
      const card = this.#cards.get(place) ?? this.#add(place);
      card.tabIndex = place === this.current ? 0 : -1;
      Object.assign(card.style, {
        left: `${(place % this.#columns) * this.#across}px`,
        top: `${Math.floor(place / this.#columns) * this.#down}px`,
        width: `${this.#across - GAP}px`,
        height: `${this.#down - GAP}px`,
      });
    }
  }

  #add(place) {
    const asset = this.assets[place];
    const card = byId("card").content.firstElementChild.cloneNode(true);
    const [frame, name, { children: [origin, size] }] = card.children;
    card.title = name.textContent = asset.name;
    origin.textContent = `${asset.recipe} · seed ${asset.seed}`;
    size.textContent = asset.triangles ? `${counted(asset.triangles)} tris` : "Texture";
    frame.append(asset.thumbnail ? picture(asset.thumbnail) : "No preview");
    if (asset.loop) {
      let loop;
      card.classList.add("loops");
      card.onpointerenter = card.onfocus = () => {
        if (!loop?.isConnected) frame.append((loop = picture(asset.loop)));
      };
      card.onpointerleave = card.onblur = () => loop?.remove();
    }
    card.onclick = () => this.#open(place);
    this.#cards.set(place, card);
    return this.#box.appendChild(card);
  }

  #key(event) {
    const page = this.#columns * Math.max(1, Math.floor(this.#scroller.clientHeight / this.#down));
    const step = {
      ArrowLeft: -1, ArrowRight: 1, ArrowUp: -this.#columns, ArrowDown: this.#columns,
      PageUp: -page, PageDown: page, Home: -Infinity, End: Infinity,
    }[event.key];
    if (!step || event.altKey || event.metaKey) return;
    event.preventDefault();
    this.focus(this.current + step);
  }
}
