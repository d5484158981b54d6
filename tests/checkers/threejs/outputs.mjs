// Makes a small library, converts it for three.js in every way, and decodes each output.
import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';

/**
 * @typedef {{level: number, face: number, channels: number[], file: string}} Decode
 * @typedef {{file: string, format: string, srgb: boolean, premultiplied: boolean, faces: number,
 *            decodes: Decode[]}} Output  `srgb` and `premultiplied` are what the file should be marked as.
 * @typedef {(u: number, v: number) => number[]} Painter  Samples for a place from 0 to 1.
 */

/** @type {(name: string, width: number, height: number, most: 255 | 65535, paint: Painter) => void} */
export function writePam(name, width, height, most, paint) {
    const samples = samplesOf(width, height, paint).map((sample) => Math.round(sample * most));
    const depth = samples.length / (width * height);
    const type = { 1: 'GRAYSCALE', 3: 'RGB', 4: 'RGB_ALPHA' }[depth];
    const header = `P7\nWIDTH ${width}\nHEIGHT ${height}\nDEPTH ${depth}\nMAXVAL ${most}\nTUPLTYPE ${type}\nENDHDR\n`;
    const data = most > 255 ? Buffer.from(new Uint16Array(samples).buffer).swap16() : Buffer.from(samples);
    writeFileSync(name, Buffer.concat([Buffer.from(header), data]));
}

/** @type {(name: string, side: number, paint: Painter) => void} */
function writePfm(name, side, paint) {
    const data = Buffer.from(new Float32Array(samplesOf(side, side, paint)).buffer);
    writeFileSync(name, Buffer.concat([Buffer.from(`PF\n${side} ${side}\n-1.0\n`), data]));
}

/** @type {(width: number, height: number, paint: Painter) => number[]} */
function samplesOf(width, height, paint) {
    return Array.from({ length: width * height }, (_, i) =>
        paint((i % width) / width, Math.floor(i / width) / height),
    ).flat();
}

/** @type {(cli: string, words: string[], mayFail?: boolean) => any} */
export function run(cli, words, mayFail = false) {
    const outcome = spawnSync(cli, [...words, '--json'], { encoding: 'utf8' });
    if (outcome.status !== 0 && !(mayFail && outcome.status === 1))
        throw new Error(`${words.join(' ')}: ${outcome.error ?? outcome.stderr}`);
    return JSON.parse(outcome.stdout);
}

/** No picture is symmetrical, so that a flip or an exchange of channels or faces shows.
 * @type {(cli: string) => void} */
function makeLibrary(cli) {
    /** @type {Painter} */
    const colour = (u, v) => [u, v * v, u > 0.6 && v < 0.3 ? 0.9 : 0.2];
    /** @type {Painter} */
    const normal = (u, v) => {
        const [x, y] = [u - 0.4, v * v - 0.5];
        return [x, y, Math.sqrt(1 - x * x - y * y)].map((part) => part / 2 + 0.5);
    };
    for (const folder of ['art/each', 'flat', 'layered', 'faces']) mkdirSync(folder, { recursive: true });
    writePam('art/each/glass_albedo.pam', 24, 20, 255, (u, v) => [...colour(u, v), 0.3 + 0.7 * v]);
    writePam('art/each/odd_orm.pam', 21, 13, 255, colour);
    writePam('art/each/wall_orm.pam', 24, 20, 255, colour);
    writePam('art/rock_albedo.pam', 32, 16, 255, colour);
    writePam('art/odd_albedo.pam', 21, 13, 255, colour);
    writePam('art/leaf_cutout.pam', 16, 16, 255, (u, v) => [...colour(u, v), u > v ? 1 : 0]);
    writePam('art/wall_normal.pam', 16, 16, 255, normal);
    writePam('art/odd_normal.pam', 18, 7, 255, normal);
    writePam('art/wall_roughness.pam', 16, 16, 255, (u, v) => [u * v]);
    writePam('art/odd_roughness.pam', 13, 7, 255, (u, v) => [u * v]);
    writePam('art/terrain_height.pam', 16, 16, 65535, (u, v) => [0.3 + 0.4 * u * v]);
    writePam('flat/odd_albedo.pam', 21, 13, 255, (u, v) => [0.5 + 0.3 * u, 0.3 + 0.3 * u, 0.3 * u + 0.05 * v]);
    writePam('flat/glass_albedo.pam', 24, 20, 255, (u, v) => [...colour(u, v), 0.3 + 0.7 * v]);
    writePam('flat/wall_normal.pam', 16, 16, 255, normal);
    writePfm('art/sky.pfm', 16, (u, v) => colour(u, v).map((part) => 0.1 + 20 * part));
    writePfm('art/odd_sky.pfm', 13, (u, v) => colour(u, v).map((part) => 0.1 + 20 * part));
    writePfm('art/ear_vector_displacement.pfm', 16, (u, v) => colour(u, v).map((part) => 4 * part - 2));
    for (const [name, type] of [['each/cube_albedo', 'pam'], ['cube_sky', 'pfm']]) {
        const faces = [0, 1, 2, 3, 4, 5].map((face) => `faces/${face}.${type}`);
        faces.forEach((file, face) =>
            type === 'pam'
                ? writePam(file, 12, 12, 255, (u, v) => [u, v * v, face / 5])
                : writePfm(file, 12, (u, v) => [1 + 4 * u, 1 + v * v, 1 + face]),
        );
        const format = type === 'pam' ? 'rgba8' : 'rgba16f';
        run(cli, ['convert', '--cubemap', ...faces, '-o', `art/${name}.ktx2`, '-f', format, '--device=cpu']);
    }
    const layers = ['faces/0.pam', 'faces/5.pam'];
    run(cli, ['convert', '--array', ...layers, '-o', 'layered/tiles_albedo.ktx2', '-f', 'rgba8', '--device=cpu']);
}

/** The top level of each face or layer, and the third level of the last. Alpha comes alone, or EXR would multiply by it.
 * @type {(cli: string, row: any, channels: string) => Decode[]} */
function decode(cli, row, channels) {
    const parts = Array.from({ length: row.faces * row.layers }, (_, face) => ({ level: 0, face }));
    if (row.levels > 2) parts.push({ level: 2, face: parts.length - 1 });
    const swizzles = { rgb1: [0, 1, 2].slice(0, channels.length), ...(channels.includes('a') && { aaa1: [3] }) };
    return parts.flatMap(({ level, face }) =>
        Object.entries(swizzles).map(([swizzle, channels]) => {
            const file = `${row.output}.${level}.${face}.${swizzle}.exr`;
            run(cli, [
                ...['convert', row.output, '-o', file, '--role=data', `--swizzle=${swizzle}`, '--device=cpu'],
                ...[`--level=${level}`, row.faces > 1 ? `--face=${face}` : `--layer=${face}`],
            ]);
            return { level, face, channels, file };
        }),
    );
}

/** Works in the current folder.
 * @type {(cli: string) => Output[]} */
export function makeOutputs(cli) {
    makeLibrary(cli);
    /** @type {any[]} */
    const formats = run(cli, ['formats']).formats;
    const ways = [
        ...['', '--premultiply', '--zstd --no-mips', '--min-psnr=20'].map((words) => `art ${words}`),
        ...['ktx2', 'dds', 'ktx', 'dds --dx10 --premultiply'].map((words) => `art --container ${words}`),
        ...formats.map((format) => `art/each -f ${format.name}`),
        ...['', '-f etc1s', '-f uastc --rdo=30'].map((words) => `flat -t gltf ${words}`),
        ...['uastc', 'etc1s'].map((format) => `layered -f ${format}`),
    ];
    return ways.flatMap((way, index) => {
        const words = [...way.trim().split(' '), '-o', `out/${index}/`, ...(way.includes('-t ') ? [] : ['-t', 'threejs']), '-q', 'fast'];
        // What the user names may be refused. What is left to the target never is.
        /** @type {any[]} */
        const rows = run(cli, ['convert', ...words, '--device=cpu'], / (-f|--container) /.test(way)).files;
        return rows
            .filter((row) => row.state === 'written')
            .map((row) => {
                const { channels, hdr } = formats.find((format) => format.name === row.format);
                const marked = row.output.endsWith('.ktx2'), colour = ['color', 'cutout'].includes(row.role);
                return {
                    file: row.output,
                    format: row.format,
                    srgb: marked && colour && !hdr && channels.length > 2 && row.format !== 'ycocg',
                    premultiplied: marked && way.includes('--premultiply'),
                    faces: row.faces,
                    decodes: decode(cli, row, channels),
                };
            });
    });
}
