// Keeps one browser open: node drive.cjs CHROMIUM. Each line on stdin is a request, and gets a line
// on stdout with the result and whatever the page complained of.
const { chromium } = require("playwright-core");

// Reading pixels back is the test's own doing.
const HARMLESS = /GPU stall due to ReadPixels/;

async function visit(page, { url, pointer }) {
  await page.goto(url);
  await page.waitForSelector("canvas");
  for (const [x, y] of pointer) await page.mouse.move(x, y);
  await page.evaluate(
    () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
  );
  return { title: await page.title(), picture: (await page.screenshot()).toString("base64") };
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
  const page = await browser.newPage({ viewport: { width: 640, height: 360 } });
  page.setDefaultTimeout(90000);
  const [errors, requests] = [[], []];
  page.on("console", (message) => HARMLESS.test(message.text()) || errors.push(message.text()));
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("request", (request) => requests.push(request.url()));
  for await (const line of require("readline").createInterface({ input: process.stdin })) {
    const request = JSON.parse(line);
    const result = await (request.script ? run : visit)(page, request).catch(
      (error) => void errors.push(error.message),
    );
    // The example page would go on drawing.
    if (!request.script) await page.goto("about:blank");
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
