// Opens a gallery from disk and does the steps on stdin: node browse.cjs CHROMIUM URL.
// Prints what the page showed after each step, with its errors and requests.
const { chromium } = require("playwright-core");

function shown() {
  const all = (selector) => [...document.querySelectorAll(selector)];
  const text = (selector) => document.querySelector(selector).textContent;
  const loaded = (selector) => all(selector).filter((image) => image.naturalWidth).map((image) => image.getAttribute("src"));
  const terms = all("dt").map((term) => [term.textContent, term.nextSibling.textContent]);
  return {
    title: text("h1"),
    count: text("#count"),
    cards: all(".card b").map((name) => name.textContent),
    pictures: loaded(".card img"),
    focus: document.activeElement.title || document.activeElement.id,
    search: document.getElementById("search").value,
    detail: document.querySelector("dialog").open
      ? { name: text("#name"), command: text("#command"), rows: Object.fromEntries(terms), pictures: loaded("#large img") }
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
    page.setDefaultTimeout(15000);
    page.on("console", (message) => report.errors.push(message.text()));
    page.on("pageerror", (error) => report.errors.push(error.message));
    page.on("request", (request) => report.requests.push(request.url()));
    const actions = {
      open: () => page.goto(url),
      click: (selector) => page.click(selector),
      hover: (selector) => page.hover(selector),
      press: (key) => page.keyboard.press(key),
      type: (text) => page.keyboard.type(text),
      search: (text) => page.fill("#search", text),
      sort: (label) => page.selectOption("#sort", { label }),
      wheel: (pixels) => Promise.all([page.evaluate(scrolled), page.mouse.wheel(0, pixels)]),
      width: (width) => page.setViewportSize({ width, height: 900 }),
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
