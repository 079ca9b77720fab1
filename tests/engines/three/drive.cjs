// Keeps one browser open: node drive.cjs CHROMIUM. Each line on stdin is a request, and gets a line
// on stdout with the result and whatever the page complained of.
const { chromium } = require("playwright-core");

// Reading pixels back is the test's own doing.
const HARMLESS = /GPU stall due to ReadPixels/;

const NO_WEBGL = () => (HTMLCanvasElement.prototype.getContext = () => null);

// Software GL is slow, so a page draws only when it is about to be looked at.
function drawOnDemand() {
  const nextFrame = requestAnimationFrame.bind(window);
  window.settle = () => new Promise(nextFrame);
  const waiting = new Map();
  let count = 0;
  window.requestAnimationFrame = (callback) => (waiting.set(++count, callback), count);
  window.cancelAnimationFrame = (id) => waiting.delete(id);
  window.drawFrame = () => {
    const due = [...waiting.values()];
    waiting.clear();
    for (const callback of due) callback(performance.now());
  };
}

async function visit(page, { url, steps, webgl, missing }) {
  await page.addInitScript(drawOnDemand);
  if (!webgl) await page.addInitScript(NO_WEBGL);
  if (missing) await page.route(missing, (route) => route.fulfill({ status: 404 }));
  await page.goto(url);
  await page.locator("canvas, p:not(:has-text('Loading'))").waitFor();
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...points) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints: points.map(([x, y]) => ({ x, y })) });
  const actions = {
    move: (pixel) => page.mouse.move(...pixel),
    async drag(from, to, button = "left") {
      await page.mouse.move(...from);
      await page.mouse.down({ button });
      await page.mouse.move(...to, { steps: 3 });
      await page.mouse.up({ button });
    },
    wheel: (pixels) => page.mouse.wheel(0, pixels),
    async touch(first, ...others) {
      await touch("touchStart", first);
      for (const pixel of others) await touch("touchMove", pixel);
      await touch("touchEnd");
    },
    hold: (key) => page.keyboard.down(key),
    release: (key) => page.keyboard.up(key),
    // Two fingers land, move and stay.
    async thumbs(from, to) {
      await touch("touchStart", ...from);
      await touch("touchMove", ...to);
    },
    size: ([width, height]) => page.setViewportSize({ width, height }),
    read: (expression) => page.evaluate(expression),
    async look() {
      await page.evaluate("drawFrame()");
      return (await page.screenshot()).toString("base64");
    },
  };
  const seen = [];
  for (const [action, ...details] of steps) {
    const result = await actions[action](...details);
    if (["read", "look"].includes(action)) seen.push(result);
    else await page.evaluate("settle()");
  }
  return seen;
}

async function run(page, { url, script, data }) {
  if (page.url() !== url) await page.goto(url);
  return page.evaluate(
    ([script, data]) => import("/harness.js").then(({ run }) => run(script, data)),
    [script, data],
  );
}

(async () => {
  const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--no-proxy-server"];
  const browser = await chromium.launch({ executablePath: process.argv[2], args });
  const [errors, requests] = [[], []];
  async function newPage({ size: [width, height] = [640, 360], touch = false } = {}) {
    const page = await browser.newPage({ viewport: { width, height }, hasTouch: touch, isMobile: touch });
    page.setDefaultTimeout(90000);
    page.on("console", (message) => HARMLESS.test(message.text()) || errors.push(message.text()));
    page.on("pageerror", (error) => errors.push(error.message));
    page.on("request", (request) => requests.push(request.url()));
    return page;
  }
  const harness = await newPage();
  for await (const line of require("readline").createInterface({ input: process.stdin })) {
    const request = JSON.parse(line);
    const page = request.script ? harness : await newPage(request);
    const result = await (request.script ? run : visit)(page, request).catch(
      (error) => void errors.push(error.message),
    );
    if (page !== harness) await page.close();
    console.log(
      JSON.stringify({
        result: result ?? null,
        errors: errors.splice(0),
        requests: requests.splice(0),
      }),
    );
  }
  await browser.close();
})();
