// What stands in for the source's art: hills, and the library's generated art with our patterns.
#include "scene.h"

void draw_hills(scene *s)
{
    static const uint32_t colors[] = {0xB4D8E8FF, 0x9CCBD0FF};
    gw_vec2 size = minus(s->view.max, s->view.min);
    for (int layer = 0; layer < COUNT_OF(colors); layer++) {
        gw_vec2 last = s->view.min;
        for (int i = 0; i <= 96; i++) {
            double along =
                (s->view.min.x * (0.15 + 0.15 * layer) + size.x * i / 96) / size.y * 5 + layer * 9;
            double height = 0.42 + 0.13 * layer + 0.07 * sin(along) + 0.035 * sin(along * 2.3 + 1);
            gw_vec2 top = {s->view.min.x + size.x * i / 96, s->view.min.y + size.y * height};
            add_quad(s->batch, last, top, (gw_vec2){top.x, s->view.max.y},
                     (gw_vec2){last.x, s->view.max.y}, rgba(colors[layer]));
            last = top;
        }
    }
}

// The fill of a material that has no texture gets the scene's paint for it.
void draw_generated_mesh(scene *s, const gw_art_mesh *mesh)
{
    const gw_level *level = s->world->level;
    for (int m = 0; !*mesh->source && *mesh->layer && m < level->material_count; m++) {
        if (strcmp(level->materials[m]->name, mesh->layer) != 0) {
            continue;
        }
        use_paint(s->batch, s->paints[m]);
        for (int t = 0; t < mesh->triangle_count; t++) {
            gw_vec2 corners[3];
            gw_color tint = WHITE;
            for (int i = 0; i < 3; i++) {
                gw_art_vertex vertex = mesh->vertices[mesh->triangles[3 * t + i]];
                corners[i] = (gw_vec2){vertex.x, vertex.y};
                tint.a = vertex.color.a;
            }
            add_triangle(s->batch, corners[0], corners[1], corners[2], tint);
        }
        return;
    }
    draw_art_mesh(s, mesh);
}

static void draw_generated_body(scene *s, const gw_body *body, const void *unused)
{
    (void)unused;
    gw_error error;
    gw_draw_list *list = required(gw_generate_body_art(s->world->terrain, body, &error), &error);
    for (int i = 0; i < list->mesh_count; i++) {
        draw_generated_mesh(s, list->meshes[i]);
    }
    gw_free(list);
}

// Tiles picture the static bodies too.
static void draw_bare_body(scene *s, const gw_body *body, const void *unused)
{
    if (!has_art(s, body->id) && !(s->has_tiles && body->type == GW_BODY_STATIC)) {
        draw_generated_body(s, body, unused);
    }
}

void draw_bare_bodies(scene *s)
{
    visit_bodies(s, draw_bare_body, NULL);
}
