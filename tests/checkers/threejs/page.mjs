// Runs in the browser: draws each output with three.js, and posts how far it is from our decode.
import * as THREE from 'three';
import { DDSLoader } from 'three/addons/loaders/DDSLoader.js';
import { EXRLoader } from 'three/addons/loaders/EXRLoader.js';
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import { KTXLoader } from 'three/addons/loaders/KTXLoader.js';

/** @typedef {import('./outputs.mjs').Output} Output */
/** @typedef {import('./outputs.mjs').Decode} Decode */

/** @type {string[]} */
let complaints = [];
console.error = console.warn = (...words) => complaints.push(words.join(' '));

const renderer = new THREE.WebGLRenderer();
const ktx2 = new KTX2Loader().setTranscoderPath('node_modules/three/examples/jsm/libs/basis/').detectSupport(renderer);
const loaders = { dds: new DDSLoader(), ktx: new KTXLoader(), ktx2 };
const uniforms = { map: { value: null }, size: { value: new THREE.Vector2() }, level: { value: 0 }, face: { value: 0 } };

/** @type {(sampler: string, place: string) => THREE.Mesh} */
function quadOf(sampler, place) {
    const material = new THREE.RawShaderMaterial({
        glslVersion: THREE.GLSL3,
        uniforms,
        vertexShader: 'in vec3 position; void main() { gl_Position = vec4(position, 1); }',
        fragmentShader: `precision highp float;
            uniform highp ${sampler} map; uniform vec2 size; uniform float level; uniform int face; out vec4 texel;
            void main() {
                vec2 at = gl_FragCoord.xy / size, c = at * 2. - 1.;
                vec3 toward[6] = vec3[](vec3(1, -c.y, -c.x), vec3(-1, -c.y, c.x), vec3(c.x, 1, c.y),
                                        vec3(c.x, -1, -c.y), vec3(c.x, -c.y, 1), vec3(-c.x, -c.y, -1));
                texel = textureLod(map, ${place}, level);
            }`,
    });
    return new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material);
}

const flat = quadOf('sampler2D', 'at'), cube = quadOf('samplerCube', 'toward[face]');
const layered = quadOf('sampler2DArray', 'vec3(at, face)');

/** @type {(output: Output) => Promise<THREE.Texture>} */
async function load(output) {
    const texture = await loaders[output.file.split('.').pop()].loadAsync(output.file);
    if (output.faces > 1 && !texture.isCubeTexture) {
        // The DDS loader leaves it to its caller to take six pictures for a cubemap.
        return Object.assign(new THREE.CompressedCubeTexture(texture.image, texture.format), { needsUpdate: true });
    }
    return texture;
}

/** @type {(output: Output, texture: THREE.Texture, decode: Decode, width: number, height: number) => Float32Array} */
function draw(output, texture, decode, width, height) {
    const target = new THREE.WebGLRenderTarget(width, height, { type: THREE.FloatType });
    uniforms.map.value = texture;
    uniforms.size.value.set(width, height);
    uniforms.level.value = decode.level;
    uniforms.face.value = decode.face;
    renderer.setRenderTarget(target);
    renderer.render(texture.isCompressedArrayTexture ? layered : output.faces > 1 ? cube : flat, new THREE.Camera());
    const texels = new Float32Array(width * height * 4);
    renderer.readRenderTargetPixels(target, 0, 0, width, height, texels);
    target.dispose();
    const error = renderer.getContext().getError();
    if (error) complaints.push(`WebGL error 0x${error.toString(16)}`);
    return texels;
}

/** A drawn texel as our decode gives it.
 * @type {(output: Output, texel: number[]) => number[]} */
function asDecoded(output, [r, g, b, a]) {
    if (output.format === 'ycocg') {
        const [co, cg] = [r, g].map((part) => (part - 128 / 255) / ((b * 255) / 8 + 1));
        return [a + co - cg, a + cg, a - co - cg].map((part) => THREE.MathUtils.clamp(part, 0, 1));
    }
    const colour = new THREE.Color(r, g, b);
    if (output.premultiplied && a > 0) colour.setRGB(...[r, g, b].map((part) => (output.srgb ? Math.min(part / a, 1) : part / a)));
    if (output.srgb) colour.convertLinearToSRGB();
    return [...colour.toArray(), a];
}

/** The largest difference, in 255ths of 1 or of a larger value.
 * @type {(output: Output) => Promise<number>} */
async function compare(output) {
    const texture = await load(output);
    const levels = output.decodes.some((decode) => decode.level > 0);
    texture.minFilter = levels ? THREE.NearestMipmapNearestFilter : THREE.NearestFilter;
    texture.magFilter = THREE.NearestFilter;
    let worst = 0;
    for (const decode of output.decodes) {
        const { data, width, height } = (await new EXRLoader().setDataType(THREE.FloatType).loadAsync(decode.file)).image;
        const drawn = draw(output, texture, decode, width, height), stride = data.length / (width * height);
        for (let i = 0; i < width * height; i++) {
            const texel = asDecoded(output, [...drawn.subarray(4 * i, 4 * i + 4)]);
            // The EXR loader gives the lowest row first.
            const ours = ((height - 1 - Math.floor(i / width)) * width + (i % width)) * stride;
            // Premultiplied colour counts by how much of it shows.
            const weight = output.premultiplied && decode.channels[0] !== 3 ? texel[3] : 1;
            decode.channels.forEach((channel, c) => {
                const difference = Math.abs(texel[channel] - data[ours + c]) / Math.max(Math.abs(data[ours + c]), 1);
                worst = Math.max(worst, 255 * weight * difference);
            });
        }
    }
    texture.dispose();
    return worst;
}

const results = [];
for (const output of await (await fetch('outputs.json')).json()) {
    complaints = [];
    const worst = await compare(output).catch((error) => void complaints.push(String(error)));
    results.push({ name: `${output.file} (${output.format})`, format: output.format, worst, complaints });
}
await fetch('results', { method: 'POST', body: JSON.stringify(results) });
