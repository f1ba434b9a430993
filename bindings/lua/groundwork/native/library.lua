-- Finds the shared library: where $GROUNDWORK_LIBRARY says, beside the game, or among the system's.
local here = (...):match("^(.*%.)")
local ffi = require("ffi")

if not pcall(ffi.typeof, "gw_error") then
    ffi.cdef((require(here .. "generated.declarations")))
end

local function places()
    local named = os.getenv("GROUNDWORK_LIBRARY")
    if named then
        return { named }
    end
    local file = ({ Windows = "groundwork.dll", OSX = "libgroundwork.dylib" })[ffi.os] or "libgroundwork.so"
    if love then
        local files = love.filesystem
        return { files.getSource() .. "/" .. file, files.getSourceBaseDirectory() .. "/" .. file, file }
    end
    return { "./" .. file, file }
end

local problems = {}
for i, place in ipairs(places()) do
    local found, library = pcall(ffi.load, place)
    if found then
        return library
    end
    problems[i] = library
end
error(
    "Groundwork's library was not found; put it beside the game, or name it in GROUNDWORK_LIBRARY\n"
        .. table.concat(problems, "\n"),
    0
)
