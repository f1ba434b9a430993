// Draws art meshes with WebGL 2: each triangle in turn, blended over the last.
import type { ArtMesh, Bounds, Color, Vec2 } from "groundwork";
import { middle, type Pose, pointIn, subtract } from "../../vector.ts";

const VERTEX_SHADER = `#version 300 es
layout(location = 0) in vec2 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 color;
uniform vec4 pose; // the cosine and sine of the turn; then the shift, less the view's centre
uniform vec2 toClip, uvScale;
centroid out vec2 pictureAt;
out vec4 tint;
void main() {
  gl_Position = vec4((mat2(pose.xy, -pose.y, pose.x) * position + pose.zw) * toClip, 0, 1);
  pictureAt = uv * uvScale;
  tint = color;
}`;

// Sampling at the centroid keeps a tile's edge from showing its neighbour in the tileset.
const FRAGMENT_SHADER = `#version 300 es
precision highp float;
centroid in vec2 pictureAt;
in vec4 tint;
uniform sampler2D picture;
uniform bool hasPicture;
uniform vec4 key;
out vec4 result;
void main() {
  vec4 texel = hasPicture ? texture(picture, pictureAt) : vec4(1);
  bool isKey = key.a > 0. && distance(texel, key) < .003;
  result = isKey ? vec4(0) : texel * vec4(tint.rgb * tint.a, tint.a);
}`;

const GL = WebGL2RenderingContext;

type Uniform = "pose" | "toClip" | "uvScale" | "hasPicture" | "key";

export interface Picture {
  texture: WebGLTexture;
  width: number;
  height: number;
}

export interface Paint {
  picture: Picture;
  /** Takes a mesh's UVs to the texture's. */
  uvScale: Vec2;
  isCrisp: boolean;
  repeats: boolean;
  key?: Color;
}

/** A mesh, with its picture if it has one. */
export type Shape = Pick<ArtMesh, "order" | "owner" | "parallax" | "vertices" | "triangles"> & {
  paint?: Paint;
};

/** Shapes that are on the graphics card. */
export interface Batch {
  array: WebGLVertexArrayObject;
  buffers: WebGLBuffer[];
  calls: { shape: Shape; first: number; count: number }[];
}

function compile(gl: WebGL2RenderingContext): WebGLProgram {
  const program = gl.createProgram();
  const sources = new Map<GLenum, string>([
    [GL.VERTEX_SHADER, VERTEX_SHADER],
    [GL.FRAGMENT_SHADER, FRAGMENT_SHADER],
  ]);
  for (const [type, source] of sources) {
    const shader = gl.createShader(type);
    if (!shader) break;
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, GL.LINK_STATUS)) {
    throw new Error(`WebGL cannot start: ${gl.getProgramInfoLog(program) ?? ""}`);
  }
  return program;
}

function canShareCall(a: Shape, b: Shape): boolean {
  const isLevel = a.parallax.x === b.parallax.x && a.parallax.y === b.parallax.y;
  return isLevel && a.owner === b.owner && !a.paint && !b.paint;
}

export class Painter {
  readonly #gl: WebGL2RenderingContext;
  readonly #uniforms: Record<Uniform, WebGLUniformLocation | null>;
  #center: Vec2 = { x: 0, y: 0 };
  /** With the view's centre here, art that has parallax lies at its own points. */
  parallaxOrigin: Vec2 = { x: 0, y: 0 };

  constructor(readonly canvas: HTMLCanvasElement) {
    const gl = canvas.getContext("webgl2", { depth: false });
    if (!gl) throw new Error("this browser has no WebGL 2; turn on its hardware acceleration");
    const program = compile(gl);
    const find = (name: Uniform) => gl.getUniformLocation(program, name);
    this.#uniforms = {
      pose: find("pose"),
      toClip: find("toClip"),
      uvScale: find("uvScale"),
      hasPicture: find("hasPicture"),
      key: find("key"),
    };
    this.#gl = gl;
    gl.useProgram(program);
    gl.enable(GL.BLEND);
    gl.blendFunc(GL.ONE, GL.ONE_MINUS_SRC_ALPHA);
    gl.pixelStorei(GL.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  }

  addPicture(image: ImageBitmap | OffscreenCanvas): Picture {
    const gl = this.#gl;
    const texture = gl.createTexture();
    gl.bindTexture(GL.TEXTURE_2D, texture);
    gl.texImage2D(GL.TEXTURE_2D, 0, GL.RGBA, GL.RGBA, GL.UNSIGNED_BYTE, image);
    gl.generateMipmap(GL.TEXTURE_2D);
    return { texture, width: image.width, height: image.height };
  }

  removePicture({ texture }: Picture): void {
    this.#gl.deleteTexture(texture);
  }

  addBatch(shapes: Shape[]): Batch {
    const gl = this.#gl;
    const count = shapes.reduce((sum, { vertices }) => sum + vertices.count, 0);
    const [positions, uvs] = [new Float32Array(2 * count), new Float32Array(2 * count)];
    const colors = new Uint8Array(4 * count);
    const indices = new Uint32Array(shapes.reduce((sum, shape) => sum + shape.triangles.length, 0));
    const calls: Batch["calls"] = [];
    let [vertex, index] = [0, 0];
    for (const shape of shapes) {
      const { vertices, triangles } = shape;
      const last = calls.at(-1);
      if (last && canShareCall(last.shape, shape)) last.count += triangles.length;
      else calls.push({ shape, first: index, count: triangles.length });
      positions.set(vertices.positions, 2 * vertex);
      uvs.set(vertices.uvs, 2 * vertex);
      colors.set(vertices.colors, 4 * vertex);
      for (const corner of triangles) indices[index++] = vertex + corner;
      vertex += vertices.count;
    }

    const array = gl.createVertexArray();
    gl.bindVertexArray(array);
    const buffers = [positions, uvs, colors, indices].map((values, slot) => {
      const buffer = gl.createBuffer();
      const target = values === indices ? GL.ELEMENT_ARRAY_BUFFER : GL.ARRAY_BUFFER;
      gl.bindBuffer(target, buffer);
      gl.bufferData(target, values, GL.STATIC_DRAW);
      if (values === indices) return buffer;
      gl.enableVertexAttribArray(slot);
      if (values === colors) gl.vertexAttribPointer(slot, 4, GL.UNSIGNED_BYTE, true, 0, 0);
      else gl.vertexAttribPointer(slot, 2, GL.FLOAT, false, 0, 0);
      return buffer;
    });
    return { array, buffers, calls };
  }

  removeBatch({ array, buffers }: Batch): void {
    this.#gl.deleteVertexArray(array);
    for (const buffer of buffers) this.#gl.deleteBuffer(buffer);
  }

  beginFrame({ min, max }: Bounds): void {
    const gl = this.#gl;
    this.#center = middle(min, max);
    gl.viewport(0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight);
    gl.clear(GL.COLOR_BUFFER_BIT);
    gl.uniform2f(this.#uniforms.toClip, 2 / (max.x - min.x), -2 / (max.y - min.y));
  }

  /** `poseOf` says where an owner stands, or that it is gone. */
  draw({ array, calls }: Batch, poseOf: (owner: string) => Pose | undefined): void {
    const gl = this.#gl;
    gl.bindVertexArray(array);
    for (const { shape, first, count } of calls) {
      const pose = poseOf(shape.owner);
      if (!pose) continue;
      const { parallax } = shape;
      const origin = this.parallaxOrigin;
      const away = subtract(this.#center, origin);
      const center = { x: origin.x + parallax.x * away.x, y: origin.y + parallax.y * away.y };
      const { x, y } = subtract(pointIn(pose, { x: 0, y: 0 }), center);
      gl.uniform4f(this.#uniforms.pose, Math.cos(pose.angle), Math.sin(pose.angle), x, y);
      this.#usePaint(shape.paint);
      gl.drawElements(GL.TRIANGLES, count, GL.UNSIGNED_INT, 4 * first);
    }
  }

  #usePaint(paint: Paint | undefined): void {
    const gl = this.#gl;
    const { r = 0, g = 0, b = 0, a = 0 } = paint?.key ?? {};
    gl.uniform1i(this.#uniforms.hasPicture, Number(paint !== undefined));
    gl.uniform4f(this.#uniforms.key, r / 255, g / 255, b / 255, Math.sign(a));
    if (!paint) return;
    const { picture, uvScale, isCrisp, repeats } = paint;
    const wrap = repeats ? GL.REPEAT : GL.CLAMP_TO_EDGE;
    const shrink = isCrisp ? GL.NEAREST : GL.LINEAR_MIPMAP_LINEAR;
    gl.uniform2f(this.#uniforms.uvScale, uvScale.x, uvScale.y);
    gl.bindTexture(GL.TEXTURE_2D, picture.texture);
    gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_MIN_FILTER, shrink);
    gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_MAG_FILTER, isCrisp ? GL.NEAREST : GL.LINEAR);
    gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_WRAP_S, wrap);
    gl.texParameteri(GL.TEXTURE_2D, GL.TEXTURE_WRAP_T, wrap);
  }

  dispose(): void {
    this.#gl.getExtension("WEBGL_lose_context")?.loseContext();
  }
}
