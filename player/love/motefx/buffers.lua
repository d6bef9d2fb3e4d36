--- The Mesh that every world is drawn through. It grows to hold the largest draw list so far.
local ffi = require("ffi")

local VERTEX = {
  { "VertexPosition", "float", 2 },
  { "VertexTexCoord", "float", 2 },
  { "VertexColor", "byte", 4 },
}
local SHADING = { { "VertexShading", "float", 4 } }
local CORNERS = { [0] = 0, 1, 2, 1, 3, 2 }

local capacity = 0 -- in quads
local mesh, shadingMesh
local staging -- a Mesh is filled only from a Data

local function grow(quads)
  if mesh then
    mesh:release()
    shadingMesh:release()
    staging:release()
  end
  capacity = math.ceil(quads * 1.25) + 256
  mesh = love.graphics.newMesh(VERTEX, 4 * capacity, "triangles", "dynamic")
  shadingMesh = love.graphics.newMesh(SHADING, 4 * capacity, "triangles", "dynamic")
  mesh:attachAttribute("VertexShading", shadingMesh)
  staging = love.data.newByteData(4 * capacity * ffi.sizeof("mfx_vertex"))

  local indices = ffi.cast("uint32_t *", staging:getPointer())
  for k = 0, 6 * capacity - 1 do
    indices[k] = 4 * math.floor(k / 6) + CORNERS[k % 6]
  end
  mesh:setVertexMap(staging, "uint32", 6 * capacity)
end

--- Copies the vertices of the quads from `first` up to, but not including, `last`.
local function fill(target, vertices, first, last)
  local count = 4 * (last - first)
  ffi.copy(staging:getPointer(), vertices + 4 * first, count * ffi.sizeof(vertices[0]))
  target:setVertices(staging, 4 * first + 1, count)
end

--- Gives the Mesh, with a draw list's vertices in it.
local function upload(list)
  if list.quad_count > capacity then grow(list.quad_count) end
  fill(mesh, list.vertices, 0, list.quad_count)
  local first, last
  for k = 0, list.command_count - 1 do
    local command = list.commands[k]
    if command.material ~= nil then
      first, last = first or command.first_quad, command.first_quad + command.quad_count
    end
  end
  if first then fill(shadingMesh, list.shading, first, last) end
  return mesh
end

return { upload = upload }
