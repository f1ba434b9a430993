-- Recipes, and what an editor of them needs.
local here = (...):match("^(.*%.)")
local calls = require(here .. "call")
local ffi = require("ffi")
local writing = require(here .. "writing")
local call, or_null = calls.call, calls.or_null

local recipe = {}

---@param json string
---@param options? gw_recipe_options
---@param host? groundwork.Host
---@return groundwork.Level
function recipe.run(json, options, host)
    return call("gw_run_recipe", json, options, host)
end

---@param host? groundwork.Host
---@return gw_recipe_cache|groundwork.Handle cache for the option `cache`
function recipe.new_cache(host)
    return call("gw_make_recipe_cache", host)
end

---@return gw_setting
function recipe.procedure_settings()
    return call("gw_procedure_settings")
end

---@param json string
---@param name? string what messages call it
---@param host? groundwork.Host
---@return gw_property[] tree with every key in its order
function recipe.read_tree(json, name, host)
    return call("gw_read_recipe_tree", json, or_null(name), host)
end

---@param tree gw_property[]
---@param host? groundwork.Host
---@return string json
function recipe.write_tree(tree, host)
    return call("gw_write_recipe_tree", tree, host)
end

---@param points number[] x, y and z of each
---@param seed? integer
---@return number[] values from -1 to 1
function recipe.noise(points, seed)
    local axes, values = { {}, {}, {} }, {}
    for i, number in ipairs(points) do
        assert(math.abs(number) <= 2 ^ 30, "a point of noise must lie within 2^30 of the origin")
        table.insert(axes[(i - 1) % 3 + 1], number)
    end
    local function floats(list)
        return (writing.array({ name = "points", type = "float", depth = 1 }, list, {}))
    end
    local results = ffi.new("float[?]", #axes[3]) --[[@as any]]
    call("gw_noise", floats(axes[1]), floats(axes[2]), axes[3], seed or 0, results)
    for i = 1, #axes[3] do
        values[i] = results[i - 1]
    end
    return values
end

return recipe
