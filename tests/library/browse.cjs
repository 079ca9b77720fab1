// Opens a gallery from disk and does the steps on stdin: node browse.cjs CHROMIUM URL.
// Prints what the page showed after each step, with its errors and requests.
const { chromium } = require("playwright-core");

function shown() {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const text = (selector) => document.querySelector(selector).textContent;
  const loaded = (selector) => all(selector).filter((image) => image.naturalWidth).map((image) => image.getAttribute("src"));
  const terms = all("dt").map((term) => [term.textContent, term.nextSibling.textContent]);
  const dialog = document.querySelector("dialog");
  const box = (node) => node.getBoundingClientRect();
  const view = box(document.querySelector("main"));
  const scope = dialog.open ? dialog : document.body;
  const visible = [...scope.querySelectorAll("*")].filter((node) => node.checkVisibility());
  // Text may be shortened only where its end is still shown.
  const isShortened = (node) => node.matches(".shortenable > :first-child");
  const overflows = (node) => node.scrollWidth > node.clientWidth + 1;
  const isCut = (node) =>
    box(node).left < 0 || box(node).right > innerWidth + 0.5 || overflows(node) ||
    (node.scrollHeight > node.clientHeight + 2 && !node.matches("main, #grid, nav, dialog, #tables"));
  const width = (selector) => all(selector).map((node) => Math.min(box(node).width, (box(node).height * 16) / 9))[0];
  return {
    address: location.href,
    inView: all(".card")
      .filter((card) => box(card).bottom > view.top + 20 && box(card).top < view.bottom)
      .sort((one, other) => box(one).top - box(other).top || box(one).left - box(other).left)
      .map((card) => card.title),
    cut: visible.filter((node) => !isShortened(node) && isCut(node)).map((node) => node.outerHTML.slice(0, 80)),
    shortened: visible.filter((node) => isShortened(node) && overflows(node)).map((node) => node.nextSibling.textContent),
    links: Object.fromEntries(visible.filter((node) => node.href && node.textContent).map((node) => [node.textContent, node.href])),
    pictureWidth: width(dialog.open ? "#large" : ".card .picture"),
    title: text("h1"),
    count: text("#count"),
    cards: all(".card b").map((name) => name.textContent),
    pictures: loaded(".card img"),
    focus: document.activeElement.title || document.activeElement.id,
    search: document.getElementById("search").value,
    detail: dialog.open
      ? {
          name: text("#name"),
          command: text("#command"),
          copy: text("#copy"),
          headings: visible.filter((node) => node.matches("h3")).map((node) => node.textContent),
          rows: Object.fromEntries(terms),
          files: all("#files li").map((row) => [...row.children].map((cell) => cell.textContent)),
          pictures: loaded("#large img"),
        }
      : null,
  };
}

const scrolled = () => new Promise((done) => document.querySelector("main").addEventListener("scrollend", () => done()));

async function settled() {
  for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame);
  await Promise.allSettled([...document.images].map((image) => image.decode()));
}

(async () => {
  const [executablePath, url] = process.argv.slice(2);
  const steps = JSON.parse(require("fs").readFileSync(0, "utf8"));
  const browser = await chromium.launch({ executablePath });
  try {
    const page = await browser.newPage({ viewport: { width: 1600, height: 900 } });
    const report = { errors: [], requests: [], states: [] };
    page.setDefaultTimeout(60000);
    page.on("console", (message) => report.errors.push(message.text()));
    page.on("pageerror", (error) => report.errors.push(error.message));
    page.on("request", (request) => report.requests.push(request.url()));
    const actions = {
      open: (fragment = "") => page.goto("about:blank").then(() => page.goto(url + fragment)),
      reload: () => page.reload(),
      back: () => page.goBack(),
      forward: () => page.goForward(),
      // Closing the details goes back, which a browser does in its own time.
      close: (key) => page.keyboard.press(key).then(() => page.waitForURL((now) => !now.hash.includes("asset="))),
      doubleClick: (selector) => page.dblclick(selector, { delay: 30 }),
      clickAt: ([x, y]) => page.mouse.click(x, y).then(() => page.waitForURL((now) => !now.hash.includes("asset="))),
      click: (selector) => page.click(selector),
      hover: (selector) => page.hover(selector),
      press: (key) => page.keyboard.press(key),
      type: (text) => page.keyboard.type(text),
      search: (text) => page.fill("#search", text),
      sort: (label) => page.selectOption("#sort", { label }),
      wheel: (pixels) => Promise.all([page.evaluate(scrolled), page.mouse.wheel(0, pixels)]),
      size: ([width, height]) => page.setViewportSize({ width, height }),
      screenshot: (path) => page.screenshot({ path }),
    };
    for (const [action, argument] of [["open"], ...steps]) {
      await actions[action](argument);
      await page.evaluate(settled);
      report.states.push(await page.evaluate(shown));
    }
    console.log(JSON.stringify(report));
  } finally {
    await browser.close();
  }
})();
