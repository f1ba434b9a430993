#include "highlight.h"

#include "graphics.h"
#include "shaders.h"

#include <set>

namespace
{

// What a procedure made solid or empty is its own however it is painted later. What it only painted
// is its own until it is painted again.
bool is_owed(const generated &shown, const generated_step &step, gw_vec3 point)
{
    int before = gw_volume_material_at(step.before->volume, point);
    int after = gw_volume_material_at(step.after->volume, point);
    if (before == after) {
        return false;
    }
    int now = gw_volume_material_at(shown.level->volume, point);
    return before == GW_EMPTY ? now != GW_EMPTY : now == after;
}

// A triangle lies in a cell of marching cubes, whose corners are the centres of eight voxels.
bool is_owed(const generated &shown, const generated_step &step, const gw_vec3 (&triangle)[3])
{
    auto first_corner = [&](float gw_vec3::*axis) {
        return floorf((triangle[0].*axis + triangle[1].*axis + triangle[2].*axis) / 3 - 0.5F) +
               0.5F;
    };
    gw_vec3 first = {first_corner(&gw_vec3::x), first_corner(&gw_vec3::y),
                     first_corner(&gw_vec3::z)};
    for (int i = 0; i < 8; i++) {
        gw_vec3 corner = {first.x + (i & 1 ? 1.0F : 0), first.y + (i & 2 ? 1.0F : 0),
                          first.z + (i & 4 ? 1.0F : 0)};
        if (is_owed(shown, step, corner)) {
            return true;
        }
    }
    return false;
}

std::vector<gw_vec3> triangles_owed(const generated &shown, const generated_step &step)
{
    std::vector<gw_vec3> positions;
    for (int id = 0; id < gw_volume_chunk_count(shown.volume.get()); id++) {
        const gw_volume_chunk *chunk = gw_get_volume_chunk(shown.volume.get(), id);
        auto position = [chunk](int i) {
            return chunk->vertices[chunk->indices ? static_cast<int>(chunk->indices[i]) : i]
                .position;
        };
        for (int i = 0; i < 3 * chunk->triangle_count; i += 3) {
            const gw_vec3 triangle[] = {position(i), position(i + 1), position(i + 2)};
            if (is_owed(shown, step, triangle)) {
                positions.insert(positions.end(), triangle, triangle + 3);
            }
        }
    }
    return positions;
}

// The surface of the water that it adds, if it does.
void add_water(std::vector<gw_vec3> &positions, const generated_step &step)
{
    if (const gw_water *water =
            gw_get_water(step.after->volume, gw_water_count(step.before->volume))) {
        gw_vec3 min = water->bounds.min;
        gw_vec3 max = water->bounds.max;
        min.y = max.y;
        positions.insert(positions.end(),
                         {min, {min.x, max.y, max.z}, max, min, max, {max.x, max.y, min.z}});
    }
}

std::set<std::string> ids_in(const gw_level &level)
{
    std::set<std::string> ids;
    for (int i = 0; i < level.entity_count; i++) {
        ids.insert(level.entities[i]->id);
    }
    return ids;
}

} // namespace

highlight::highlight() : program_(make_program(highlight_vert, highlight_frag))
{
    glGenVertexArrays(1, &array_);
    glGenBuffers(1, &buffer_);
}

highlight::~highlight()
{
    glDeleteBuffers(1, &buffer_);
    glDeleteVertexArrays(1, &array_);
    glDeleteProgram(program_);
}

void highlight::clear()
{
    vertex_count_ = 0;
    entities_.clear();
}

void highlight::find(const generated &shown, const generated_step &step)
{
    clear();
    if (!step.before || !step.after) {
        return;
    }
    std::vector<gw_vec3> positions = triangles_owed(shown, step);
    add_water(positions, step);
    vertex_count_ = static_cast<int>(positions.size());
    glBindVertexArray(array_);
    glBindBuffer(GL_ARRAY_BUFFER, buffer_);
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(positions.size() * sizeof(gw_vec3)),
                 positions.data(), GL_STATIC_DRAW);
    describe_attribute(0, 3, GL_FLOAT, false, sizeof(gw_vec3), 0);

    std::set<std::string> before = ids_in(*step.before);
    std::set<std::string> after = ids_in(*step.after);
    for (int i = 0; i < shown.level->entity_count; i++) {
        const gw_entity &entity = *shown.level->entities[i];
        if (after.count(entity.id) > before.count(entity.id)) {
            entities_.push_back({static_cast<float>(entity.position.x),
                                 static_cast<float>(entity.position.y),
                                 static_cast<float>(entity.z)});
        }
    }
    say("highlighted %d triangles and %zu entities", vertex_count_ / 3, entities_.size());
}

void highlight::draw(const float *matrix) const
{
    glUseProgram(program_);
    glUniformMatrix4fv(glGetUniformLocation(program_, "u_matrix"), 1, GL_FALSE, matrix);
    glEnable(GL_BLEND);
    glBlendFuncSeparate(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_POLYGON_OFFSET_FILL);
    glPolygonOffset(-1, -2);
    glBindVertexArray(array_);
    glDrawArrays(GL_TRIANGLES, 0, vertex_count_);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDisable(GL_DEPTH_TEST);
    glDisable(GL_BLEND);
}
