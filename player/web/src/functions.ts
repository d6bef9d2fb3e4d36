/** The functions of motefx.h as WebAssembly exports them. A pointer is a number. */

type Status = number;
type Flag = boolean | number;
type OfCopy<Rest extends unknown[] = [], Result = Status> = (
  world: number,
  id: number,
  ...rest: Rest
) => Result;
type Xy = [x: number, y: number];
type Rgba = [red: number, green: number, blue: number, alpha: number];

export interface Functions {
  memory: WebAssembly.Memory;
  mfx_web_host(): number;
  mfx_web_allocate(bytes: number): number;
  mfx_web_release(address: number): void;
  mfx_status_text(status: Status): number;

  mfx_pack_load(host: number, data: number, size: number, out: number): Status;
  mfx_pack_free(pack: number): void;
  mfx_pack_effect(pack: number, index: number): number;
  mfx_pack_image(pack: number, index: number): number;

  mfx_solids_of_tiles(
    host: number,
    cells: number,
    ...rest: [columns: number, rows: number, size: number, ...Xy, out: number]
  ): Status;
  mfx_solids_of_polygons(
    host: number,
    ...rest: [points: number, corners: number, count: number, out: number]
  ): Status;
  mfx_solids_set_tile(solids: number, column: number, row: number, isSolid: Flag): Status;
  mfx_solids_free(solids: number): void;

  mfx_world_new(host: number): number;
  mfx_world_free(world: number): void;
  mfx_world_update(world: number, dt: number): Status;
  mfx_world_skip(world: number, seconds: number): Status;
  mfx_world_time(world: number): number;
  mfx_world_count(world: number): number;
  mfx_world_events(world: number, out: number): number;
  mfx_world_set_level(world: number, solids: number): void;
  mfx_world_set_quality(world: number, quality: number): Status;
  mfx_world_clear(world: number): void;
  mfx_world_replace(world: number, oldPack: number, newPack: number): Status;
  mfx_world_draw(world: number, layer: number, view: number, out: number): Status;

  mfx_copy_new(world: number, pack: number, effect: number, seed: bigint, layer: number): number;
  mfx_copy_release: OfCopy<[], void>;
  mfx_copy_effect: OfCopy<[], number>;
  mfx_copy_emit: OfCopy;
  mfx_copy_stop: OfCopy;
  mfx_copy_restart: OfCopy;
  mfx_copy_clear: OfCopy<[], void>;
  mfx_copy_end: OfCopy<[], void>;
  mfx_copy_set_paused: OfCopy<[paused: Flag], void>;
  mfx_copy_burst: OfCopy<[count: number, emitter: number, ...Xy]>;
  mfx_copy_move_to: OfCopy<[...Xy, teleport: Flag]>;
  mfx_copy_set_velocity: OfCopy<Xy>;
  mfx_copy_set_rotation: OfCopy<[degrees: number]>;
  mfx_copy_set_scale: OfCopy<[scale: number]>;
  mfx_copy_set_flip: OfCopy<[x: Flag, y: Flag]>;
  mfx_copy_set_speed: OfCopy<[speed: number]>;
  mfx_copy_set_tint: OfCopy<Rgba>;
  mfx_copy_set_number: OfCopy<[parameter: number, value: number]>;
  mfx_copy_set_color: OfCopy<[parameter: number, ...Rgba]>;
  mfx_copy_trigger: OfCopy<[trigger: number]>;
  mfx_copy_set_target: OfCopy<Xy>;
  mfx_copy_clear_target: OfCopy<[], void>;
  mfx_copy_is_emitting: OfCopy<[], number>;
  mfx_copy_is_finished: OfCopy<[], number>;
  mfx_copy_count: OfCopy<[], number>;
  mfx_copy_bounds: OfCopy<[out: number], number>;
  mfx_copy_positions: OfCopy<[emitter: number, out: number], number>;
}
