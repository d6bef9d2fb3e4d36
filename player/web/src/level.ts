/** The solids that an effect's `level` zones stand for. Worlds may share them. */
import { c, check, freeWith, intAt, out, withCopyOf } from "./player.js";
import { whole, type Point } from "./values.js";

const MOST_CELLS = 4096;

export interface TilesOptions extends Partial<Point> {
  /** The side of a tile. */
  size: number;
}

const freer = (address: number) => () => c.mfx_solids_free(address);

export abstract class Level {
  /** @internal */
  readonly address: number;

  /** @internal */
  constructor(make: () => void) {
    if (!c) throw new Error("Wait for createWorld() before making a level.");
    make();
    this.address = intAt(out);
    freeWith(this, freer(this.address));
  }
}

/** A grid of square tiles, from (x, y) rightward and down. */
export class Tiles extends Level {
  readonly columns: number;
  readonly rows: number;

  /** Truthy cells are solid. A row may be text, in which a space, a dot and a zero are empty. */
  constructor(rows: readonly ArrayLike<unknown>[], { size, x = 0, y = 0 }: TilesOptions) {
    const height = whole("The number of rows", rows.length, 1, MOST_CELLS);
    const longest = Math.max(...rows.map((row) => row.length));
    const width = whole("The number of columns", longest, 1, MOST_CELLS);
    const cells = new Uint8Array(width * height);
    rows.forEach((row, k) => {
      const isSolid = (cell: unknown) =>
        typeof row === "string" ? !" .0".includes(cell as string) : Boolean(cell);
      cells.set(Array.from(row, isSolid).map(Number), k * width);
    });
    super(() =>
      check(
        withCopyOf(cells, (at) =>
          c.mfx_solids_of_tiles(c.mfx_web_host(), at, width, height, size, x, y, out),
        ),
        "Tiles need a size above 0, and a finite x and y",
      ),
    );
    this.columns = width;
    this.rows = height;
  }

  set(column: number, row: number, isSolid: boolean): this {
    whole("The column", column, 0, this.columns - 1);
    whole("The row", row, 0, this.rows - 1);
    check(c.mfx_solids_set_tile(this.address, column, row, Boolean(isSolid)));
    return this;
  }
}

/** Solid polygons, each a list of its corners. */
export class Polygons extends Level {
  constructor(polygons: readonly (readonly Point[])[]) {
    const points = new Float64Array(polygons.flat().flatMap(({ x, y }) => [x, y]));
    const corners = Int32Array.from(polygons, (polygon) => polygon.length);
    super(() =>
      check(
        withCopyOf(points, (pointsAt) =>
          withCopyOf(corners, (cornersAt) =>
            c.mfx_solids_of_polygons(c.mfx_web_host(), pointsAt, cornersAt, corners.length, out),
          ),
        ),
        "A polygon needs at least 3 corners, each with a finite x and y",
      ),
    );
  }
}
