-- Walking, water, islands and levels of detail.
local native = require("groundwork.native")
local support = require("support")
local equal, fails, near = support.equal, support.fails, support.near

-- Stone up to y = 10, under water up to 12.
local SHALLOWS = [[{"format": "groundwork-recipe", "version": 1, "size": [64, 32, 32],
  "materials": [{"name": "water"}, {"name": "stone"}],
  "procedures": [{"type": "heightmap", "material": "stone", "base": 10, "amplitude": 0},
                 {"type": "water", "material": "water", "level": 12}]}]]
local WATER, STONE = 1, 2

local function shallows(options)
    return native.recipe.run(SHALLOWS):make_volume(options)
end

local tests = {}

function tests.shapes_are_swept()
    local volume = shallows()
    near(volume:sweep_sphere({ 9, 21, 9 }, { 9, 1, 9 }, 1).fraction, 0.5, 0.01)
    local upright = { from = { 9, 16, 9 }, to = { 9, 18, 9 }, radius = 1 }
    near(volume:sweep_capsule(upright, { 0, -20, 0 }).fraction, 0.25, 0.01)
    equal({ volume:sweep_capsule(upright, { 0, 1, 0 }), volume:overlap_capsule(upright) }, {})
    near(volume:overlap_capsule({ from = { 9, 10.5, 9 }, to = { 9, 13, 9 }, radius = 1 }).depth, 0.5, 0.1)
end

function tests.a_character_lands_and_wades()
    local volume, hero = shallows(), { position = { 9, 15, 9 }, velocity = { 0, -10, 0 } }
    volume:move_character(hero, 1)
    equal({ hero.on_ground, hero.ground_material, hero.velocity.y }, { true, STONE, 0 })
    near(hero.water_depth, 2, 0.1)
    hero.velocity.x = 3
    volume:move_character(hero, 1, { radius = 0.3 })
    near(hero.position.x, 12, 0.01)
    hero.velocity.y = 5
    volume:move_character(hero, 1)
    equal({ hero.on_ground, hero.ground_material }, { false })
    fails("out of range", volume.move_character, volume, hero, 1, { radius = 0 })
end

function tests.water_is_found()
    local volume = shallows()
    local waters = volume:waters()
    equal({ #waters, waters[1].material, waters[1].bounds.max.y }, { 1, WATER, 12 })
    equal({ volume:water_depth_at({ 9, 11, 9 }), volume:water_depth_at({ 9, 5, 9 }) }, { 1, 0 })
    near(volume:find_water({ 9, 20, 9 }).bottom, 10, 0.1)
    equal(volume:find_water({ 9, 5, 9 }), nil)
end

function tests.colliders_follow_edits()
    local volume = shallows()
    assert(#volume:take_changed_chunks() > 1)
    equal(volume:take_changed_chunks(), {})
    volume:carve({ from = { 9, 10, 9 }, radius = 2 })
    equal(volume:take_changed_chunks(), { 1 })
    local collider = volume:chunk_collider(1)
    equal({ collider.id, collider.materials[1], #collider.indices }, { 1, STONE, 3 * #collider.materials })
    local least, most = math.huge, 0
    for _, index in ipairs(collider.indices) do
        least, most = math.min(least, index), math.max(most, index)
    end
    equal({ least, most }, { 1, #collider.points / 3 })
end

function tests.an_island_is_taken_and_stamped()
    local volume = shallows()
    volume:fill({ from = { 16, 9, 16 }, to = { 16, 26, 16 }, radius = 2 }, STONE)
    local loose = volume:carve({ from = { 16, 14, 16 }, radius = 4 }).loose[1]
    local island = volume:take_island(loose.inside).island
    equal({ island.voxel_count, volume:material_at({ 16, 24, 16 }) }, { loose.voxel_count })
    assert(island.mass > 0 and #island.hulls[1].points >= 12 and #island.mesh.vertices > 0)
    equal(volume:take_island(loose.inside).island, nil)
    volume:stamp(island.voxels, { 40, 20, 16 }, { 0, 0, 1, 1 })
    equal({ volume:material_at({ 43, 20, 16 }), volume:material_at({ 40, 23, 16 }) }, { STONE })
    volume:stamp(island.voxels, island.center)
    equal(volume:material_at({ 16, 24, 16 }), STONE)
    equal(fails("voxels", volume.stamp, volume, "?", island.center).line, 0)
end

function tests.far_chunks_are_coarser()
    local volume = shallows({ occlusion = true })
    local fine = volume:remesh()[1].chunk
    equal(#fine.occlusion, fine.vertex_count)
    volume:set_viewer({ 1000, 0, 0 }, 10)
    volume:remesh()
    assert(volume:chunk(fine.id).lod == 4 and volume:chunk(fine.id).triangle_count < fine.triangle_count)
    volume:set_chunk_lod(fine.id, 1)
    volume:remesh()
    equal(volume:chunk(fine.id).lod, 1)
end

return tests
