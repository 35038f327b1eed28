import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium } from 'playwright-core';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { render } from '../../src/report/render.ts';
import { times } from '../producers.js';
import { falseStart, inFolder, looped, manyCycles, reportOn, series, worked } from './support.js';

const BROWSER = [process.env.CHROMIUM, '/usr/bin/chromium', '/usr/bin/chromium-browser', '/usr/bin/google-chrome'].find(
  (path) => path && existsSync(path),
);
const MARKUP = `"'></title></style></script></svg></dd><img src=missing.png onerror="window.ran=1"><script>window.ran=1</script>&amp;`;
const pageOf = async (files) => render(await reportOn(files), 'html');

/** Puts the markup in every text of a report that an input can decide. */
function planted(value, key) {
  if (Array.isArray(value)) return value.map((each) => planted(each, key));
  if (value && typeof value === 'object')
    return Object.fromEntries(Object.entries(value).map(([name, each]) => [name, planted(each, name)]));
  const fromInput =
    /^(?:id|cycles?|firstDivergent|sources?|task|instance|repository|text|summary|message|firstCheck|cause|notes)$/;
  return typeof value === 'string' && fromInput.test(key) ? value + MARKUP : value;
}

describe('the HTML report', () => {
  it('is redacted', async () => {
    const token = ['ghp', 'a1B2c3D4e5'.repeat(4).slice(0, 36)].join('_');
    const page = await pageOf([...worked(1), ...looped(2, 'TIDE-8', `Error: ${token} was refused`)]);
    expect(page).toContain('[github-token:1] was refused');
    expect(page).not.toContain(token);
  });

  it('links only to places that it has', async () => {
    const page = await pageOf([...series(), ...times(4, (n) => falseStart(n + 10, 'TIDE-9'))]);
    const ids = [...page.matchAll(/ id="([^"]*)"/g)].map(([, id]) => `#${id}`);
    const targets = new Set([...page.matchAll(/ (?:href|src)="([^"]*)"/g)].map(([, target]) => target));
    expect(new Set(ids).size).toBe(ids.length);
    expect([...targets].filter((target) => !ids.includes(target))).toEqual(['data:,']);
    expect([...targets]).toEqual(expect.arrayContaining(['#c1', '#c10', '#f1', '#f2']));
  });

  it('says what could not be read, also where that is everything', async () => {
    const page = await pageOf({ 'broken.jsonl': '{"type":"user","message":' });
    expect(page).toMatch(/No cycle to report on.*could not be read.*broken\.jsonl/s);
  });
});

describe.skipIf(!BROWSER)(
  'the HTML report in Chromium (skipped where there is none; CHROMIUM names one)',
  { timeout: 120_000 },
  () => {
    let browser;
    beforeAll(async () => {
      browser = await chromium.launch({ executablePath: BROWSER });
    }, 120_000);
    afterAll(() => browser?.close());

    /** Opens the page from a file. `troubles` gathers its requests, errors and messages. */
    const visit = (html, use, options = {}) =>
      inFolder({ 'report.html': html }, async (folder) => {
        const page = await browser.newPage(options);
        const url = pathToFileURL(join(folder, 'report.html')).href;
        const troubles = [];
        page.on('request', (request) => request.url() === url || troubles.push(request.url()));
        page.on('console', (message) => troubles.push(message.text()));
        page.on('pageerror', (error) => troubles.push(error.message));
        await page.goto(url);
        await use(page, troubles).finally(() => page.close());
      });

    it('shows the verdict, a lane for each outcome and the cost, with no request or error', async () => {
      await visit(await pageOf(series()), async (page, troubles) => {
        expect(await page.textContent('h1')).toContain('Faults in 4 of 6 cycles, $0.80 wasted');
        expect(await page.locator('.lane').allTextContents()).toEqual(['✖error 4', '✔worked 2']);
        expect(await page.locator('.strip rect').count()).toBe(6);
        const heights = await page.$$eval('rect.spent', (bars) => bars.map((bar) => bar.getBBox().height));
        expect(heights.map((height) => Math.round((height / heights[0]) * 100))).toEqual([100, 100, 50, 50, 50, 50]);
        expect(await page.locator('rect.wasted').count()).toBe(4);
        expect(troubles).toEqual([]);
      });
    });

    it('filters the cycles, and opens the one that is clicked even if it was filtered out', async () => {
      await visit(await pageOf(series()), async (page) => {
        await page.fill('input', 'no_work_found');
        expect(await page.textContent('output')).toBe('4 of 6');
        await page.selectOption('select', 'worked');
        expect(await page.locator('.cycle:visible').count()).toBe(0);
        await page.locator('.strip rect.error').first().click();
        expect(await page.locator('#c3 .evidence').isVisible()).toBe(true);
        expect(await page.innerText('#c3 .course')).toContain('gh pr checks 5');
      });
    });

    it.each([
      ['one cycle', looped(1)],
      ['a batch', series()],
    ])('keeps the texts of %s as text, even without its policy', async (_, files) => {
      const report = await reportOn(files);
      const gaps = {
        problems: [{ source: 'a', line: 1, message: 'b' }],
        notes: ['c'],
        unknownRecords: { [MARKUP]: 1 },
      };
      const html = await render(planted({ ...report, ...gaps }), 'html');
      await visit(
        html,
        async (page, troubles) => {
          expect(await page.evaluate(() => window.ran)).toBeUndefined();
          expect(await page.locator('img, script').count()).toBe(1);
          expect(await page.textContent('.evidence dd')).toContain(MARKUP);
          expect(troubles).toEqual([]);
        },
        { bypassCSP: true },
      );
    });

    it('has a policy that stops markup which is not its own', async () => {
      const html = (await pageOf(series())).replace('<main>', `<main>${MARKUP}`);
      await visit(html, async (page, troubles) => {
        expect(await page.evaluate(() => window.ran)).toBeUndefined();
        expect(troubles.join('\n')).toMatch(/Content Security Policy.*script-src/);
      });
    });

    it('fits a phone, follows the dark scheme and needs no script', async () => {
      const options = { viewport: { width: 360, height: 700 }, colorScheme: 'dark', javaScriptEnabled: false };
      await visit(
        await pageOf([...series(), ...looped(9, 'TIDE-8', `Error: ${'tide'.repeat(50)}`)]),
        async (page) => {
          await page.click('#c7 summary');
          expect(await page.locator('#c7 .evidence').isVisible()).toBe(true);
          expect(await page.locator('#filter').isVisible()).toBe(false);
          expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
          expect(await page.evaluate(() => getComputedStyle(document.body).backgroundColor)).toBe('rgb(18, 19, 21)');
        },
        options,
      );
    });

    it('holds 5,000 cycles, in 100 columns', async () => {
      await visit(await pageOf(manyCycles(5000)), async (page, troubles) => {
        expect(await page.locator('.cycle').count()).toBe(5000);
        expect(await page.locator('rect.spent').count()).toBe(100);
        await page.fill('input', 'TIDE-516');
        expect(await page.locator('#c5000').isVisible()).toBe(true);
        expect(await page.locator('#c1').isVisible()).toBe(false);
        expect(troubles).toEqual([]);
      });
    });
  },
);
