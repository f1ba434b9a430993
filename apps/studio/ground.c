// Solids in their materials' looks, with a trim along each edge that depends on its slope.
#include "patterns.h"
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

static void fill_regions(scene *s, const gw_body *body, const void *material)
{
    for (const gw_region *region = body->regions; region < body->regions + body->region_count;
         region++) {
        if (!material || region->material == *(const int *)material) {
            use_paint(s->batch, s->paints[region->material]);
            add_region(s, region, 0, rgba(body->sensor ? 0xFFFFFF60 : 0xFFFFFFFF));
        }
    }
}

// The way into the solid at a chain's point, so long that the trim keeps its width round a bend.
static gw_vec2 inwards_at(const gw_chain *chain, int index)
{
    gw_vec2 at = chain->points[index];
    bool is_first = index == 0 && !chain->loop;
    bool is_last = index == chain->count - 1 && !chain->loop;
    gw_vec2 before = is_first ? chain->has_before ? chain->before : at
                              : chain->points[(index + chain->count - 1) % chain->count];
    gw_vec2 after =
        is_last ? chain->has_after ? chain->after : at : chain->points[(index + 1) % chain->count];
    gw_vec2 sum = plus(normal_of(before, at), 1, normal_of(at, after));
    return times(sum, -2 / fmax(sum.x * sum.x + sum.y * sum.y, 2));
}

static void trim_link(scene *s, const gw_body *body, const gw_chain *chain, int link)
{
    const gw_material *material = s->world->level->materials[chain->materials[link]];
    double meter = s->world->meter;
    int next = (link + 1) % chain->count;
    gw_vec2 from = chain->points[link];
    gw_vec2 to = chain->points[next];
    gw_color dark = mixed(material->color, INK, 0.45);
    if (chain->two_sided || body->region_count == 0) {
        add_line(s->batch, from, to, fmax(0.12 * meter, 2 * s->pixel), dark);
        return;
    }
    double facing_down = normal_of(from, to).y;
    bool is_floor = facing_down < -0.62 && body->type != GW_BODY_DYNAMIC && !body->sensor;
    double width = meter * (is_floor                                            ? 0.17
                            : facing_down > 0.5 && body->type == GW_BODY_STATIC ? 0.12
                                                                                : 0.06);
    add_quad(s->batch, from, to, plus(to, width, inwards_at(chain, next)),
             plus(from, width, inwards_at(chain, link)), is_floor ? floor_trim_of(material) : dark);
}

static void trim_chains(scene *s, const gw_body *body, const void *unused)
{
    (void)unused;
    use_paint(s->batch, PLAIN);
    for (const gw_chain *chain = body->chains; chain < body->chains + body->chain_count; chain++) {
        for (int link = 0; link < chain->count - !chain->loop; link++) {
            trim_link(s, body, chain, link);
        }
    }
}

void draw_terrain(scene *s)
{
    for (int material = 0; material < s->material_count; material++) {
        visit_chunks(s, fill_regions, &material);
    }
    visit_chunks(s, trim_chains, NULL);
}

static void draw_body(scene *s, const gw_body *body, const void *with_art)
{
    bool is_in_tiles = s->tiles && body->type == GW_BODY_STATIC;
    if (!with_art || !(is_in_tiles || has_picture(s, body->id))) {
        fill_regions(s, body, NULL);
        trim_chains(s, body, NULL);
    }
}

void draw_bodies(scene *s, bool with_art)
{
    visit_bodies(s, draw_body, with_art ? s : NULL);
}

void draw_rubble(scene *s)
{
    visit_rubble(s, draw_body, NULL);
}
