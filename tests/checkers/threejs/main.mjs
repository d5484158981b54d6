// usage: main.mjs MIPSMITH-CLI FOLDER, where FOLDER has node_modules/three. See run.sh.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { makeOutputs } from './outputs.mjs';
import { checkTranscoder } from './transcoder.mjs';

/** @typedef {{name: string, format?: string, worst?: number, complaints: string[]}} Result */

// Decoders may round BC1 to BC5 in their own ways.
const TOLERANCE = 3;
// Basis Universal is transcoded first, on a desktop to BC7. transcoder.mjs makes the exact comparison.
const TRANSCODED = { uastc: 6, etc1s: 24, 'etc1s-alpha': 24 };
const PATIENCE_MS = 300_000;
const PAGE = `<!DOCTYPE html>
<script type="importmap">{"imports": {"three": "/node_modules/three/build/three.module.js",
    "three/addons/": "/node_modules/three/examples/jsm/"}}</script>
<script>onerror = (message) => fetch('results', {method: 'POST',
    body: JSON.stringify([{name: 'the page', complaints: [message]}])})</script>
<script type="module" src="page.mjs"></script>`;

/** Serves the current folder to a browser of its own, until the page has posted.
 * @type {() => Promise<Result[]>} */
async function drawInBrowser() {
    const server = createServer(async (request, response) => {
        const path = `.${new URL(request.url, 'http://localhost').pathname}`;
        if (request.method === 'POST') server.emit('results', await json(request));
        const body = await readFile(path).catch(() => null);
        response.writeHead(body ? 200 : 404, { 'Content-Type': path.endsWith('js') ? 'text/javascript' : 'text/html' });
        response.end(body);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const browser = spawn('chromium', [
        ...['--headless', '--use-angle=swiftshader', '--enable-unsafe-swiftshader', '--user-data-dir=profile'],
        ...['--no-first-run', '--disable-quic', '--disable-background-networking', '--disable-component-update'],
        ...['--disable-sync', '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1'],
        ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
        `http://127.0.0.1:${server.address().port}/index.html`,
    ], { stdio: ['ignore', 'pipe', 'ignore'] });
    const closed = once(browser, 'close');
    try {
        const [results] = await Promise.race([
            once(server, 'results', { signal: AbortSignal.timeout(PATIENCE_MS) }),
            closed.then(([status]) => Promise.reject(new Error(`chromium ended with status ${status}`))),
        ]);
        return results;
    } finally {
        browser.kill();
        await closed;
        server.close();
    }
}

const [cli, folder] = process.argv.slice(2);
process.chdir(folder);
const outputs = makeOutputs(cli);
writeFileSync('outputs.json', JSON.stringify(outputs));
writeFileSync('index.html', PAGE);
copyFileSync(new URL('page.mjs', import.meta.url), 'page.mjs');

await checkTranscoder(cli, outputs.filter((output) => output.format in TRANSCODED));
const results = await drawInBrowser();
/** @type {(result: Result) => boolean} */
const matches = ({ format, worst, complaints }) =>
    typeof worst === 'number' && worst <= (TRANSCODED[format] ?? TOLERANCE) && complaints.length === 0;
for (const { name, worst, complaints } of results.filter((result) => !matches(result)))
    console.log(`${name}: off by ${worst?.toFixed(1)} of 255 ${[...new Set(complaints)].join('; ')}`);
const good = results.filter(matches);
const formats = new Set(outputs.map((output) => output.format)).size;
const direct = good.filter((result) => !(result.format in TRANSCODED));
const worst = Math.max(...direct.map((result) => result.worst)).toFixed(1);
console.log(`three.js drew ${good.length} of ${outputs.length} files, in ${formats} formats`);
console.log(`those that it does not transcode are within ${worst} of 255`);
process.exitCode = good.length > 0 && good.length === outputs.length ? 0 : 1;
