// Reads an OBJ file's polygons into a primitive for each material.
#include "import/obj/obj.h"

#include "base/file.h"
#include "import/obj/face.h"
#include "import/obj/mtl.h"
#include "import/obj/statements.h"
#include "math/srgb.h"

// The corners that share a point in one smoothing group share a normal too.
typedef struct obj_vertex {
    int point, uv, normal;
} obj_vertex;

// The faces of one material.
typedef struct obj_part {
    GW_ARRAY(obj_vertex) vertices;
    GW_ARRAY(uint32_t) indices;
    gw_table by_corner;
} obj_part;

typedef GW_ARRAY(gw_xyz) xyz_array;

typedef struct obj_reader {
    gw_arena *scratch;
    gw_report *report;
    const char *level_path, *name;
    gw_statements in;
    xyz_array points, colors, uvs;
    xyz_array normals;          // given and made, of any length
    gw_int_array given_normals; // where each `vn` is among them
    gw_table smoothed;          // from a point and a group to its normal
    gw_mtl_library library;
    GW_ARRAY(obj_part) parts; // by material
    int material;
    const char *group; // the smoothing group, or NULL
    bool has_colors, lacks_library, has_warned_of_lines;
    gw_table libraries;
} obj_reader;

static void read_point(obj_reader *obj)
{
    double numbers[7];
    int count = gw_statement_numbers(&obj->in, numbers, 3, 7);
    gw_xyz color = {1, 1, 1};
    if (count >= 6) {
        double full = gw_most(numbers[3], gw_most(numbers[4], numbers[5])) > 1.5 ? 255 : 1;
        color = (gw_xyz){gw_linear_of_srgb(numbers[3] / full), gw_linear_of_srgb(numbers[4] / full),
                         gw_linear_of_srgb(numbers[5] / full)};
        obj->has_colors = true;
    }
    GW_PUSH(obj->scratch, obj->points, (gw_xyz){numbers[0], numbers[1], numbers[2]});
    GW_PUSH(obj->scratch, obj->colors, color);
}

static gw_xyz read_vector(obj_reader *obj, int least)
{
    double numbers[3] = {0};
    gw_statement_numbers(&obj->in, numbers, least, 3);
    return (gw_xyz){numbers[0], numbers[1], numbers[2]};
}

// One of the numbers of a corner, counted from 1 or back from the end, and the slash after it.
// GW_NONE where it is left out.
static int read_index(obj_reader *obj, const char **cursor, int count, const char *keyword)
{
    const char *start = *cursor;
    const char *digits = start + (*start == '-' || *start == '+');
    const char *end = digits;
    int64_t number = 0;
    for (; gw_is_digit(*end); end++) {
        number = number < INT32_MAX ? number * 10 + (*end - '0') : number;
    }
    *cursor = end + (*end == '/');
    if (end > start && (number < 1 || number > count)) {
        GW_STATEMENT_FAIL(&obj->in,
                          "the face uses '%s' number %.*s, of %d so far; export the model again",
                          keyword, (int)(end - start), start, count);
    }
    return end == start ? GW_NONE : (int)(*start == '-' ? count - number : number - 1);
}

static obj_vertex read_corner(obj_reader *obj, const char *word)
{
    const char *cursor = word;
    obj_vertex corner;
    corner.point = read_index(obj, &cursor, obj->points.count, "v");
    corner.uv = read_index(obj, &cursor, obj->uvs.count, "vt");
    int given = read_index(obj, &cursor, obj->given_normals.count, "vn");
    corner.normal = given == GW_NONE ? GW_NONE : obj->given_normals.items[given];
    if (*cursor || corner.point == GW_NONE) {
        GW_STATEMENT_FAIL(&obj->in, "'%.40s' is not a corner; write v, v/vt, v//vn or v/vt/vn",
                          word);
    }
    return corner;
}

static int add_normal(obj_reader *obj, gw_xyz normal)
{
    GW_PUSH(obj->scratch, obj->normals, normal);
    return obj->normals.count - 1;
}

static int smoothed_normal(obj_reader *obj, int point, gw_xyz face_normal)
{
    const char *key = gw_format_text(obj->scratch, "%d %.40s", point, obj->group);
    int *slot = gw_table_slot(obj->scratch, &obj->smoothed, key);
    if (*slot == GW_NONE) {
        *slot = add_normal(obj, (gw_xyz){0});
    }
    obj->normals.items[*slot] = gw_add3(obj->normals.items[*slot], face_normal);
    return *slot;
}

static int index_in_part(gw_arena *scratch, obj_part *part, obj_vertex corner)
{
    const char *key = gw_format_text(scratch, "%d/%d/%d", corner.point, corner.uv, corner.normal);
    int *slot = gw_table_slot(scratch, &part->by_corner, key);
    if (*slot == GW_NONE) {
        *slot = part->vertices.count;
        GW_PUSH(scratch, part->vertices, corner);
    }
    return *slot;
}

static obj_part *current_part(obj_reader *obj)
{
    if (obj->material == GW_NONE) {
        obj->material = gw_mtl_material(obj->scratch, &obj->library, "default");
    }
    while (obj->parts.count <= obj->material) {
        GW_PUSH(obj->scratch, obj->parts, (obj_part){0});
    }
    return &obj->parts.items[obj->material];
}

static void read_face(obj_reader *obj)
{
    obj_vertex corners[GW_MOST_FACE_CORNERS];
    gw_xyz points[GW_MOST_FACE_CORNERS];
    int count = 0;
    for (const char *word; (word = gw_statement_word(&obj->in)); count++) {
        if (count == GW_MOST_FACE_CORNERS) {
            gw_fail(obj->scratch, GW_OVER_LIMIT, obj->in.place,
                    "the face has over %d corners; export the model as triangles", count);
        }
        corners[count] = read_corner(obj, word);
        points[count] = obj->points.items[corners[count].point];
    }
    if (count < 3) {
        GW_STATEMENT_FAIL(&obj->in, "the face has only %d of 3 corners; export the model again",
                          count);
    }

    obj_part *part = current_part(obj);
    gw_xyz normal = gw_face_normal(points, count);
    int flat = add_normal(obj, normal);
    int indices[GW_MOST_FACE_CORNERS];
    for (int i = 0; i < count; i++) {
        obj_vertex corner = corners[i];
        if (corner.normal == GW_NONE || gw_length3(obj->normals.items[corner.normal]) == 0) {
            corner.normal = obj->group ? smoothed_normal(obj, corner.point, normal) : flat;
        }
        indices[i] = index_in_part(obj->scratch, part, corner);
    }
    int triangles[3 * GW_MOST_FACE_CORNERS];
    gw_cut_face(points, count, triangles);
    for (int i = 0; i < 3 * (count - 2); i++) {
        GW_PUSH(obj->scratch, part->indices, (uint32_t)indices[triangles[i]]);
    }
}

static bool try_library(obj_reader *obj, const char *reference)
{
    const char *name = gw_path_beside(obj->scratch, obj->name, reference);
    int *was_read = gw_table_slot(obj->scratch, &obj->libraries, name);
    if (*was_read == GW_NONE) {
        *was_read = gw_read_mtl(obj->scratch, &obj->library, obj->level_path, name, obj->report);
    }
    return *was_read;
}

// The format has a list of names here, but modellers write one name with its spaces.
static void read_libraries(obj_reader *obj)
{
    const char *all = gw_copy_text(obj->scratch, gw_statement_rest(&obj->in));
    if (!*all || try_library(obj, all)) {
        return;
    }
    bool found = true;
    for (const char *word; (word = gw_statement_word(&obj->in));) {
        found = try_library(obj, word) && found;
    }
    if (!found) {
        obj->lacks_library = true;
        gw_warn(
            obj->report, obj->in.place,
            "the material library '%s' is missing, so the model is grey; put it beside the model",
            all);
    }
}

static void use_material(obj_reader *obj)
{
    const char *name = gw_statement_rest(&obj->in);
    int known = obj->library.materials.count;
    obj->material = gw_mtl_material(obj->scratch, &obj->library, *name ? name : "default");
    if (obj->material == known && obj->libraries.count > 0 && !obj->lacks_library) {
        gw_warn(obj->report, obj->in.place,
                "no library has the material '%s', so it is grey; add it to the .mtl file", name);
    }
}

static bool is_among(const char *word, const char *const *words)
{
    while (*words && !gw_same_text(word, *words)) {
        words++;
    }
    return *words != NULL;
}

static void pass_over(obj_reader *obj, const char *keyword)
{
    static const char *const not_polygons[] = {"p", "l", "curv", "curv2", "surf", "call", NULL};
    static const char *const without_effect[] = {
        "o",          "g",         "mg",    "vp",     "cstype", "deg",      "bmat",
        "step",       "parm",      "trim",  "hole",   "scrv",   "sp",       "end",
        "con",        "lod",       "bevel", "maplib", "usemap", "c_interp", "d_interp",
        "shadow_obj", "trace_obj", "ctech", "stech",  NULL};
    if (is_among(keyword, not_polygons)) {
        if (!obj->has_warned_of_lines) {
            gw_warn(obj->report, obj->in.place,
                    "points, lines and curves are left out; convert them to faces");
        }
        obj->has_warned_of_lines = true;
    } else if (!is_among(keyword, without_effect)) {
        GW_STATEMENT_FAIL(&obj->in, "'%.40s' is not an OBJ statement; export the model as OBJ",
                          keyword);
    }
}

static void read_statement(obj_reader *obj, const char *keyword)
{
    if (gw_same_text(keyword, "v")) {
        read_point(obj);
    } else if (gw_same_text(keyword, "vt")) {
        GW_PUSH(obj->scratch, obj->uvs, read_vector(obj, 1));
    } else if (gw_same_text(keyword, "vn")) {
        GW_PUSH(obj->scratch, obj->given_normals, add_normal(obj, read_vector(obj, 3)));
    } else if (gw_same_text(keyword, "f") || gw_same_text(keyword, "fo")) {
        read_face(obj);
    } else if (gw_same_text(keyword, "s")) {
        const char *group = gw_statement_rest(&obj->in);
        bool is_off = gw_same_text(group, "0") || gw_same_text_any_case(group, "off");
        obj->group = is_off ? NULL : gw_copy_text(obj->scratch, group);
    } else if (gw_same_text(keyword, "mtllib")) {
        read_libraries(obj);
    } else if (gw_same_text(keyword, "usemtl")) {
        use_material(obj);
    } else {
        pass_over(obj, keyword);
    }
}

static gw_primitive primitive_of(gw_arena *arena, const obj_reader *obj, const obj_part *part)
{
    int count = part->vertices.count;
    gw_vec3 *positions = GW_ALLOC(arena, gw_vec3, count);
    gw_vec3 *normals = GW_ALLOC(arena, gw_vec3, count);
    gw_vec3 *colors = obj->has_colors ? GW_ALLOC(arena, gw_vec3, count) : NULL;
    gw_uv *uvs = GW_ALLOC(arena, gw_uv, count);
    for (int i = 0; i < count; i++) {
        obj_vertex vertex = part->vertices.items[i];
        gw_xyz uv = vertex.uv == GW_NONE ? (gw_xyz){0} : obj->uvs.items[vertex.uv];
        positions[i] = gw_narrow(obj->points.items[vertex.point]);
        normals[i] = gw_narrow(gw_unit3(obj->normals.items[vertex.normal], (gw_xyz){0, 1, 0}));
        uvs[i] = (gw_uv){(float)uv.x, (float)(1 - uv.y)};
        if (colors) {
            colors[i] = gw_narrow(obj->colors.items[vertex.point]);
        }
    }
    return (gw_primitive){
        .positions = positions,
        .normals = normals,
        .uvs = uvs,
        .colors = colors,
        .vertex_count = count,
        .indices = GW_COPY(arena, uint32_t, part->indices.items, part->indices.count),
        .triangle_count = part->indices.count / 3,
    };
}

static gw_model model_of(gw_arena *arena, const obj_reader *obj)
{
    const gw_mesh_material **materials =
        GW_ALLOC(arena, const gw_mesh_material *, obj->parts.count);
    const gw_primitive **primitives = GW_ALLOC(arena, const gw_primitive *, obj->parts.count);
    int count = 0;
    for (int i = 0; i < obj->parts.count; i++) {
        if (obj->parts.items[i].indices.count > 0) {
            gw_mesh_material material = obj->library.materials.items[i];
            material.name = gw_copy_text(arena, material.name);
            material.texture = gw_copy_text(arena, material.texture);
            gw_primitive primitive = primitive_of(arena, obj, &obj->parts.items[i]);
            primitive.material = count;
            materials[count] = GW_COPY(arena, gw_mesh_material, &material, 1);
            primitives[count++] = GW_COPY(arena, gw_primitive, &primitive, 1);
        }
    }
    return (gw_model){gw_copy_text(arena, obj->name), materials, count, primitives, count};
}

gw_model gw_read_obj(gw_arena *arena, gw_place place, const char *name, gw_report *report)
{
    gw_arena *scratch = gw_arena_open(arena);
    obj_reader obj = {.scratch = scratch, .report = report, .name = name, .material = GW_NONE};
    obj.level_path = place.file ? place.file : "";
    const char *path = gw_path_beside(scratch, obj.level_path, name);
    gw_bytes content;
    if (!gw_read_reported(report, scratch, path, &content)) {
        gw_fail(arena, GW_FILE_ERROR, place,
                "the model '%s' is missing; give its path from the level's folder", path);
    }
    obj.in = gw_open_statements(scratch, content, path);
    for (const char *keyword; (keyword = gw_next_statement(&obj.in));) {
        read_statement(&obj, keyword);
    }
    gw_model model = model_of(arena, &obj);
    if (model.primitive_count == 0) {
        gw_warn(report, (gw_place){.file = path}, "the model has no faces; export it with them");
    }
    gw_arena_close(scratch);
    return model;
}
