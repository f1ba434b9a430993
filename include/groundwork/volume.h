// Voxel terrain at run time: ground in three dimensions that can be asked, blasted and drawn.
//
// A voxel is a metre, and y points up. Voxel (i, j, k) is the cube from (i, j, k) to (i+1, j+1,
// k+1), and all outside the volume is empty. Any number of threads may read a volume at once, but
// an edit or a remesh needs it alone.
#ifndef GROUNDWORK_VOLUME_H
#define GROUNDWORK_VOLUME_H

#include "edits.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct gw_volume gw_volume;

typedef struct gw_volume_options {
    size_t size;         // set by gw_default_volume_options
    bool smooth;         // shared vertices with smooth normals, in place of facets
    const gw_host *host; // NULL for the system's. Its services must outlive the volume
    // Cut triangles along a smooth line where materials meet, so that each has only one material.
    bool smooth_borders;
    bool occlusion; // give each vertex of a chunk its ambient occlusion
} gw_volume_options;

GW_API void gw_init_volume_options(gw_volume_options *options, size_t size);

static inline gw_volume_options gw_default_volume_options(void)
{
    gw_volume_options options;
    gw_init_volume_options(&options, sizeof options);
    return options;
}

// Copies the voxels, materials and entities of a level that has a volume, so the level may be freed
// afterwards. With the level's allocator, a chunk's voxels are copied only when an edit changes
// them. `options` may be NULL. Returns a volume to be freed with gw_free, or NULL and an error.
GW_API gw_volume *gw_make_volume(const gw_level *level, const gw_volume_options *options,
                                 gw_error *error);

// How many voxels it has along each axis.
GW_API gw_vec3 gw_volume_size(const gw_volume *volume);

// Equal for two volumes whose voxels agree, on any machine and however they came to.
GW_API uint64_t gw_volume_checksum(const gw_volume *volume);

// Queries see the triangles that a remesh would give in full detail. They allocate nothing. An
// argument that is not finite gives no hit. `hit` may be NULL, and is written only when the answer
// is true.

typedef struct gw_volume_hit {
    gw_vec3 point;  // on the surface
    gw_vec3 normal; // of length 1, out of the solid
    float depth;    // how far a sphere reaches past `point`
    float fraction; // of a ray: how much of the way was free, from 0 to 1
    int material;
} gw_volume_hit;

// The material of the voxel that holds a point, or GW_EMPTY.
GW_API int gw_volume_material_at(const gw_volume *volume, gw_vec3 point);

// The first surface at which a ray enters the solid.
GW_API bool gw_cast_volume_ray(const gw_volume *volume, gw_vec3 from, gw_vec3 to,
                               gw_volume_hit *hit);

// Whether a sphere reaches into the solid, and its deepest contact. If its centre is inside, the
// depth is more than the radius. If it is wholly buried, the point is its centre and the normal
// points up. The cost grows with the cube of the radius.
GW_API bool gw_overlap_sphere(const gw_volume *volume, gw_vec3 center, float radius,
                              gw_volume_hit *hit);

// What an edit acts on: all within `radius` of a segment. For a sphere, give one point twice.
typedef struct gw_capsule {
    gw_vec3 from, to;
    float radius;
} gw_capsule;

// What an edit did.
typedef struct gw_volume_report {
    int voxel_count; // how many changed
    // The entities that stood within half a voxel of the surface and no longer do. They are gone
    // from the volume, but these pointers last as long as it does.
    const gw_entity *const *fallen;
    int fallen_count;
    const gw_entity *const *restored; // those that stand again, after a rollback
    int restored_count;
    const struct gw_loose_island *const *loose; // what a carve has cut loose; see islands.h
    int loose_count;
    const struct gw_island *island; // what gw_take_island took; else NULL
} gw_volume_report;

// Each edit spares what is indestructible, and returns a report to be freed with gw_free. If it
// fails it returns NULL and an error, and the volume is as it was. Materials are the level's.
GW_API gw_volume_report *gw_carve_volume(gw_volume *volume, gw_capsule brush, gw_error *error);
GW_API gw_volume_report *gw_fill_volume(gw_volume *volume, gw_capsule brush, int material,
                                        gw_error *error);
GW_API gw_volume_report *gw_paint_volume(gw_volume *volume, gw_capsule brush, int material,
                                         gw_error *error);

// Makes the edit that a line of a log describes.
GW_API gw_volume_report *gw_replay_volume_edit(gw_volume *volume, const gw_edit *edit,
                                               gw_error *error);

// Sixteen bytes, to upload as they are.
typedef struct gw_volume_vertex {
    gw_vec3 position;
    int8_t normal[3]; // 127 stands for 1
    uint8_t material;
} gw_volume_vertex;

// The triangles of 32 voxels cubed, anticlockwise seen from outside. Together the chunks are
// closed. A chunk lasts as long as its volume, and its arrays until the next remesh.
typedef struct gw_volume_chunk {
    int id;
    gw_box bounds;                    // that its triangles can never leave
    const gw_volume_vertex *vertices; // faceted: three for each triangle. Smooth: some may be idle
    int vertex_count;
    const uint32_t *indices; // smooth: three for each triangle. Faceted: NULL
    int triangle_count;
    int vertex_capacity, triangle_capacity; // sizes for buffers that seldom have to grow
    // For each vertex, how much of the sky the ground within six voxels hides: 0 is none, and 255
    // is all. It changes within an upload's ranges of vertices. NULL without that option.
    const uint8_t *occlusion;
    int lod; // its level of detail, from the next remesh on: its cells are 2^lod voxels wide
} gw_volume_chunk;

typedef struct gw_range {
    int first, count;
} gw_range;

// What to upload for a chunk. The rest of its arrays, up to their new counts, is as before. Where
// a capacity has changed, the ranges cover everything, so a buffer can simply be made anew.
typedef struct gw_volume_upload {
    const gw_volume_chunk *chunk;
    const gw_range *vertices; // rising, and apart
    int vertex_range_count;
    const gw_range *indices;
    int index_range_count;
} gw_volume_upload;

typedef struct gw_volume_uploads {
    const gw_volume_upload *const *items;
    int count;
} gw_volume_uploads;

// Brings the chunks' triangles up to date: all of them at the first call, and then only those of
// the voxels that edits have changed, and of chunks whose level of detail has. Call it once a
// frame. Free the result with gw_free. After a failure, the next call that succeeds reports all
// that was missed.
GW_API gw_volume_uploads *gw_remesh_volume(gw_volume *volume, gw_error *error);

// Ids run from 0 up to the count. Out of range, the chunk is NULL.
GW_API int gw_volume_chunk_count(const gw_volume *volume);
GW_API const gw_volume_chunk *gw_get_volume_chunk(const gw_volume *volume, int id);

// Levels of detail. Every chunk starts at 0, which is full detail, and each level above that has
// about a quarter of the triangles. What is thinner than a cell may vanish. Any mix of levels is
// closed. These two calls need the volume alone, allocate nothing, and act at the next remesh.

#define GW_COARSEST_LOD 4

// Gives each chunk its level by how far it is from the eye: 0 within `distance` voxels, 1 within
// twice that, 2 within four times, and so on. A chunk is coarsened only an eighth further out, so
// that an eye that wavers changes nothing. Call it once a frame, and before the first remesh. An
// infinite distance gives full detail. If any number is NaN, nothing changes.
GW_API void gw_set_volume_viewer(gw_volume *volume, gw_vec3 eye, float distance);

// For a rule of your own. The level is clamped to its range, and an id out of range is ignored.
GW_API void gw_set_volume_chunk_lod(gw_volume *volume, int id, int lod);

// The level that the volume was made of, with the volume in place of its own and without the fallen
// entities. Save or mesh it like any level. It points into both, so free it first, with gw_free.
GW_API gw_level *gw_level_of_volume(const gw_level *level, const gw_volume *volume,
                                    gw_error *error);

// The voxels, materials and standing entities, as the content of a .gwv file. gw_read_level and
// gw_load_level take it back. Free the result with gw_free.
GW_API gw_bytes *gw_write_volume(const gw_volume *volume, gw_error *error);

#ifdef __cplusplus
}
#endif

#endif
