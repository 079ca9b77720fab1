// Opens a page, and prints what its `measure()` returns: node in_browser.mjs CHROMIUM URL.
import { chromium } from "playwright-core";

const [executablePath, url] = process.argv.slice(2);
const args = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--no-proxy-server"];
const browser = await chromium.launch({ executablePath, args });
try {
  const page = await browser.newPage();
  page.on("console", (message) => message.type() === "error" && console.error(message.text()));
  await page.goto(url);
  console.log(JSON.stringify(await page.evaluate("measure()")));
} finally {
  await browser.close();
}
