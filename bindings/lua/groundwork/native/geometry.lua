-- The geometry kernel. A ring is a flat list of x and y, and a path is a list of steps.
local here = (...):match("^(.*%.)")
local call = require(here .. "call").call
local ffi = require("ffi")

local geometry = {}

---@param from gw_vec2
---@param to gw_vec2
---@param radii gw_vec2
---@param flags? { rotation?: number, large?: boolean, positive_sweep?: boolean }
---@return gw_step
function geometry.arc_step(from, to, radii, flags)
    flags = flags or {}
    local large, positive_sweep = flags.large or false, flags.positive_sweep or false
    return call("gw_arc_step", from, to, radii, flags.rotation or 0, large, positive_sweep)
end

---@param path gw_step[]
---@param options? gw_geometry_options
---@return gw_polyline[]
function geometry.flatten(path, options)
    return call("gw_flatten", path, options)
end

---@param path gw_step[]
---@param pen table the members of a gw_pen. Its miter limit is 4 unless given, as in SVG
---@param options? gw_geometry_options
---@return gw_region[]
function geometry.stroke(path, pen, options)
    local whole = { miter_limit = 4 }
    for key, value in pairs(pen) do
        whole[key] = value
    end
    return call("gw_stroke", path, whole, options)
end

---@param shapes table[] each with the members of a gw_shape
---@param options? gw_geometry_options
---@return gw_region[]
function geometry.overlay(shapes, options)
    return call("gw_overlay", shapes, options)
end

---@param pixels string a byte for each, in rows from the top: a material's index, or 0
---@param width integer
---@param height integer
---@param options? gw_geometry_options
---@return gw_region[]
function geometry.trace(pixels, width, height, options)
    if #pixels ~= width * height then
        error(("there are %d bytes for %d by %d pixels"):format(#pixels, width, height), 2)
    end
    local copy = ffi.new("uint8_t[?]", #pixels)
    ffi.copy(copy, pixels, #pixels)
    return call("gw_trace", copy, width, height, options)
end

---Grows the regions as one shape, or shrinks them if the distance is negative.
---@param regions gw_region[]
---@param distance number
---@param corners? { join?: gw_join, miter_limit?: number } round, and 4, unless given
---@param options? gw_geometry_options
---@return gw_region[]
function geometry.offset(regions, distance, corners, options)
    corners = corners or {}
    return call("gw_offset", regions, distance, corners.join or "round", corners.miter_limit or 4, options)
end

---@param region gw_region
---@param options? gw_geometry_options
---@return integer[] indices three for each triangle
function geometry.triangulate(region, options)
    return call("gw_triangulate", region, options)
end

---@param regions gw_region[]
---@param options? gw_geometry_options
---@return gw_piece[]
function geometry.convex_pieces(regions, options)
    return call("gw_convex_pieces", regions, options)
end

---@param regions gw_region[]
---@param options? gw_geometry_options
---@return gw_chain[]
function geometry.outline_chains(regions, options)
    return call("gw_outline_chains", regions, options)
end

return geometry
