// Drives the built app in the system's Chromium, as a user would.
import { existsSync, readFileSync } from 'node:fs';
import { afterAll, beforeAll, describe, expect, onTestFinished } from 'vitest';
import { serveApp } from '../../src/node/app-server.ts';

const CHROMIUM = process.env.VIRGA_CHROMIUM ?? '/usr/bin/chromium';
const PATIENCE = 90_000;

let browser;
/** Each test has a tab in it, since a new window costs Chromium seconds. */
let context;
let server;

/** Its tests are skipped without Chromium, unless `VIRGA_REQUIRE_CHROMIUM` is set. */
export function describeInChromium(body) {
  const isSkipped = !existsSync(CHROMIUM) && !process.env.VIRGA_REQUIRE_CHROMIUM;
  describe.skipIf(isSkipped)('in Chromium', () => {
    beforeAll(async () => {
      const { chromium } = await import('playwright-core');
      server = await serveApp(0);
      browser = await chromium.launch({
        executablePath: CHROMIUM,
        // Should the page try another host, the test fails and nothing leaves the machine.
        args: [
          '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
          '--no-proxy-server',
          '--disable-gpu',
        ],
      });
      context = await browser.newContext({ reducedMotion: 'reduce' });
      context.setDefaultTimeout(PATIENCE);
      // It keeps the window open.
      await context.newPage();
    });
    afterAll(async () => {
      await browser?.close();
      server?.close();
    });
    body();
  });
}

export function addressOf(listening) {
  return `http://127.0.0.1:${listening.address().port}/`;
}

/** The test fails if the page or a worker logs an error or asks for anything outside the app's folder. */
export async function openApp({ url = addressOf(server), viewport, colorScheme } = {}) {
  const page = await context.newPage();
  const [errors, requests] = [[], []];
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  page.on('pageerror', (error) => errors.push(String(error)));
  page.on('request', (request) => requests.push(request.url()));
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
    const own = [new URL('.', url).href, 'blob:', 'data:'];
    expect(requests.filter((each) => !own.some((start) => each.startsWith(start)))).toEqual([]);
  });
  if (viewport) await page.setViewportSize(viewport);
  if (colorScheme) await page.emulateMedia({ colorScheme });
  await page.goto(url);
  return new App(page, requests);
}

class App {
  constructor(page, requests) {
    this.page = page;
    this.requests = requests;
    this.editor = page.getByRole('textbox', { name: 'Scenario' });
  }

  button(name) {
    return this.page.getByRole('button', { name, exact: true });
  }

  /** Waits until an element has this text. */
  async shows(selector, text) {
    const read = () => this.page.locator(selector).textContent();
    await expect.poll(read, { timeout: PATIENCE, interval: 25 }).toMatch(text);
  }

  async write(scenario) {
    await this.editor.focus();
    await this.page.keyboard.press('ControlOrMeta+A');
    const text = typeof scenario === 'string' ? scenario : JSON.stringify(scenario);
    await this.page.keyboard.insertText(text);
  }

  /** The browser's own drag and drop, of files and folders on the disk. */
  async drop(...files) {
    const session = await this.page.context().newCDPSession(this.page);
    const data = { items: [], files, dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop']) {
      await session.send('Input.dispatchDragEvent', { type, x: 200, y: 200, data });
    }
  }

  async run() {
    await this.button('Run').click();
    await this.finished();
  }

  async finished() {
    await this.page.locator('#results[data-state=idle]').waitFor();
    const verdict = await this.page.textContent('#verdict');
    expect(await this.page.textContent('#status'), verdict).toMatch(/^\d+ runs? finished in/);
  }

  /** The file that a click gives. */
  async saved(target) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), target.click()]);
    return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
  }

  async download(name) {
    return (await this.saved(this.page.locator('#downloads').getByRole('link', { name }))).bytes;
  }

  async scenario() {
    return String((await this.saved(this.button('Save'))).bytes);
  }

  async means() {
    const { points } = JSON.parse(await this.download('JSON'));
    return Object.fromEntries(
      Object.entries(points[0].metrics).map(([name, { mean }]) => [name, mean]),
    );
  }
}
