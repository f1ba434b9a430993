-- Navigation from above and from the side, and sight.
local support = require("support")
local equal, fails, near = support.equal, support.fails, support.near

-- A wall from top to bottom, with a door from y = 200 to 260.
local ROOMS = '<path d="M150 0h20v200h-20zM150 260h20v60h-20z"/>'
    .. '<rect data-name="door static material=glass" x="150" y="200" width="20" height="60"/>'
local DOOR = 2

-- A floor at y = 300, with a step up to 240.
local STEP = '<path d="M0 300H200V240H320V320H0z"/>'
    .. '<rect data-name="gate sensor" x="100" width="20" height="300"/>'
local GATE = 2

local FAR_AWAY = { min = { x = 9000, y = 9000 }, max = { x = 9001, y = 9001 } }

local tests = {}

function tests.paths_go_through_an_open_door()
    local navigation = support.level(ROOMS):make_navigation(10)
    collectgarbage()
    equal(navigation:find_path(50, 50, 270, 50), { status = "unreachable", points = {}, length = 0 })
    equal(navigation:find_path(160, 50, 270, 50).status, "start_blocked")
    equal(navigation:points_connect(50, 50, 270, 50), false)
    near(navigation:find_path_towards(50, 50, 270, 50).length, 90, 0.3)
    near(navigation:nearest_reachable_point(50, 50, 270, 50), 140, 0.3)
    near(navigation:nearest_free_point(165, 50), 180, 0.3)
    equal({ navigation:nearest_free_point(165, 50, 5), navigation:nearest_reachable_point(160, 50, 0, 0) }, {})
    equal({ navigation:steer_towards(50, 50, 50, 150, 60, 0.1) }, { 0, 60 })

    navigation:set_obstacle(DOOR, false)
    local route = navigation:find_path(50, 50, 270, 50)
    assert(navigation:points_connect(50, 50, 270, 50))
    equal({ route.status, route.points[1], route.points[#route.points - 1] }, { "found", 50, 270 })
    near(route.length, 400, 10)
    fails("index", navigation.set_obstacle, navigation, 9, true)
    fails("radius", support.level(ROOMS).make_navigation, support.level(ROOMS), -1)
end

function tests.a_missing_coordinate_is_refused()
    local navigation = support.level(ROOMS):make_navigation(10)
    support.fails("'y' must be a number, and is nil", navigation.find_path, navigation, 50, 50, 270)
    support.fails("'x' must be a number, and is nil", navigation.points_connect, navigation, nil, nil, 270, 50)
end

function tests.neighbors_are_counted_from_1()
    local level = support.level(ROOMS, { navigation = 10 })
    local mesh, shared = level:make_navigation(10):mesh(), 0
    equal(mesh, level.navigation)
    for index, polygon in ipairs(mesh.polygons) do
        for _, neighbor in ipairs(polygon.neighbors) do
            if neighbor ~= 0 then
                assert((" %s "):format(table.concat(mesh.polygons[neighbor].neighbors, " ")):find(" " .. index .. " "))
                shared = shared + 1
            end
        end
    end
    assert(shared > 0)
    local corner = level:make_navigation(10):mesh({ min = { x = 20, y = 20 }, max = { x = 30, y = 30 } })
    assert(#corner.polygons > 0 and #corner.polygons < #mesh.polygons)
end

function tests.edits_and_rollbacks_are_followed()
    local terrain = support.level(ROOMS):make_terrain()
    local navigation, occluders = terrain:make_navigation(10), terrain:make_occluders()
    local whole = terrain:snapshot()
    terrain:carve({ 160, 50 }, 30)
    equal(navigation:find_path(50, 50, 270, 50).points, { 50, 50, 270, 50 })
    assert(occluders:line_of_sight(50, 50, 270, 50))
    terrain:restore(whole)
    assert(not navigation:points_connect(50, 50, 270, 50) and not occluders:line_of_sight(50, 50, 270, 50))

    local ground = support.level(STEP):make_terrain()
    local graph = ground:make_platform_graph({ jump_height = 0 })
    equal(graph:find_path(50, 300, 280, 240).status, "unreachable")
    ground:fill({ 40, 300, 200, 240, 200, 300 }, 0, 1)
    equal(graph:find_path(20, 300, 280, 240).status, "found")
end

function tests.an_edit_that_was_missed_is_made_up_for()
    local refusing = false
    local host = { threads = 1 }
    function host.cancelled()
        return refusing
    end
    local terrain = support.level(ROOMS):make_terrain()
    local navigation = terrain:make_navigation(10, { host = host, tile_size = 80 })
    refusing = true
    fails("cancel", terrain.carve, terrain, { 160, 50 }, 30)
    refusing = false
    terrain:carve({ 160, 319 }, 2)
    assert(navigation:points_connect(50, 50, 270, 50))
end

function tests.followers_keep_their_terrain_and_go_with_it()
    local orphan = support.level(ROOMS):make_terrain():make_navigation(10)
    local terrain, alive = support.level(ROOMS):make_terrain(), setmetatable({}, { __mode = "k" })
    local occluders, released = terrain:make_occluders(), terrain:make_platform_graph()
    alive[terrain:make_navigation(10)] = true
    released:release()
    jit.flush()
    collectgarbage()
    collectgarbage()
    equal(next(alive), nil)
    orphan:set_obstacle(DOOR, false)
    local route = orphan:find_path(50, 50, 270, 50)
    orphan:release()
    equal(route.points[1], 50)
    fails("has been released", orphan.find_path, orphan, 0, 0, 0, 0)
    terrain:carve({ 160, 50 }, 30)
    terrain:release()
    fails("has been released", occluders.find_visibility, occluders, 50, 50, 10)
end

function tests.a_platform_graph_has_jumps()
    local level = support.level(STEP)
    local graph = level:make_platform_graph()
    local route, kinds = graph:find_path(50, 300, 280, 240), {}
    for _, move in ipairs(route.moves) do
        kinds[move.kind] = true
    end
    equal({ route.status, kinds }, { "found", { walk = true, jump = true } })
    local map = graph:map()
    assert(#map.surfaces >= 2 and #map.links > 0 and map.gravity == 24 * 32)
    equal(graph:map(FAR_AWAY).surfaces, {})
    assert(level:export("svg", { platform_map = map }) ~= level:export("svg"))
    graph:set_obstacle(GATE, true)
    equal(graph:find_path(50, 300, 280, 240).status, "unreachable")
end

function tests.steering_takes_a_body_up_a_step()
    local level = support.level(STEP)
    love.physics.setMeter(32)
    local world = love.physics.newWorld(0, 768)
    local graph = level:place(world).terrain:make_platform_graph({ width = 20, height = 20, gravity = 768 })
    local body, steering, flew = love.physics.newBody(world, 50, 290, "dynamic"), {}, false
    love.physics.newFixture(body, love.physics.newCircleShape(10)):setFriction(0)
    body:setFixedRotation(true)
    for _ = 1, 240 do
        local feet = { body:getX(), body:getY() + 10 }
        body:setLinearVelocity(graph:steer(steering, feet, { body:getLinearVelocity() }, { 280, 240 }, 1 / 60))
        world:update(1 / 60)
        flew = flew or steering.in_flight and steering.move.kind == "jump"
    end
    assert(flew)
    near(body:getX(), 280, 2)
    near(body:getY(), 230, 1)
end

function tests.sight_stops_at_what_is_opaque()
    local level = support.level(ROOMS)
    local occluders = level:make_occluders()
    equal({ #occluders:outlines(), occluders:outlines()[1].closed }, { 1, true })
    equal(occluders:outlines(FAR_AWAY), {})
    local seen, right = occluders:find_visibility(100, 230, 80), 0
    for i = 1, #seen.points, 2 do
        right = math.max(right, seen.points[i])
    end
    near(right, 150, 1e-6)
    equal(occluders:find_visibility(160, 50, 80).status, "eye_blocked")
    equal(occluders:line_of_sight(100, 230, 200, 230), false)
    occluders:set_occluder(DOOR, false)
    assert(occluders:line_of_sight(100, 230, 200, 230))
    assert(level:make_occluders({ transparent = { "glass" } }):line_of_sight(100, 230, 200, 230))
end

return tests
