--- The solids that an effect's `level` zones stand for.
local prefix = (...):match("^(.*[./])")

local core = require(prefix .. "core")
local ffi = require("ffi")

local C = core.C

local EMPTY = { [0] = true, [false] = true, ["0"] = true, ["."] = true, [" "] = true, [""] = true }

local Tiles, Polygons = core.class(), core.class()
local level = {}

local function newBox() return core.own(ffi.new("mfx_solids *[1]"), C.mfx_solids_free) end

local function isSolid(cell) return cell ~= nil and not EMPTY[cell] end

--- A row as a list of cells. In a string, each UTF-8 character is one.
local function cellsOf(row, number)
  if type(row) == "table" then return row end
  if type(row) ~= "string" then core.fail("row %d must be a string or a list", number) end
  local cells = {}
  for character in row:gmatch("[^\128-\191\r\n]") do
    cells[#cells + 1] = character
  end
  return cells
end

--- Square tiles, from (x, y) rightward and down. Each row is a list or a string, in which nil,
-- false, 0, a dot and a space are empty.
function level.newTiles(rows, size, x, y)
  if type(rows) ~= "table" then core.fail("rows must be a list, not %s", type(rows)) end
  local lists, columns = {}, 0
  for row = 1, #rows do
    lists[row] = cellsOf(rows[row], row)
    columns = math.max(columns, table.maxn(lists[row]))
  end
  size, x, y = core.number(size, "size"), core.number(x or 0, "x"), core.number(y or 0, "y")
  local box, width = newBox(), math.min(columns, core.MOST_INT)
  core.check(C.mfx_solids_of_tiles(core.host, nil, width, #rows, size, x, y, box), "newTiles")
  for row, cells in ipairs(lists) do
    for column = 1, columns do
      if isSolid(cells[column]) then C.mfx_solids_set_tile(box[0], column - 1, row - 1, true) end
    end
  end
  return setmetatable({ _box = box, _columns = columns, _rows = #rows }, Tiles)
end

--- Changes one tile, at any time. The top left one is column 1, row 1.
function Tiles:set(column, row, cell)
  core.integer(column, "column", 1, self._columns)
  core.integer(row, "row", 1, self._rows)
  C.mfx_solids_set_tile(level.pointer(self), column - 1, row - 1, isSolid(cell))
end

--- Each polygon is a list of x1, y1, x2, y2..., as for `love.graphics.polygon`.
function level.newPolygons(polygons)
  if type(polygons) ~= "table" then core.fail("polygons must be a list, not %s", type(polygons)) end
  local corners, total = ffi.new("int32_t[?]", #polygons), 0
  for k = 1, #polygons do
    local polygon = polygons[k]
    if type(polygon) ~= "table" or #polygon < 6 or #polygon % 2 == 1 then
      core.fail("polygon %d must list an x and a y for each of 3 or more corners", k)
    end
    corners[k - 1], total = #polygon / 2, total + #polygon
  end
  local points, filled = ffi.new("double[?]", total), 0
  for k = 1, #polygons do
    for place = 1, 2 * corners[k - 1] do
      points[filled], filled = core.number(polygons[k][place], "a coordinate"), filled + 1
    end
  end
  local box = newBox()
  core.check(C.mfx_solids_of_polygons(core.host, points, corners, #polygons, box), "newPolygons")
  return setmetatable({ _box = box }, Polygons)
end

function level.pointer(solids)
  local class = getmetatable(solids)
  if class ~= Tiles and class ~= Polygons then
    core.fail("a level is made by motefx.newTiles or motefx.newPolygons")
  end
  return core.pointer(solids._box, "level")
end

return level
