// Plays the level scene in the .wasm, once for each line of input. The arguments are the .wasm,
// the pack, and the frames as web_host.py lists them.
const { readFileSync } = require("node:fs");
const { createInterface } = require("node:readline");

const c = new WebAssembly.Instance(new WebAssembly.Module(readFileSync(process.argv[2]))).exports;
const [data, frames] = [readFileSync(process.argv[3]), JSON.parse(process.argv[4])];
const [address, out] = [c.mfx_web_allocate(data.length), c.mfx_web_allocate(64)];
new Uint8Array(c.memory.buffer).set(data, address);
c.mfx_pack_load(c.mfx_web_host(), address, data.length, out);
const [pack] = new Int32Array(c.memory.buffer, out, 1);

createInterface({ input: process.stdin }).on("line", () => {
  const world = c.mfx_world_new(c.mfx_web_host());
  const start = process.cpuUsage();
  for (const [dt, plays] of frames) {
    for (const [effect, x, y, scale] of plays) {
      const copy = c.mfx_copy_new(world, pack, effect, -1n, 0);
      c.mfx_copy_set_scale(world, copy, scale);
      c.mfx_copy_move_to(world, copy, x, y, true);
      c.mfx_copy_emit(world, copy);
    }
    c.mfx_world_update(world, dt);
    c.mfx_world_draw(world, -(2 ** 31), 0, out);
  }
  const { user, system } = process.cpuUsage(start);
  const frame = (user + system) / 1000 / frames.length;
  console.log(JSON.stringify({ frame, live: c.mfx_world_count(world) }));
  c.mfx_world_free(world);
});
