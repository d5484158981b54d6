// Opens a batch's report in Chromium, and works it. Needs Node.js 20 and chromium.
//
// usage: report.mjs MIPSMITH-CLI
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const PATIENCE_MS = 120_000;
// A slash makes a folder, and completes an end tag.
const NAMES = ['plain', '<img src=x onerror=alert(1)>', '"><svg onload=alert(2)>', "it's &amp; ${more} <!--",
    '" onclick="alert(3)/<b>bold', '</script><script>alert(4)</script>'].map((name) => `${name}.ppm`);

/** Each is larger and grainier than the last.
 * @type {(folder: string) => void} */
function makeLibrary(folder) {
    NAMES.forEach((name, index) => {
        const side = 32 * (index + 1);
        const texels = Buffer.alloc(side * side * 3).map((_, at) => 40 * (at % 3) + ((at * at) % 251) * (index + 1) / 10);
        mkdirSync(dirname(join(folder, name)), { recursive: true });
        writeFileSync(join(folder, name), Buffer.concat([Buffer.from(`P6 ${side} ${side} 255\n`), texels]));
    });
}

/** Speaks Chromium's DevTools protocol over a pipe.
 * @type {(browser: import('node:child_process').ChildProcess) => {send: Function, events: object[], wait: Function}} */
function connect(browser) {
    const events = [];
    const wait = async (name) => (await once(browser, `devtools ${name}`, { signal: AbortSignal.timeout(PATIENCE_MS) }))[0];
    let rest = '';
    let count = 0;
    browser.stdio[4].setEncoding('utf8').on('data', (text) => {
        const messages = (rest + text).split('\0');
        rest = messages.pop();
        for (const message of messages.map((json) => JSON.parse(json))) {
            events.push(message);
            browser.emit(`devtools ${message.id ?? message.method}`, message);
        }
    });
    const send = async (method, params = {}, sessionId = undefined) => {
        browser.stdio[3].write(`${JSON.stringify({ id: ++count, method, params, sessionId })}\0`);
        const { result, error } = await wait(count);
        assert.equal(error ?? result.exceptionDetails, undefined);
        return result;
    };
    return { send, events, wait };
}

/** Runs in the page.
 * @type {() => object} */
function work() {
    const all = (selector) => [...document.querySelectorAll(selector)];
    const shown = () => all('#table tbody tr').filter((row) => row.offsetHeight > 0).map((row) => row.querySelector('bdi').textContent);
    const sortBy = (heading) => all('th button').find((button) => button.textContent === heading).click() ?? shown();
    const seek = (text) => {
        all('#sought')[0].value = text;
        all('#sought')[0].dispatchEvent(new Event('input', { bubbles: true }));
        return shown();
    };
    const tick = (label) => all('#filters label').find((box) => box.textContent.trim() === label).click() ?? shown();
    return {
        worstFirst: shown(),
        byMemory: sortBy('Memory'),
        reversed: sortBy('Memory'),
        sought: seek('ONERROR'),
        ofFolder: all('a[data-folder]').find((link) => link.dataset.folder.startsWith('"')).click() ?? shown(),
        shrunk: seek('') && tick('Shrunk'),
        cards: all('article h3').map((heading) => heading.textContent),
        enlargements: all('.close img').map((picture) => picture.width / picture.naturalWidth),
        broken: all('img').filter((picture) => picture.naturalWidth === 0).length,
        strangers: all('svg, script, td b, [onerror], [onload], [onclick]').map((element) => element.localName),
        budget: all('progress').map((bar) => [bar.value, bar.max]),
    };
}

/** @type {(page: string, profile: string) => Promise<object>} */
async function workInBrowser(page, profile) {
    const browser = spawn('chromium', [
        ...['--headless', '--remote-debugging-pipe', '--disable-gpu', `--user-data-dir=${profile}`, '--window-size=1280,720'],
        ...['--no-first-run', '--disable-background-networking', '--disable-component-update', '--disable-sync'],
        '--host-resolver-rules=MAP * ~NOTFOUND',
        ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
    ], { stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'] });
    const closed = once(browser, 'close');
    try {
        const { send, events, wait } = connect(browser);
        const { targetId } = await send('Target.createTarget', { url: 'about:blank' });
        const { sessionId } = await send('Target.attachToTarget', { targetId, flatten: true });
        for (const domain of ['Page', 'Network', 'Log', 'Runtime']) await send(`${domain}.enable`, {}, sessionId);
        await Promise.all([wait('Page.loadEventFired'), send('Page.navigate', { url: page }, sessionId)]);
        const { result } = await send('Runtime.evaluate', { expression: `(${work})()`, returnByValue: true }, sessionId);
        const of = (method) => events.filter((event) => event.method === method).map((event) => event.params);
        assert.deepEqual([...of('Log.entryAdded'), ...of('Runtime.exceptionThrown')], []);
        assert.deepEqual(of('Network.requestWillBeSent').map(({ request }) => request.url).filter((url) => !url.startsWith('data:')), [page]);
        await send('Browser.close');
        return result.value;
    } catch (error) {
        browser.kill();
        throw error;
    } finally {
        await closed;
    }
}

const folder = mkdtempSync(join(tmpdir(), 'mipsmith-report-'));
try {
    makeLibrary(join(folder, 'art'));
    const { files, totals } = JSON.parse(execFileSync(resolve(process.argv[2]),
        'convert art -o out --kind surface --budget 0.0625 --report page.html --device cpu --json'.split(' '),
        { cwd: folder, env: { ...process.env, LC_ALL: 'C.UTF-8', XDG_CACHE_HOME: folder } }));
    const seen = await workInBrowser(pathToFileURL(join(folder, 'page.html')).href, join(folder, 'profile'));
    const names = (some) => some.map((file) => file.input.slice('art/'.length));
    const byMemory = (sign) => files.toSorted((a, b) => sign * (a.memory_bytes - b.memory_bytes));
    assert.deepEqual(seen.worstFirst.toSorted(), NAMES.toSorted());
    assert.ok(totals.shrunk > 0 && seen.enlargements.length === 2 * NAMES.length && Math.min(...seen.enlargements) > 2);
    assert.deepEqual({ ...seen, enlargements: null }, {
        worstFirst: names(files),
        byMemory: names(byMemory(1)),
        reversed: names(byMemory(-1)),
        sought: [NAMES[1]],
        ofFolder: [NAMES[4]],
        shrunk: names(byMemory(-1).filter((file) => file.halvings > 0)),
        cards: names(files),
        enlargements: null,
        broken: 0,
        strangers: ['script'],
        budget: [[totals.memory_bytes, 65536]],
    });
    console.log('The report sorts and filters in Chromium, fetches nothing, and keeps names as text.');
} finally {
    rmSync(folder, { recursive: true, force: true, maxRetries: 5 });
}
