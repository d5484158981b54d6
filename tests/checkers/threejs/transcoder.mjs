// Gives our Basis Universal files to Binomial's transcoder, as three.js ships it. Works in the current folder.
import assert from 'node:assert/strict';
import { copyFileSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { resolve } from 'node:path';
import { run, writePam } from './outputs.mjs';

/** @typedef {import('./outputs.mjs').Output} Output */
/** @typedef {(file: string, format: keyof CODES) => Buffer[]} Transcode  Gives each level, with all its slices. */

const FOLDER = 'node_modules/three/examples/jsm/libs/basis';
const CODES = { etc1: 0, etc2a: 1, bc1: 2, bc7: 7, rgba8: 13 };
const AS_STORED = ['--role=data', '--device=cpu'];
/** How many dB a transcode of UASTC may lie below our own quick encoding, in that format, of what the blocks hold. */
const LOSSES = { etc1: 0.8, etc2a: 0.8, bc1: 0.7, bc7: 0.7 };

/** @type {() => Promise<Transcode>} */
async function startTranscoder() {
    // It is CommonJS, in a package of modules.
    copyFileSync(`${FOLDER}/basis_transcoder.js`, 'transcoder.cjs');
    const start = createRequire(import.meta.url)(resolve('transcoder.cjs'));
    const basis = await start({ wasmBinary: readFileSync(`${FOLDER}/basis_transcoder.wasm`) });
    basis.initializeBasis();
    return (file, format) => {
        const texture = new basis.KTX2File(new Uint8Array(readFileSync(file))), faces = texture.getFaces();
        assert(texture.isValid() && texture.startTranscoding(), `the transcoder does not open ${file}`);
        const levels = Array.from({ length: texture.getLevels() }, (_, level) =>
            Buffer.concat(Array.from({ length: faces * (texture.getLayers() || 1) }, (_, slice) => {
                const place = [level, Math.floor(slice / faces), slice % faces, CODES[format]];
                const bytes = new Uint8Array(texture.getImageTranscodedSizeInBytes(...place));
                assert(texture.transcodeImage(bytes, ...place, 0, -1, -1), `the transcoder fails on ${file}`);
                return bytes;
            })),
        );
        texture.close();
        texture.delete();
        return levels;
    };
}

/** Of a KTX2 file that is not supercompressed; it shares the file's bytes.
 * @type {(file: Buffer, level: number) => Buffer} */
function levelOf(file, level) {
    const offset = file.readUInt32LE(80 + 24 * level);
    return file.subarray(offset, offset + file.readUInt32LE(88 + 24 * level));
}

/** @type {(cli: string, transcode: Transcode, file: string) => void} */
function assertSameTexels(cli, transcode, file) {
    run(cli, ['convert', file, '-o', 'decoded.ktx2', '-f', 'rgba8', ...AS_STORED]);
    const ours = readFileSync('decoded.ktx2');
    transcode(file, 'rgba8').forEach((texels, level) =>
        assert(texels.equals(levelOf(ours, level)), `${file}: level ${level} is not as we decode it`),
    );
}

/** @type {(seed: number) => () => number} */
const randomFrom = (seed) => () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;

/** Blocks of random bits, in each of the 19 modes in turn, with every pattern that it has.
 * @type {(cli: string) => string} */
function writeRandomBlocks(cli) {
    // The code and its length; then where the pattern is, and how many there are.
    const modes = [[0x01, 4], [0x35, 6], [0x1d, 5, 20, 30], [0x03, 5, 20, 11], [0x13, 5, 20, 30], [0x0b, 5], [0x1b, 5],
        [0x07, 5, 20, 19], [0x17, 5], [0x0f, 5, 28, 30], [0x02, 3], [0x00, 2], [0x06, 3], [0x1f, 5], [0x0d, 5],
        [0x05, 7], [0x15, 6, 29, 30], [0x25, 6], [0x09, 4]];
    const random = randomFrom(19);
    writePam('random.pam', 512, 256, 255, () => [0, 0, 0, 0]);
    run(cli, ['convert', 'random.pam', '-o', 'random.ktx2', '-f', 'uastc', '--no-mips', ...AS_STORED]);
    const file = readFileSync('random.ktx2'), blocks = levelOf(file, 0);
    blocks.forEach((_, i) => (blocks[i] = 256 * random()));
    for (let i = 0; i < blocks.length / 16; i++) {
        const [code, length, at = 0, patterns = 0] = modes[i % modes.length];
        let head = blocks.readBigUInt64LE(16 * i) >> BigInt(length) << BigInt(length) | BigInt(code);
        if (patterns) head = head & ~(31n << BigInt(at)) | BigInt(Math.floor(i / modes.length) % patterns) << BigInt(at);
        blocks.writeBigUInt64LE(head, 16 * i);
    }
    writeFileSync('random.ktx2', file);
    return 'random.ktx2';
}

/** Waves and grain, with solid patches; alpha is opaque, then graded, then a stencil.
 * @type {(name: string, withAlpha: boolean) => void} */
function writeArtwork(name, withAlpha) {
    const random = randomFrom(7);
    writePam(name, 128, 128, 255, (u, v) => {
        const light = Math.sin(60 * u * v) / 5 + random() / 20, [column, row] = [u, v].map((part) => Math.floor(16 * part));
        const colour = row < 3 ? [column / 15, row / 2, (column % 5) / 4] : [0.25 + u / 2 + light, 0.25 + v / 2 + light, 0.3 + light];
        return withAlpha ? [...colour, row < 6 ? 1 : row < 13 ? 0.5 + Math.sin(50 * u + 9 * v) * v / 2 : Number(light > 0)] : colour;
    });
}

/** Whether the hints, and the choice of modes, serve the transcoder well.
 * @type {(cli: string, transcode: Transcode, words: string[]) => string} */
function checkTranscodes(cli, transcode, words) {
    /** @type {(source: string, format: string, more?: string[]) => void} */
    const encode = (source, format, more = ['-q', 'fast']) =>
        run(cli, ['convert', source, '-o', `${format}.ktx2`, '-f', format, '--no-mips', ...more, ...AS_STORED]);
    return Object.entries(LOSSES).map(([format, most]) => {
        const source = ['etc2a', 'bc7'].includes(format) ? 'sprite.pam' : 'opaque.pam';
        const psnr = () => run(cli, ['compare', source, `${format}.ktx2`, ...AS_STORED]).psnr_db;
        encode(source, 'uastc', words);
        encode('uastc.ktx2', format);
        const encoded = psnr(), file = readFileSync(`${format}.ktx2`);
        transcode('uastc.ktx2', format)[0].copy(levelOf(file, 0));
        writeFileSync(`${format}.ktx2`, file);
        const loss = encoded - psnr();
        assert(loss <= most, `uastc ${words.join(' ')} loses ${loss.toFixed(2)} dB as ${format}`);
        return `${format} ${loss.toFixed(2)}`;
    }).join(', ');
}

/** Throws at the first fault.
 * @type {(cli: string, outputs: Output[]) => Promise<void>} */
export async function checkTranscoder(cli, outputs) {
    const transcode = await startTranscoder();
    const files = [...outputs.map((output) => output.file), writeRandomBlocks(cli)];
    for (const file of files) assertSameTexels(cli, transcode, file);
    console.log(`the transcoder's RGBA equals our decode of ${files.length} files`);
    writeArtwork('opaque.pam', false);
    writeArtwork('sprite.pam', true);
    for (const way of ['-q fast', '-q best', '--rdo=30'])
        console.log(`uastc ${way}, dB lost by transcoding: ${checkTranscodes(cli, transcode, way.split(' '))}`);
}
