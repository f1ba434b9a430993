local native = require("groundwork.native")
local support = require("support")
local equal, fails, near = support.equal, support.fails, support.near

local GROUND = '<rect y="100" width="320" height="220"/>'
local SQUARE = { 0, 0, 10, 0, 10, 10, 0, 10 }
local RECIPE = [[{"format": "groundwork-recipe", "version": 1, "size": [32, 32, 32],
  "materials": [{"name": "stone"}, {"name": "moss"}],
  "procedures": [{"type": "heightmap", "material": "stone", "base": 10, "amplitude": 0}]}]]

local tests = {}

function tests.a_level_is_plain_tables_counted_from_1()
    local level = support.level(
        GROUND
            .. '<rect data-name="crate dynamic material=wood gold=3" width="20" height="10"/>'
            .. '<path data-name="tie" d="M10 5V150"/><circle data-name="start" cx="50" cy="60" r="4"/>'
    )
    local crate = level.bodies[level:body_index("crate")]
    equal({ crate.type, crate.origin, crate.properties }, { "dynamic", { x = 10, y = 5 }, { gold = 3 } })
    equal(level.materials[crate.pieces[1].material].name, "wood")
    equal(#crate.regions[1].rings[1], 8)
    equal(level:body_bounds(2).max, { x = 20, y = 10 })
    equal({ level.joints[level:joint_index("tie")].a, level:body_index("none") }, { 2 })
    equal(level:find_entity("start").position, { x = 50, y = 60 })
    equal(native.read_level(level:json()):export("json"), level:export("json"))
    level:save("saved.json")
    equal(native.load("saved.json"):entity_index(level.entities[1].id), 1)
end

function tests.failures_are_raised_with_their_place()
    local failure = fails("bad.svg:2", native.load_from_memory, "<svg>\n<g></svg>", "bad.svg")
    equal({ failure.status, failure.line }, { "bad_input", 2 })
    fails("did you mean 'tolerance'", support.level, GROUND, { tolerence = 1 })
    fails("'solid' must be one of", support.level, GROUND, { solid = "all" })
    fails("'scale' must be a number", support.level, GROUND, { scale = "2" })
    fails("'art' must be a boolean", support.level, GROUND, { art = 1 })
    fails("no zero byte", native.load, "a\0b")
    fails("needs its 'path'", native.load)
    fails("expected a gw_terrain", support.level(GROUND).with_terrain, support.level(GROUND), support.level(GROUND))
    local terrain = support.level(GROUND):make_terrain()
    fails("2 numbers for each point", terrain.carve, terrain, { 1, 2, 3 }, 1)
    fails("has been released", function()
        terrain:release()
        terrain:material_at(0, 0)
    end)
end

function tests.what_is_pointed_into_is_kept_or_released_with_it()
    local terrain = support.level(GROUND):make_terrain()
    local physics = support.level(GROUND):describe_physics({ terrain = terrain })
    local mechanisms = support.level(GROUND):describe_physics():make_mechanisms()
    collectgarbage()
    equal(mechanisms:step(1), {})
    local first = terrain:carve({ 50, 100 }, 10)
    assert(#physics:describe_edit(first).chunks > 0 and physics:fits_floats())
    equal({ physics:world_to_level(physics:level_to_world(64, 32)) }, { 64, 32 })
    terrain:carve({ 50, 100 }, 20)
    equal(first.loose, {})
    fails("before the next edit", physics.describe_edit, physics, first)
    fails("before the next edit", function()
        return first.changes
    end)
    terrain:release()
    terrain:release()
    fails("has been released", physics.make_mechanisms, physics)
end

function tests.the_collector_frees_what_is_dropped()
    local alive = setmetatable({}, { __mode = "k" })
    for _ = 1, 20 do
        local level = support.level(GROUND, { host = native.love_files })
        local terrain = level:make_terrain()
        alive[level.bodies[1]], alive[terrain], alive[terrain:carve({ 9, 100 }, 5)] = true, true, true
    end
    jit.flush()
    collectgarbage()
    collectgarbage()
    equal(next(alive), nil)
end

function tests.a_terrain_answers_and_takes_edits()
    local level = support.level(GROUND)
    local terrain = level:make_terrain({ chunk_size = 128 })
    equal({ terrain:material_at(5, 150), terrain:material_at(5, 5) }, { 1 })
    equal(terrain:cast_ray(50, 0, 50, 200).point, { x = 50, y = 100 })
    equal(terrain:cast_ray(50, 0, 50, 50), nil)
    near(terrain:sweep_circle(50, 0, 50, 200, 10).center.y, 90, 1e-3)
    near(terrain:overlap_circle(50, 95, 10).depth, 5, 1e-9)
    near(terrain:surface_near(50, 95, 10).depth, -5, 1e-9)
    local ball = native.new_ball(200, 50, 8)
    terrain:step_ball(ball, 10)
    assert(ball.resting and ball.material == 1)
    near(ball.position.y, 92, 0.1)

    equal(terrain:material_map().bytes:byte(1), 0)
    local log = native.read_edit_log('{"op": "fill", "at": [50, 50], "radius": 9, "material": "ice"}')
    local change = terrain:replay(log.edits[1]).changes[1]
    equal(terrain:chunk(change.id).regions, change.came.regions)
    equal(terrain:material(terrain:material_count()).name, "ice")
    local map = terrain:material_map()
    equal(map.bytes:byte(50 * map.width + 51), 2)
    local picture = love.image.newImageData(map.width, map.height)
    terrain:mask_art(terrain:take_dirty_pixels(), picture)
    equal(select(4, picture:getPixel(50, 50)), 1)
    equal(#level:with_terrain(terrain).bodies[1].regions, 2)
    assert(#terrain:generate_chunk_art(terrain:chunk_count()) > 0)
    assert(#terrain:generate_body_art(terrain:take_ground(50, 50).body)[1].triangles > 0)
    assert(#level:draw_list({ generated = true }, terrain) > 0)
end

function tests.a_terrain_breaks_its_bodies()
    local level = support.level(GROUND .. '<rect data-name="dynamic" width="60" height="20"/><path d="M50 10V150"/>')
    local terrain = level:make_terrain()
    local physics = level:describe_physics({ terrain = terrain, y_down = true, units_per_meter = 32 })
    local mechanisms = physics:make_mechanisms()
    terrain:set_body_pose(2, { position = { x = 130, y = 10 }, angle = 0 })
    equal(terrain:body_pose(2).position, { x = 130, y = 10 })
    local hit, body = terrain:sweep_with_bodies(110, -50, 110, 200, 0)
    equal({ hit and hit.point.y, body, select(2, terrain:sweep_with_bodies(110, -50, 110, 200, 0, 2)) }, { 0, 2, 1 })
    local report = terrain:slice_body(nil, 140, -9, 140, 29)
    equal({ report.body_changes[1].index, report.body_changes[1].parent, report.joint_changes }, { 3, 2, { 1 } })
    equal({ mechanisms:follow_edit(report).joints[1].mover, terrain:joint_bodies(1) }, { 3, 3, 1 })
    equal(#terrain:carve_body(2, { 100, 0 }, 5).body_changes, 1)
    equal({ #terrain:generate_body_art(3) > 0, #terrain:generate_body_art(4) }, { true, 0 })
    physics:track_body(3, nil)
    equal(terrain:body_pose(3), nil)
    physics:blast({ 120, 10 }, 40)
    equal({ terrain:body_count(), terrain:body(3).source, terrain:body(2) }, { 3, 2 })
end

function tests.pictures_maps_and_meshes()
    local terrain, level = native.load_pixel_terrain("levels/island.png")
    equal(terrain:material(1).name, level.materials[1].name)
    assert(native.suggest_materials("levels/island.png"):find('"materials"'))
    local map = native.load("levels/cavern.tmx", { art = true, layers = {}, rules = { "layer=none -> ignore" } })
    equal(map:cell_position(1, 2, 0).x, 2 * map.tile_layers[1].across.x + map.tile_layers[1].origin.x)
    equal(map:load_picture(map.tiles[1].source):sub(2, 4), "PNG")
    local mesh = support.level(GROUND):make_mesh({ depth = 32, sun = { x = 0, y = 1, z = 1 } })
    equal(#mesh.nodes[1].primitives[1].indices, 3 * mesh.triangle_count)
    mesh:save("mesh.glb")
    equal(love.filesystem.read("mesh.glb"), mesh:export(native.format_of_path("mesh.glb") --[[@as "glb"]]))
    equal(select(2, native.check_destination("mesh.glb", { "mesh.glb" })).status, "bad_argument")
    equal(native.suggest_word("hing", { "rod", "hinge" }), "hinge")
end

function tests.snapshots_and_deltas()
    local function check(ours, theirs, line)
        local before = ours:snapshot()
        ours:replay(native.read_edit_log(native.write_edit_log(native.read_edit_log(line).edits)).edits[1])
        theirs:apply_delta(ours:write_delta(before, ours:snapshot()))
        assert(ours:checksum() == theirs:checksum())
        ours:restore(before)
        assert(ours:checksum() ~= theirs:checksum())
    end
    local flat, solid = support.level(GROUND), native.recipe.run(RECIPE)
    check(flat:make_terrain(), flat:make_terrain(), '{"op": "carve", "at": [50, 100], "radius": 9}')
    check(solid:make_volume(), solid:make_volume(), '{"op": "carve", "at": [9, 9, 9], "radius": 3}')
end

function tests.godot_scenes()
    local level = support.level(GROUND)
    equal(level:godot_scene().content, level:export("tscn"))
    support.write("project.godot", "")
    equal(native.has_godot_addon("level.tscn"), false)
    native.save_godot_addon("level.tscn")
    equal(native.has_godot_addon("level.tscn"), true)
end

function tests.a_host_in_lua_serves_files_and_its_errors_arrive()
    local opened = {}
    local host = { read = native.love_files.read, list = native.love_files.list }
    function host.opening(path)
        opened[path] = true
    end
    for _ = 1, 3 do
        equal(native.load("levels/cavern.tmx", { host = host }):json(), native.load("levels/cavern.tmx"):json())
    end
    assert(opened["levels/cavern.tsx"])
    fails("any.svg", native.load, "any.svg", { host = { read = error } })
    local cancelled = { host = { cancelled = os.time } }
    equal(fails("cancel", native.load, "levels/meadow.svg", cancelled).status, "cancelled")
    equal(fails("limit", support.level, GROUND, { host = { limits = { file_bytes = 9 } } }).status, "over_limit")
end

function tests.a_watcher_reloads_and_survives_a_bad_save()
    local watcher =
        native.watch(support.write("watched.svg", support.svg(GROUND)), { rules = { "element=rect -> oneway" } })
    local first = assert(watcher:poll())
    equal({ watcher:poll() }, {})
    collectgarbage()
    support.write("watched.svg", support.svg(GROUND .. '<rect width="9" height="9"/>'))
    local second = assert(watcher:poll())
    assert(second.bodies[2].one_way and #first.bodies == 2)
    support.write("watched.svg", "<svg")
    local failure
    for _ = 1, 200 do
        failure = failure or select(2, watcher:poll())
        love.timer.sleep(failure and 0 or 0.02)
    end
    assert(failure and watcher.level == second)
    fails("has been released", first.json, first)
end

function tests.recipes_and_volumes()
    local total
    local options = { seed = 3, cache = native.recipe.new_cache() }
    function options.progress(_, count)
        total = count
    end
    local level = native.recipe.run(RECIPE, options)
    local volume = level:make_volume({ smooth = true })
    equal({ total, volume:size().y, volume:material_at({ 5, 5, 5 }) }, { 1, 32, 1 })
    near(volume:cast_ray({ 16, 30, 16 }, { 16, 0, 16 }).point.y, 10, 0.6)
    assert(volume:overlap_sphere({ 16, 10, 16 }, 2).depth > 1)
    local chunk = volume:remesh()[1].chunk
    equal(#volume:chunk(chunk.id).vertices, 16 * chunk.vertex_count)
    local before = volume:checksum()
    assert(volume:carve({ from = { 16, 10, 16 }, radius = 3 }).voxel_count > 0 and volume:checksum() ~= before)
    volume:fill({ from = { 5, 20, 5 }, to = { 9, 20, 5 }, radius = 2 }, 1)
    volume:paint({ from = { 7, 20, 5 }, radius = 2 }, 2)
    volume:replay({ op = "carve", dimensions = 3, coordinates = { 5, 5, 5 }, radius = 2, material = "", file = "" })
    equal({ volume:material_at({ 7, 20, 5 }), volume:material_at({ 5, 5, 5 }) }, { 2 })
    assert(native.read_level(volume:write()):make_volume():checksum() == volume:checksum())
    assert(level:with_volume(volume):make_volume():checksum() == volume:checksum() and volume:chunk_count() > 0)
    local tree = native.recipe.read_tree(RECIPE)
    equal(native.recipe.read_tree(native.recipe.write_tree(tree)), tree)
    equal(native.recipe.procedure_settings().type, "variant")
    local noise = native.recipe.noise({ 0.3, 0.4, 0.5, 0.3, 0.4, 0.5, 7.7, 1.2, 3.4 })
    assert(#noise == 3 and noise[1] == noise[2] and noise[2] ~= noise[3])
end

function tests.the_kernel()
    local geometry = native.geometry
    local regions = geometry.overlay({
        { rings = { SQUARE }, material = 2 },
        { rings = { { 4, 4, 6, 4, 6, 6, 4, 6 } }, operation = "difference" },
    })
    equal({ #regions, #regions[1].rings, regions[1].material }, { 1, 2, 2 })
    equal(#geometry.triangulate(regions[1]), 3 * 8)
    equal(geometry.convex_pieces(regions)[1].material, 2)
    equal(geometry.outline_chains(regions)[1].materials, { 2, 2, 2, 2 })
    equal(#geometry.offset(regions, 2, { join = "miter" })[1].rings[1], 8)
    assert(#geometry.offset(regions, 2)[1].rings[1] > 8 and #geometry.offset(regions, -3) == 0)
    local from = { x = 0, y = 0 }
    local path = { { verb = "move", to = from }, geometry.arc_step(from, { x = 20, y = 0 }, { x = 10, y = 10 }) }
    assert(#geometry.flatten(path, { tolerance = 0.01 })[1].points > 40)
    equal(#geometry.stroke(path, { width = 1, dashes = { 5, 5 } }), 4)
    equal(geometry.trace("\0\3\0\0", 2, 2)[1].material, 3)
    fails("3 bytes", geometry.trace, "abc", 2, 2)
end

return tests
